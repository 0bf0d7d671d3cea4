// Runs a shader, then steps through its first pixel or thread and prints the variables at each line.
#include <reticle/reticle.h>

#include <iostream>

namespace {

void stepThrough(const char* path) {
    reticle::Session session(path, {});
    std::cout << "ran on " << session.render().device << '\n';

    reticle::Stop stop = session.pictureSize() ? session.pickPixel(0, 0) : session.pickThread({0, 0, 0});
    while (stop.reason == reticle::Stop::Reason::Entry || stop.reason == reticle::Stop::Reason::Step) {
        std::cout << "line " << stop.place.line << ':';
        for (const reticle::Value& local : session.locals())
            std::cout << ' ' << local.name << '=' << toString(local);
        std::cout << '\n';
        stop = session.move(reticle::Motion::Next);
    }
    for (const reticle::Value& output : stop.outputs)
        std::cout << output.name << '=' << toString(output) << '\n';
}

} // namespace

int main(int count, char** arguments) {
    if (count != 2) {
        std::cerr << "usage: step-shader SOURCE\n";
        return 2;
    }
    try {
        stepThrough(arguments[1]);
    } catch (const reticle::Error& error) {
        std::cerr << error.code() << ": " << error.what() << '\n';
        return 1;
    }
}
