#include "debugger/resources/outputs.h"

#include "debugger/tree/frame_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reticle {
namespace {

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

std::optional<Access> resultOf(const Frame& frame, size_t begin, size_t end, EmulatedReplay& emulator) {
    for (size_t command = end; command-- > begin;) {
        const bool isPresent = std::holds_alternative<Present>(frame.commands[command].action);
        std::optional<Access> latest;
        for (const Access& access : actualAccesses(frame, command, emulator)) {
            if (isPresent || (access.isAttachment && access.writes))
                return access;
            if (access.writes)
                latest = access;
        }
        if (latest)
            return latest;
    }
    return std::nullopt;
}

ResourceId finalResult(const Frame& frame, EmulatedReplay& emulator) {
    if (const ResourceId picture = finalPicture(frame))
        return picture;
    // What an application wrote for its next submission is no result.
    size_t end = frame.commands.size();
    for (size_t command = end; frame.capture && command-- > 0;) {
        const auto* write = std::get_if<WriteBuffer>(&frame.commands[command].action);
        if (write != nullptr && write->byHost)
            end = command;
        else if (resultOf(frame, command, command + 1, emulator))
            break;
    }
    if (const std::optional<Access> last = resultOf(frame, 0, end, emulator))
        return last->resource;
    fail("no-such-resource", "the frame draws no picture and writes no buffer");
}

ResourceId findResource(const Frame& frame, const std::string& name) {
    for (uint32_t index = frame.resources.size(); index-- > 0;)
        if (frame.resources[index].label == name)
            return {index};
    for (size_t command = frame.commands.size(); command-- > 0;) {
        const std::optional<ShaderWork> work = shaderWorkOf(frame.commands[command].action);
        if (!work)
            continue;
        for (const DescriptorBinding& binding : work->inputs.descriptors)
            for (const Descriptor& descriptor : binding.elements)
                if (isCalled(binding, name) && (descriptor.buffer.buffer || descriptor.image.image))
                    return descriptor.buffer.buffer ? descriptor.buffer.buffer : descriptor.image.image;
    }
    return {};
}

ResourceId resourceNamed(const Frame& frame, const std::string& name) {
    if (const ResourceId found = findResource(frame, name))
        return found;
    std::set<std::string> names;
    for (const Resource& resource : frame.resources)
        names.insert(resource.label);
    names.erase("");
    fail("no-such-resource", "no resource '{}'; give a binding number, or one of {}", name,
         fmt::join(names, ", "));
}

ResourceId resourceToRender(const Frame& frame, const std::string& name) {
    if (!findResource(frame, name)) {
        const FrameTree tree(frame);
        for (uint32_t index = 0; index < frame.resources.size(); ++index)
            if (const TreeRow row = tree.resourceSpot({index}).row; row.name == name || row.path == name)
                return {index};
    }
    return resourceNamed(frame, name);
}

} // namespace reticle
