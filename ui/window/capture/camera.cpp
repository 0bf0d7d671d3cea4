#include "ui/window/capture/camera.h"

#include "base/error.h"

#include <csignal>

namespace reticle::window {
namespace {

constexpr std::chrono::milliseconds statusInterval(200);

} // namespace

template <class Start>
void Camera::start(const std::string& name, const Start& start) {
    name_ = name;
    status_.reset();
    failure_.clear();
    isEnding_ = isCapturing_ = holds_ = false;
    try {
        target_ = start(std::vector<ControlRequest>{OfferWindow{}});
    } catch (const Error& error) {
        failure_ = error.what();
    }
}

void Camera::launch(const std::string& commandLine) {
    isLaunched_ = true;
    start(commandLine, [&](const auto& opening) {
        return std::make_unique<CaptureTarget>(ProgramLaunch{{"/bin/sh", "-c", commandLine}}, opening);
    });
}

void Camera::attach(const ReadyProgram& program) {
    isLaunched_ = false;
    start(program.name,
          [&](const auto& opening) { return std::make_unique<CaptureTarget>(program.process, opening); });
}

void Camera::letGo() {
    if (!isLaunched_)
        return target_.reset();
    hold(false);
    target_->signal(std::exchange(isEnding_, true) ? SIGKILL : SIGTERM);
}

void Camera::capture() {
    failure_.clear();
    isCapturing_ = true;
    target_->send(CaptureOrder{.toWindow = true});
    hold(true);
}

void Camera::hold(bool held) {
    holds_ = held;
    target_->send(HoldProgram{held});
}

std::string Camera::state() const {
    if (isEnding_)
        return "ending…";
    if (!isReady())
        return "waiting for Vulkan…";
    if (isCapturing_)
        return "capturing…";
    if (holds_)
        return status_->held ? fmt::format("held after frame {}", status_->frames - 1) : "holding…";
    return fmt::format("frame {}", status_->frames);
}

void Camera::take(const ControlEvent& event) {
    if (const auto* status = std::get_if<ProgramStatus>(&event)) {
        status_ = *status;
        name_ = status->program;
        nextQuestion_ = std::chrono::steady_clock::now() + statusInterval;
    } else if (const auto* saved = std::get_if<CaptureSaved>(&event)) {
        isCapturing_ = false;
        traces_.push_back(*saved);
        if (saved->toWindow)
            traceToOpen_ = saved->path;
    } else if (const auto* failed = std::get_if<CaptureFailed>(&event)) {
        isCapturing_ = false;
        failure_ = "Nothing was captured: " + failed->message;
    }
}

void Camera::noticeEnd() {
    if (!target_->hasEnded(!status_ && !isEnding_))
        return;
    constexpr int shellFoundNothing = 127;
    const ProcessState& end = target_->state();
    if (!isEnding_ && failure_.empty())
        failure_ =
            !isLaunched_ ? name_ + " has ended."
            : !status_ && end.number == shellFoundNothing
                ? fmt::format("'{}' was not found.", name_)
                : fmt::format("{} {}{}.", name_, toString(end), status_ ? "" : ", and never used Vulkan");
    target_.reset();
}

std::optional<Camera::TimePoint> Camera::update() {
    if (!target_)
        return std::nullopt;
    const TimePoint now = std::chrono::steady_clock::now();
    try {
        while (const std::optional<TargetEvent> event = target_->nextEvent({})) {
            take(event->event);
            if (std::chrono::steady_clock::now() > now + statusInterval)
                break;
        }
        if (nextQuestion_ && now >= *nextQuestion_) {
            nextQuestion_.reset();
            target_->send(AskStatus{});
        }
        noticeEnd();
    } catch (const Error& error) {
        failure_ = error.what();
        target_.reset();
    }
    return now + statusInterval / 2;
}

} // namespace reticle::window
