#include "debugger/tree/properties.h"

#include "debugger/resources/texel_value.h"
#include "debugger/tree/api_calls.h"
#include "debugger/tree/property.h"
#include "frame/extents.h"

namespace reticle {
namespace {

using Properties = std::vector<Value>;

Value samplerProperties(const Sampler& sampler) {
    return propertyGroup(
        "sampler",
        {property("mag_filter", filterNames, sampler.magFilter),
         property("min_filter", filterNames, sampler.minFilter),
         property("mip_filter", filterNames, sampler.mipmapMode),
         propertyList("address", sampler.address,
                      [](VkSamplerAddressMode mode) { return property("", addressModeNames, mode); }),
         property("lod_bias", sampler.lodBias), property("min_lod", sampler.minLod),
         property("max_lod", sampler.maxLod), property("max_anisotropy", sampler.maxAnisotropy),
         sampler.compare ? property("compare", compareOpNames, *sampler.compare)
                         : property("compare", "none"),
         property("border", borderColorNames, sampler.border)});
}

void addBinding(Properties& parts, const Frame& frame, const TreeSpot& spot) {
    const std::optional<ShaderWork> work =
        spot.node->isCommand() ? shaderWorkOf(frame.commands[spot.node->begin].action) : std::nullopt;
    if (!work || spot.access->isAttachment)
        return;
    for (const DescriptorBinding& binding : work->inputs.descriptors)
        for (const Descriptor& element : binding.elements) {
            const bool holdsIt = element.buffer.buffer == spot.access->resource ||
                                 element.image.image == spot.access->resource;
            if (!holdsIt || (!spot.access->role.starts_with(binding.name) && !spot.access->role.empty()))
                continue;
            parts.insert(parts.end(), {property("set", binding.set), property("binding", binding.binding)});
            if (element.sampler)
                parts.push_back(samplerProperties(*element.sampler));
            return;
        }
}

Properties resourceProperties(const Frame& frame, const TreeSpot& spot) {
    const Access& access = *spot.access;
    const Resource& resource = frame[access.resource];
    Properties parts{property("bytes", resource.size)};
    if (const std::optional<ImageShape>& image = resource.image)
        parts.insert(parts.end(), {formatProperty(image->format), property("width", image->width),
                                   property("height", image->height), property("depth", image->depth),
                                   property("levels", image->levels), property("layers", image->layers),
                                   property("samples", image->samples)});
    if (access.view) {
        const ImageView view = spelledOut(frame, *access.view);
        parts.push_back(
            propertyGroup("view", {formatProperty(view.format), property("base_level", view.baseLevel),
                                   property("levels", view.levels), property("base_layer", view.baseLayer),
                                   property("layers", view.layers)}));
    }
    if (access.range)
        parts.push_back(propertyGroup("range", {property("offset", access.range->offset),
                                                property("bytes", sizeOf(frame, *access.range))}));
    addBinding(parts, frame, spot);
    return parts;
}

Value attachmentProperties(const Frame& frame, const std::string& name, const Attachment& attachment) {
    const FormatInfo& format = formatInfo(spelledOut(frame, attachment.view).format);
    const bool clears = attachment.load == VK_ATTACHMENT_LOAD_OP_CLEAR;
    Properties parts{property("resource", frame[attachment.view.image].label), formatProperty(format.format),
                     property("load", clears                                          ? "clear"
                                      : attachment.load == VK_ATTACHMENT_LOAD_OP_LOAD ? "load"
                                                                                      : "dont_care")};
    if (clears)
        parts.push_back(texelValue("clear", format, attachment.clear));
    if (attachment.resolve.image)
        parts.push_back(property("resolve", frame[attachment.resolve.image].label));
    return propertyGroup(name, parts);
}

Properties passProperties(const Frame& frame, const BeginPass& pass) {
    Properties parts{rectangleProperty("area", pass.area), property("layers", pass.layers)};
    for (size_t index = 0; index < pass.colors.size(); ++index)
        if (pass.colors[index].view.image)
            parts.push_back(attachmentProperties(frame, fmt::format("color{}", index), pass.colors[index]));
    if (pass.depthStencil.view.image)
        parts.push_back(attachmentProperties(frame, "depth", pass.depthStencil));
    return parts;
}

Properties commandProperties(const Frame& frame, size_t command) {
    const Action& action = frame.commands[command].action;
    Properties parts;
    if (const auto* draw = std::get_if<Draw>(&action); draw != nullptr && !draw->indirect)
        parts = {property("indexed", static_cast<bool>(draw->indices.buffer)),
                 property("count", draw->count),
                 property("first", draw->first),
                 property("vertex_offset", draw->vertexOffset),
                 property("instances", draw->instances),
                 property("first_instance", draw->firstInstance)};
    if (const auto* dispatch = std::get_if<Dispatch>(&action);
        dispatch != nullptr && !dispatch->indirect.buffer)
        parts = {propertyList("groups", dispatch->groups)};
    Properties uses;
    for (const Access& access : accessesOf(frame, command))
        uses.push_back(property(access.role, frame[access.resource].label));
    parts.push_back(propertyGroup("uses", uses));
    if (frame.capture)
        parts.push_back(callsOfCommand(frame, command));
    return parts;
}

Properties nodeProperties(const Frame& frame, const TreeNode& node) {
    if (node.isCommand())
        return commandProperties(frame, node.begin);
    uint32_t draws = 0;
    uint32_t dispatches = 0;
    for (size_t command = node.begin; command < node.end; ++command) {
        draws += std::holds_alternative<Draw>(frame.commands[command].action) ? 1 : 0;
        dispatches += std::holds_alternative<Dispatch>(frame.commands[command].action) ? 1 : 0;
    }
    const auto* pass = node.row.kind == TreeRow::Kind::Pass
                           ? std::get_if<BeginPass>(&frame.commands[node.begin].action)
                           : nullptr;
    Properties parts = pass != nullptr ? passProperties(frame, *pass) : Properties();
    parts.insert(parts.end(), {property("draws", draws), property("dispatches", dispatches)});
    return parts;
}

} // namespace

Value propertiesOf(const Frame& frame, const TreeSpot& spot) {
    if (spot.facts)
        return *spot.facts;
    if (spot.call != nullptr)
        return apiCallProperties(spot);
    if (spot.pipeline != nullptr)
        return spot.stage != nullptr ? stageProperties(frame, *spot.stage)
                                     : pipelineProperties(frame, *spot.pipeline, spot.node->begin);
    Properties parts = spot.access ? resourceProperties(frame, spot) : nodeProperties(frame, *spot.node);
    parts.insert(parts.begin(), {property("path", spot.row.path), property("label", spot.row.label)});
    return propertyGroup(spot.row.name.empty() ? "frame" : spot.row.name, parts);
}

} // namespace reticle
