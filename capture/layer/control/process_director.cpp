#include "capture/layer/control/process_director.h"

#include "base/error.h"
#include "base/overloaded.h"
#include "capture/layer/control/destination.h"

namespace reticle::layer {

ProcessDirector::ProcessDirector()
    : own_(std::make_shared<Controller>(
          Controller{.tell = [this](const ControlEvent& event) { tellOwnOutcome(event); }})) {}

void ProcessDirector::tellOwnOutcome(const ControlEvent& event) {
    printEvent(event);
    const auto* saved = std::get_if<CaptureSaved>(&event);
    const auto window = std::ranges::find(controllers_, true, &Controller::isWindow);
    if (window != controllers_.end() && !std::holds_alternative<ProgramStatus>(event))
        (*window)->tell(event);
    else if (saved != nullptr && saved->toWindow)
        openInNewWindow(saved->path);
}

ProgramStatus ProcessDirector::status() const {
    return {.program = thisProgramName(),
            .device = deviceName_,
            .unit = counter_.unit(),
            .frames = counter_.frames(counter_.unit()),
            .submissions = counter_.frames(FrameUnit::Submission),
            .held = heldThreads_ > 0 && isToBeHeld()};
}

void ProcessDirector::deviceCreated(DeviceRecorder& device) {
    const Lock lock(mutex_);
    deviceName_ = device.deviceName();
}

void ProcessDirector::deviceEnding(DeviceRecorder& device) {
    const Lock lock(mutex_);
    regions_.erase(&device);
    if (OpenCapture* recording = schedule_.recording())
        recording->deviceEnding(device);
}

void ProcessDirector::deviceLost(DeviceRecorder& device) {
    const Lock lock(mutex_);
    schedule_.deviceLost(device);
}

void ProcessDirector::windowCreated() {
    const Lock lock(mutex_);
    counter_.windowSeen();
    schedule_.advance();
}

void ProcessDirector::beforeSubmit(DeviceRecorder& device,
                                   const std::function<SubmissionSummary()>& summary) {
    Lock lock(mutex_);
    if (counter_.unit() == FrameUnit::Submission && device.hasSwapchain())
        counter_.windowSeen();
    const bool isListed = std::ranges::any_of(controllers_, &Controller::listsSubmissions);
    // Submissions have numbers only if they take turns. One that waits for this one must not stop it for
    // ever.
    if (isListed || schedule_.countsSubmissions())
        changed_.wait_for(lock, std::chrono::seconds(2),
                          [&] { return counter_.isFresh(FrameUnit::Submission); });
    schedule_.advance();
    counter_.submissionBegan();
    if (isListed || schedule_.awaitsScope())
        inspectSubmission(device, summary());
    if (OpenCapture* recording = schedule_.recording())
        recording->submitting(device);
}

void ProcessDirector::inspectSubmission(DeviceRecorder& device, const SubmissionSummary& summary) {
    OpenRegions& regions = regions_[&device];
    std::vector<std::string>& open = regions.inCommands[summary.queue];
    std::vector<std::string> scopes(openScopes_.begin(), openScopes_.end());
    scopes.insert(scopes.end(), regions.onQueues.begin(), regions.onQueues.end());
    scopes.insert(scopes.end(), open.begin(), open.end());
    for (const std::optional<std::string>& label : summary.regions) {
        if (label) {
            open.push_back(*label);
            schedule_.scopeOpened(*label);
            if (std::ranges::find(scopes, *label) == scopes.end())
                scopes.push_back(*label);
        } else if (!open.empty()) {
            closing_[std::this_thread::get_id()].push_back(open.back());
            open.pop_back();
        }
    }
    for (const ControllerHandle& controller : controllers_)
        if (controller->listsSubmissions)
            controller->tell(SubmissionSeen{
                counter_.frames(FrameUnit::Submission), counter_.frames(counter_.unit()), device.deviceName(),
                summary.queue, summary.draws, summary.dispatches, summary.pipelines, scopes});
}

void ProcessDirector::afterSubmit(DeviceRecorder& /*device*/) {
    Lock lock(mutex_);
    counter_.submissionEnded();
    changed_.notify_all();
    if (auto closing = closing_.extract(std::this_thread::get_id()))
        for (const std::string& label : closing.mapped())
            schedule_.scopeClosed(label);
    frameMayHaveEnded(lock, counter_.unit() == FrameUnit::Submission);
}

void ProcessDirector::afterPresent(DeviceRecorder& device) {
    Lock lock(mutex_);
    if (OpenCapture* recording = schedule_.recording())
        recording->presented(device);
    counter_.presented();
    frameMayHaveEnded(lock, counter_.unit() == FrameUnit::Present);
    // The next frame may be a present alone.
    if (OpenCapture* recording = schedule_.recording())
        recording->include(device);
}

void ProcessDirector::frameBoundary() {
    Lock lock(mutex_);
    frameMayHaveEnded(lock, counter_.marked());
}

void ProcessDirector::frameMayHaveEnded(Lock& lock, bool hasEnded) {
    schedule_.advance();
    // They learn how far the program came even if it crashes.
    for (const ControllerHandle& controller : controllers_)
        if (schedule_.awaitsFrames(*controller))
            controller->tell(status());
    if (!hasEnded || !isToBeHeld())
        return;
    ++heldThreads_;
    for (const ControllerHandle& controller : controllers_)
        if (controller->holds)
            controller->tell(status());
    changed_.wait(lock, [&] { return !isToBeHeld(); });
    --heldThreads_;
}

// A held program runs for as long as a capture needs it to.
bool ProcessDirector::isToBeHeld() const {
    return std::ranges::any_of(controllers_, &Controller::holds) && !schedule_.awaitsFrames(*own_) &&
           std::ranges::none_of(controllers_,
                                [&](const auto& each) { return schedule_.awaitsFrames(*each); });
}

void ProcessDirector::regionOpened(DeviceRecorder& device, const std::string& label) {
    const Lock lock(mutex_);
    // Some programs open one in each frame and never close it.
    constexpr size_t deepest = 1024;
    std::vector<std::string>& open = regions_[&device].onQueues;
    if (open.size() == deepest)
        open.erase(open.begin());
    open.push_back(label);
    schedule_.scopeOpened(label);
}

void ProcessDirector::regionClosed(DeviceRecorder& device) {
    const Lock lock(mutex_);
    std::vector<std::string>& open = regions_[&device].onQueues;
    if (open.empty())
        return;
    schedule_.scopeClosed(open.back());
    open.pop_back();
}

void ProcessDirector::scopeOpened(const std::string& label) {
    const Lock lock(mutex_);
    openScopes_.insert(label);
    schedule_.scopeOpened(label);
}

void ProcessDirector::scopeClosed(const std::string& label) {
    const Lock lock(mutex_);
    if (openScopes_.extract(label).empty())
        fail("bad-argument", "the scope '{}' is not open", label);
    schedule_.scopeClosed(label);
}

void ProcessDirector::captureNext(CaptureOrder order) {
    settlePath(order);
    const Lock lock(mutex_);
    schedule_.add(std::move(order), own_);
    changed_.notify_all();
}

void ProcessDirector::beginCapture(CaptureOrder order) {
    settlePath(order);
    if (order.toWindow && !hasWindowController())
        findWindowProgram();
    const Lock lock(mutex_);
    schedule_.beginByHand(std::move(order), own_);
}

std::string ProcessDirector::endCapture(bool keep) {
    const Lock lock(mutex_);
    return schedule_.endByHand(keep);
}

void ProcessDirector::programEnding() {
    // Another thread may be stuck in the driver with the lock. ThreadSanitizer knows only this clock.
    if (const Lock lock(mutex_, std::chrono::system_clock::now() + std::chrono::seconds(60)); lock)
        schedule_.programEnding();
}

bool ProcessDirector::hasWindowController() {
    const Lock lock(mutex_);
    return std::ranges::any_of(controllers_, &Controller::isWindow);
}

void ProcessDirector::connect(const ControllerHandle& controller) {
    const Lock lock(mutex_);
    controllers_.push_back(controller);
    controller->tell(status());
}

void ProcessDirector::obey(const ControllerHandle& controller, const ControlRequest& request) {
    const Lock lock(mutex_);
    std::visit(Overloaded{[&](const CaptureOrder& order) { schedule_.add(order, controller); },
                          [&](const HoldProgram& hold) { controller->holds = hold.held; },
                          [&](const ListSubmissions&) { controller->listsSubmissions = true; },
                          [&](const OfferWindow&) { controller->isWindow = true; },
                          [&](const AskStatus&) { controller->tell(status()); }, [](const StartProgram&) {}},
               request);
    changed_.notify_all();
}

void ProcessDirector::disconnect(const ControllerHandle& controller) {
    const Lock lock(mutex_);
    std::erase(controllers_, controller);
    changed_.notify_all();
    schedule_.withdraw(*controller);
}

} // namespace reticle::layer
