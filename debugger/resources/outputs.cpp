#include "debugger/resources/outputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reticle {
namespace {

const ShaderInputs* shaderInputsOf(const Command& command) {
    if (const auto* draw = std::get_if<Draw>(&command.action))
        return &draw->inputs;
    const auto* dispatch = std::get_if<Dispatch>(&command.action);
    return dispatch != nullptr ? &dispatch->inputs : nullptr;
}

bool isCalled(const DescriptorBinding& binding, const std::string& name) {
    return binding.name == name || name == fmt::format("{}:{}", binding.set, binding.binding) ||
           (binding.set == 0 && name == std::to_string(binding.binding));
}

} // namespace

ResourceId finalPicture(const Frame& frame) {
    ResourceId target;
    for (size_t command = frame.commands.size(); command-- > 0;) {
        if (const auto* present = std::get_if<Present>(&frame.commands[command].action))
            return present->image;
        const auto* pass = std::get_if<BeginPass>(&frame.commands[command].action);
        if (!target && pass != nullptr && !pass->colors.empty())
            target =
                pass->colors[0].resolve.image ? pass->colors[0].resolve.image : pass->colors[0].view.image;
    }
    return target;
}

ResourceId finalResult(const Frame& frame, EmulatedReplay& emulator) {
    if (const ResourceId picture = finalPicture(frame))
        return picture;
    for (size_t command = frame.commands.size(); command-- > 0;) {
        const std::vector<Access> accesses = actualAccesses(frame, command, emulator);
        if (const auto last = std::find_if(accesses.rbegin(), accesses.rend(),
                                           [](const Access& access) { return access.writes; });
            last != accesses.rend())
            return last->resource;
    }
    fail("no-such-resource", "the frame draws no picture and writes no buffer");
}

std::vector<ResourceId> allResults(const Frame& frame, EmulatedReplay& emulator) {
    std::vector<ResourceId> results{finalResult(frame, emulator)};
    const bool hasPicture = static_cast<bool>(finalPicture(frame));
    for (size_t command = frame.commands.size(); command-- > 0;) {
        if (shaderInputsOf(frame.commands[command]) == nullptr)
            continue;
        for (const Access& access : actualAccesses(frame, command, emulator)) {
            const std::optional<ImageShape>& image = frame[access.resource].image;
            const bool isScratch = image && (formatInfo(image->format).hasDepth || image->samples > 1);
            if (access.writes && !isScratch && std::ranges::count(results, access.resource) == 0)
                results.push_back(access.resource);
        }
        if (hasPicture)
            break;
    }
    return results;
}

ResourceId resourceNamed(const Frame& frame, const std::string& name) {
    std::set<std::string> names;
    for (uint32_t index = frame.resources.size(); index-- > 0;) {
        if (frame.resources[index].label == name)
            return {index};
        names.insert(frame.resources[index].label);
    }
    for (size_t command = frame.commands.size(); command-- > 0;) {
        const ShaderInputs* const inputs = shaderInputsOf(frame.commands[command]);
        if (inputs == nullptr)
            continue;
        for (const DescriptorBinding& binding : inputs->descriptors)
            for (const Descriptor& descriptor : binding.elements)
                if (isCalled(binding, name) && (descriptor.buffer.buffer || descriptor.image.image))
                    return descriptor.buffer.buffer ? descriptor.buffer.buffer : descriptor.image.image;
    }
    names.erase("");
    fail("no-such-resource", "no resource '{}'; give a binding number, or one of {}", name,
         fmt::join(names, ", "));
}

} // namespace reticle
