#include "ui/cli/relay/abrupt_end.h"

#include "base/leftovers.h"
#include "ui/cli/relay/progress_line.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>

namespace reticle {
namespace {

struct EndingSignal {
    int number;
    const char* code;
    const char* message; // It needs no escapes in JSON.
};

constexpr std::array<EndingSignal, 9> endingSignals{{
    {SIGINT, "cancelled", "cancelled"},
    {SIGTERM, "cancelled", "cancelled by SIGTERM"},
    {SIGHUP, "cancelled", "cancelled by SIGHUP"},
    {SIGXCPU, "cancelled", "cancelled at the limit on processor time (ulimit -t)"},
    {SIGSEGV, "internal-error", "a fault in Reticle itself: it crashed with SIGSEGV"},
    {SIGBUS, "internal-error", "a fault in Reticle itself: it crashed with SIGBUS"},
    {SIGILL, "internal-error", "a fault in Reticle itself: it crashed with SIGILL"},
    {SIGFPE, "internal-error", "a fault in Reticle itself: it crashed with SIGFPE"},
    {SIGABRT, "internal-error", "a fault in Reticle itself: it crashed with SIGABRT"},
}};

std::atomic<bool> endsInJson = false;

// In one write, and only if that would not block: a reader that has stalled must not keep us alive.
void writeLastLine(int descriptor, std::initializer_list<std::string_view> parts) {
    std::array<char, 512> line{};
    size_t size = 0;
    for (const std::string_view part : parts)
        size += part.copy(line.data() + size, line.size() - 1 - size);
    line[size++] = '\n';
    pollfd stream{.fd = descriptor, .events = POLLOUT};
    if (::poll(&stream, 1, 0) == 1 && stream.revents == POLLOUT) [[maybe_unused]]
        const ssize_t written = ::write(descriptor, line.data(), size);
}

void sayLastWords(const char* code, const char* message, const char* detail = "") {
    // Several threads may fail at once. The first one ends the process.
    static std::atomic<bool> hasBegun = false;
    if (hasBegun.exchange(true)) {
        ::sleep(1);
        return;
    }
    prepareToEnd();
    writeLastLine(STDERR_FILENO, {"error: ", message, detail});
    if (endsInJson)
        writeLastLine(STDOUT_FILENO,
                      {R"({"ok": false, "error": {"code": ")", code, R"(", "message": ")", message, "\"}}"});
}

[[noreturn]] void endOnUncaughtException() {
    constexpr const char* message = "a fault in Reticle itself: an error that nothing handles. ";
    try {
        if (const std::exception_ptr current = std::current_exception())
            std::rethrow_exception(current);
    } catch (const std::bad_alloc&) {
        sayLastWords("out-of-memory", "out of memory");
        std::_Exit(1);
    } catch (const std::exception& error) {
        sayLastWords("internal-error", message, error.what());
        dieBy(SIGABRT);
    } catch (...) {
        endBecauseOf(SIGABRT);
    }
    endBecauseOf(SIGABRT);
}

void handleUnlessClaimed(int number, void (*handler)(int)) {
    struct sigaction action {};
    if (::sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK | SA_RESTART;
    ::sigaction(number, &action, nullptr);
}

} // namespace

void reportAbruptEnds(bool json) {
    endsInJson = json;
    // For when it is the stack that has run out.
    static std::array<char, size_t{64} << 10> spareStack;
    if (stack_t stack{}; ::sigaltstack(nullptr, &stack) == 0 && (stack.ss_flags & SS_DISABLE) != 0) {
        stack = {.ss_sp = spareStack.data(), .ss_size = spareStack.size()};
        ::sigaltstack(&stack, nullptr);
    }
    for (const EndingSignal& signal : endingSignals)
        handleUnlessClaimed(signal.number, endBecauseOf);
    // The write then fails as on a full disk. SIG_IGN would be passed on to the programs that we start.
    handleUnlessClaimed(SIGXFSZ, [](int /*signal*/) {});
    std::set_terminate(endOnUncaughtException);
}

void prepareToEnd() {
    clearLeftovers();
    abandonProgress();
}

void endBecauseOf(int signal) {
    for (const EndingSignal& known : endingSignals)
        if (known.number == signal)
            sayLastWords(known.code, known.message);
    dieBy(signal);
}

void dieBy(int signal) {
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    std::signal(signal, SIG_DFL);
    ::pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
    std::raise(signal);
    // The first process of a container is immune to its own signals.
    std::_Exit(128 + signal);
}

} // namespace reticle
