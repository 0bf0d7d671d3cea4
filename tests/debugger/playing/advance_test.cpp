#include "debugger/playing/sequence.h"
#include "tests/debugger/playing/counters.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using testing::ElementsAre;

std::array<double, 4> firstPixelOf(Session& session) {
    return pixelAt(session.render({.backend = session.options().backend}).picture.value(), 0, 0);
}

class Advancing : public testing::Test {
protected:
    Session open(const std::string& name, const char* text, Backend backend = Backend::Emulator) {
        return {scratch.write(name, text), {.source = {.size = {{4, 2}}}, .backend = backend}};
    }

    Scratch scratch;
};

TEST_F(Advancing, EachFrameStartsFromTheLastAndDoesNoMoreWork) {
    scratch.write("sum.frag", countingProjectShader);
    for (const auto& [name, text] : {std::pair("a.frag", countingBackBuffer),
                                     {"a.json", countingShadertoy},
                                     {"a.toml", countingProject}}) {
        for (const Backend backend : {Backend::Emulator, Backend::Gpu}) {
            SCOPED_TRACE(name);
            Session session = open(name, text, backend);
            const size_t commands = session.source().frame.commands.size();
            session.advance();
            EXPECT_THAT(firstPixelOf(session), ElementsAre(2, 1, 0, 1));
            session.advance(5);
            EXPECT_THAT(firstPixelOf(session), ElementsAre(7, 6, 0, 1));
            EXPECT_EQ(session.source().frame.commands.size(), commands);
        }
    }
}

TEST_F(Advancing, GivesWhatRunningEveryFrameGives) {
    const SessionOptions first{.source = {.size = {{48, 27}}, .frame = 3}, .backend = Backend::Emulator};
    SessionOptions last = first;
    last.source.frame = 12;
    Session played("shaders/ripples.json", first);
    played.advance(9);
    const Rendering whole = Session("shaders/ripples.json", last).render({.backend = Backend::Emulator});
    const Rendering carried = played.render({.backend = Backend::Emulator});
    EXPECT_TRUE(std::ranges::equal(carried.picture->bytes.bytes(), whole.picture->bytes.bytes()));
}

TEST_F(Advancing, AnEditAndAPickKeepTheBuffers) {
    Session session = open("a.frag", countingBackBuffer);
    session.advance(4);
    std::string text = countingBackBuffer;
    scratch.write("a.frag", text.replace(text.find("+ 1.0"), 5, "+ 10.0"));
    session.reload();
    EXPECT_THAT(firstPixelOf(session), ElementsAre(14, 4, 0, 1));
    session.pickPixel(1, 1);
    session.move(Motion::Next);
    EXPECT_EQ(std::get<float>(session.evaluate("sum").scalar), 4);
}

TEST_F(Advancing, AKeyIsPressedForOneFrameAndToggledUntilTheNextPress) {
    Session session = open("a.json", countingShadertoy);
    std::vector<double> rows;
    for (const char* keys : {"65", "65", "", "65", ""}) {
        session.advance();
        session.set("iKeyboard", keys);
        rows.push_back(firstPixelOf(session)[2]);
    }
    EXPECT_THAT(rows, ElementsAre(7, 5, 4, 3, 0));
}

TEST_F(Advancing, SavesNumberedFrames) {
    Session session = open("a.frag", countingBackBuffer);
    session.advance(2);
    saveSequence(session, scratch.path("f.raw"), 2, session.progress());
    EXPECT_EQ(Blob(readFile(scratch.path("f0000.raw"))).as<float>()[0], 3);
    EXPECT_EQ(Blob(readFile(scratch.path("f0001.raw"))).as<float>()[0], 4);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("f0002.raw")));
}

TEST_F(Advancing, AStillPictureIsRefused) {
    Session session = open("a.frag", "void main() { gl_FragColor = vec4(1); }");
    EXPECT_THROW(session.advance(), Error);
}

} // namespace
} // namespace reticle
