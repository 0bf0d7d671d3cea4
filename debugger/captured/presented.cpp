#include "debugger/captured/presented.h"

#include "debugger/resources/difference.h"
#include "debugger/resources/rendering.h"

#include <algorithm>

namespace reticle {
namespace {

bool holdsPicture(const Command& command) {
    const auto* present = std::get_if<Present>(&command.action);
    return present != nullptr && !present->shown.empty();
}

} // namespace

PresentCheck checkPresent(const Resource& image, const Present& present, const Picture& replayed) {
    if (present.shown.size() != image.size)
        return {.failure = "the trace holds only part of the presented picture"};
    const Picture shown = pictureOf(image, present.shown, {});
    const ImageShape shape{.format = shown.format, .width = shown.width, .height = shown.height};
    DifferenceCounter counter(0.001);
    counter.addImage({.size = byteSize(shape), .image = shape}, shown.bytes, replayed.bytes);
    const DifferenceCount& result = counter.result();
    return {.compared = result.compared,
            .different = result.different,
            .worst = result.worst ? result.worst->pixel : std::nullopt};
}

size_t countShownPictures(const Frame& frame) {
    return std::ranges::count_if(frame.commands, holdsPicture);
}

std::vector<PresentCheck> checkPresents(Session& session, size_t most) {
    const Frame& frame = session.source().frame;
    std::vector<PresentCheck> checks;
    size_t left = countShownPictures(frame);
    size_t number = 0;
    for (const Command& command : frame.commands) {
        const auto* present = std::get_if<Present>(&command.action);
        if (present == nullptr)
            continue;
        const std::string path = fmt::format("commands/present{}", number++);
        if (!holdsPicture(command) || left-- > most)
            continue;
        try {
            checks.push_back(
                checkPresent(frame[present->image], *present, session.fetch(path).picture.value()));
        } catch (const Error& error) {
            if (error.code() == "cancelled")
                throw;
            checks.push_back({.failure = error.what()});
        }
        checks.back().path = path;
    }
    return checks;
}

std::vector<std::string> caveatsOf(const CaptureRecord& record) {
    std::vector<std::string> caveats;
    if (record.deviceLost)
        caveats.emplace_back("the application lost its device during this capture");
    for (const std::string& feature : record.unsupported)
        caveats.push_back("not captured, so the replay may differ: " + feature);
    return caveats;
}

std::vector<std::string> caveatsOf(const Frame& frame, ResourceId resource, const Rendering& rendering) {
    std::vector<std::string> caveats = frame.capture ? caveatsOf(*frame.capture) : std::vector<std::string>();
    if (frame.commands.empty() || !holdsPicture(frame.commands.back()))
        return caveats;
    if (const auto& present = std::get<Present>(frame.commands.back().action); present.image == resource)
        if (const PresentCheck check = checkPresent(frame[resource], present, rendering.picture.value());
            check.worst)
            caveats.insert(caveats.begin(), describeDifference(check));
    return caveats;
}

std::string describeDifference(const PresentCheck& check) {
    const std::string place = check.path.empty() ? "" : " at " + check.path;
    if (!check.worst)
        return fmt::format("the replay cannot be compared with what was presented{}: {}", place,
                           check.failure);
    return fmt::format("the replay differs from what was presented{}, in {} of {} pixels and most at {},{}",
                       place, check.different, check.compared, (*check.worst)[0], (*check.worst)[1]);
}

} // namespace reticle
