#include "ui/cli/relay/progress_line.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>

namespace reticle {
namespace {

std::mutex progressMutex;
int progressPauses = 0;
std::atomic<bool> isProgressShown = false;
std::atomic<bool> isProgressAbandoned = false;

void writeToProgressLine(std::string_view text) {
    [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, text.data(), text.size());
}

void blankProgressLine() {
    if (isProgressShown.exchange(false))
        writeToProgressLine("\r\x1b[K");
}

} // namespace

bool takesProgress() {
    const char* terminal = std::getenv("TERM");
    return ::isatty(STDERR_FILENO) != 0 && terminal != nullptr && *terminal != '\0' &&
           std::string_view(terminal) != "dumb";
}

std::string textOfProgress(const WorkState& work, size_t columns) {
    constexpr size_t widestBar = 30;
    constexpr size_t narrowestBar = 5;
    // A line that reaches the last column wraps, and can no longer be erased.
    const size_t room = std::max<size_t>(columns, 1) - 1;
    const auto tenths = static_cast<uint64_t>(work.seconds > 0 ? std::min(work.seconds, 1e9) * 10 : 0);
    const uint64_t seconds = tenths / 10;
    std::string text = fmt::format("{} {}", "|/-\\"[tenths % 4], work.label);
    std::ranges::replace_if(
        text, [](unsigned char each) { return each < ' ' || each > '~'; }, '?');
    std::string figures = seconds < 60 ? fmt::format("  {} s", seconds)
                                       : fmt::format("  {} min {:02} s", seconds / 60, seconds % 60);
    if (work.fraction >= 0 && work.fraction < 1) {
        figures.insert(0, fmt::format(" {:3}%", static_cast<int>(work.fraction * 100)));
        if (const size_t used = text.size() + figures.size() + 3; used + narrowestBar <= room) {
            const size_t width = std::min(room - used, widestBar);
            const auto done = static_cast<size_t>(work.fraction * static_cast<float>(width));
            text += fmt::format(" [{:-<{}}]", std::string(done, '#'), width);
        }
    }
    text.resize(std::min(text.size(), room - std::min(room, figures.size())));
    return (text + figures).substr(0, room);
}

void showProgress(const WorkState& work) {
    const std::lock_guard lock(progressMutex);
    const pid_t foreground = ::tcgetpgrp(STDERR_FILENO);
    if (progressPauses > 0 || isProgressAbandoned)
        return;
    if (foreground > 0 && foreground != ::getpgrp()) {
        isProgressShown = false; // The line is the shell's by now.
        return;
    }
    winsize size{};
    const bool hasSize = ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    isProgressShown = true;
    writeToProgressLine("\r" + textOfProgress(work, hasSize ? size.ws_col : 80) + "\x1b[K");
}

void eraseProgress() {
    const std::lock_guard lock(progressMutex);
    blankProgressLine();
}

void abandonProgress() {
    isProgressAbandoned = true;
    blankProgressLine();
}

ProgressPause::ProgressPause() {
    const std::lock_guard lock(progressMutex);
    ++progressPauses;
    blankProgressLine();
}

ProgressPause::~ProgressPause() {
    const std::lock_guard lock(progressMutex);
    --progressPauses;
}

std::optional<double> ProgressPace::takeTurn() {
    const Clock::time_point now = Clock::now();
    if (now < next_)
        return std::nullopt;
    next_ = now + std::chrono::milliseconds(100);
    return std::chrono::duration<double>(now - start_).count();
}

} // namespace reticle
