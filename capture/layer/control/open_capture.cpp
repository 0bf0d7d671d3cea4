#include "capture/layer/control/open_capture.h"

#include "base/error.h"

#include <algorithm>

namespace reticle::layer {

OpenCapture::~OpenCapture() {
    for (const Part& part : parts_)
        if (part.device != nullptr)
            part.device->abandon();
}

OpenCapture::Part& OpenCapture::partOf(DeviceRecorder& device) {
    if (const auto known = std::ranges::find(parts_, &device, &Part::device); known != parts_.end())
        return *known;
    device.begin();
    return parts_.emplace_back(Part{.device = &device});
}

void OpenCapture::presented(const DeviceRecorder& device) {
    if (const auto part = std::ranges::find(parts_, &device, &Part::device); part != parts_.end())
        ++part->presents;
}

void OpenCapture::deviceEnding(const DeviceRecorder& device) {
    const auto part = std::ranges::find(parts_, &device, &Part::device);
    if (part == parts_.end())
        return;
    try {
        part->frame = std::exchange(part->device, nullptr)->end();
    } catch (const std::exception&) {
        part->failure = std::current_exception(); // It matters only if this part is chosen.
    }
}

bool OpenCapture::hasWork() const {
    return std::ranges::any_of(parts_, [](const Part& part) { return part.submissions + part.presents > 0; });
}

bool OpenCapture::hasWorkOf(const DeviceRecorder& device) const {
    const auto part = std::ranges::find(parts_, &device, &Part::device);
    return part != parts_.end() && part->submissions > 0;
}

Frame OpenCapture::finish(const DeviceRecorder* lost, std::vector<std::string>& warnings) {
    // Among equals the later one wins, since a throw-away device comes first.
    Part& chosen = *std::ranges::max_element(parts_, {}, [&](const Part& part) {
        return std::tuple(lost != nullptr && part.device == lost, part.presents, part.submissions, &part);
    });
    uint64_t leftOut = 0;
    for (const Part& part : parts_)
        leftOut += &part != &chosen ? part.submissions : 0;
    if (leftOut > 0)
        warnings.push_back(
            fmt::format("a trace holds the work of one device, so it leaves out {} to others",
                        leftOut == 1 ? "1 submission" : fmt::format("{} submissions", leftOut)));
    if (chosen.failure)
        std::rethrow_exception(chosen.failure);
    return chosen.device != nullptr ? std::exchange(chosen.device, nullptr)->end() : std::move(chosen.frame);
}

} // namespace reticle::layer
