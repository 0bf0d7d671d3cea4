#include "base/process.h"
#include "ui/cli/doctor/checkup.h"
#include "ui/cli/output/console.h"
#include "ui/window/desktop_survey.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>

namespace reticle {
namespace {

[[noreturn]] void answerAboutOpenGl(int answers) {
    constexpr unsigned mostSeconds = 30;
    for (const int signal : {SIGALRM, SIGINT, SIGTERM, SIGHUP, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT})
        std::signal(signal, SIG_DFL);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    ::alarm(mostSeconds);
    const int nowhere = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        ::dup2(nowhere, stream);
    std::string answer;
    int status = 0;
    try {
        answer = window::tryOpenGl();
    } catch (const std::exception& error) {
        answer = error.what();
        status = 1;
    }
    std::_Exit(::write(answers, answer.data(), answer.size()) < 0 ? 1 : status);
}

// In a copy of this process, since a display or a driver that is out of order may crash it or hang.
std::string tryOpenGlApart() {
    std::array<int, 2> ends{-1, -1};
    const pid_t child = ::pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) == 0 ? ::fork() : -1;
    const FileDescriptor reading(ends[0]);
    const FileDescriptor writing(ends[1]);
    if (child < 0)
        fail("cannot-run", "cannot start a process: {}", std::strerror(errno));
    if (child == 0)
        answerAboutOpenGl(writing.get());
    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    std::string answer(4096, '\0');
    answer.resize(std::max<ssize_t>(::read(reading.get(), answer.data(), answer.size()), 0));
    if (answer.empty())
        fail("no-display", "the display or its OpenGL driver {}",
             WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM ? "did not answer" : "crashed");
    if (status != 0)
        throw Error("no-display", answer);
    return answer;
}

void examineDisplay(Checkup& checkup, const char* cost) {
    const char* display =
        std::getenv(std::getenv("WAYLAND_DISPLAY") != nullptr ? "WAYLAND_DISPLAY" : "DISPLAY");
    constexpr const char* reachOne = "run it from a desktop, or connect with ssh -X";
    if (display == nullptr || *display == '\0')
        return checkup.add({Remark::Status::Missing, "display", "neither DISPLAY nor WAYLAND_DISPLAY is set",
                            cost, reachOne});
    try {
        checkup.ok("display", fmt::format("{}, with {}", display, tryOpenGlApart()));
    } catch (const Error& error) {
        const bool blamesOpenGl = std::strstr(error.what(), "OpenGL") != nullptr;
        checkup.add({Remark::Status::Warning, "display", fmt::format("{}: {}", display, error.what()), cost,
                     blamesOpenGl ? "sudo apt install libgl1-mesa-dri libglx-mesa0" : reachOne});
    }
}

void examineFonts(Checkup& checkup) {
    const window::FontFamilies fonts = window::findFontFamilies();
    const bool hasBoth = !fonts.text.empty() && !fonts.code.empty();
    const std::string found = hasBoth ? fmt::format("{} and {}", fonts.text, fonts.code) : "none";
    if (fonts.areFirstChoice)
        return checkup.ok("fonts", found);
    checkup.add({Remark::Status::Missing, "fonts", found,
                 hasBoth ? "the window looks less as it was designed"
                         : "the window's text is in a coarse font that has only Latin letters",
                 "sudo apt install fonts-inter fonts-jetbrains-mono"});
}

} // namespace

void examineDesktop(Checkup& checkup) {
    constexpr const char* cost = "the window does not open; all that runs in the terminal works";
    if (!window::isBuilt())
        return checkup.add({Remark::Status::Missing, "display", "this build has no window", cost,
                            "cmake -B build -DRETICLE_WINDOW=ON && cmake --build build"});
    examineDisplay(checkup, cost);
    examineFonts(checkup);
}

} // namespace reticle
