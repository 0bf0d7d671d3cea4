#include "frontend/project/resources.h"

#include "frontend/data/buffer_file.h"
#include "frontend/data/csv_file.h"
#include "frontend/data/written_number.h"

#include <fmt/format.h>

namespace reticle::project {
namespace {

constexpr Scalar defaultType{Scalar::Kind::Float, 4};

struct BufferFile {
    Blob contents;
    std::vector<Diagnostic> notices;
};

Bytes bytesOfNumbers(const Context& context, const BufferSpec& spec) {
    const Scalar type = spec.type.value_or(defaultType);
    const auto misfit =
        std::ranges::find_if(spec.data, [&](Number value) { return misfitOf(value, type).has_value(); });
    if (misfit != spec.data.end())
        context.warn(spec.line, fmt::format("{} in 'data' is not {}, and is changed to fit",
                                            static_cast<double>(*misfit), *misfitOf(*misfit, type)));
    Bytes bytes(spec.data.size() * type.bytes);
    for (size_t i = 0; i < spec.data.size(); ++i)
        storeScalar(type, spec.data[i], &bytes[i * type.bytes]);
    return bytes;
}

// Integers that are stored as floats for want of a 'type' would reach the shader as other numbers.
void warnOfType(const Context& context, const std::string& name, const ShaderResource& resource) {
    const BufferSpec& spec = context.project.buffers.at(name);
    const bool hasNumbers = (spec.file && isCsvFile(spec.file->text)) ||
                            std::ranges::any_of(spec.data, [](Number value) { return value != 0; });
    if (!spec.type && hasNumbers && !resource.block.members.empty() &&
        soleScalarOf(resource.block) != defaultType)
        context.warn(spec.line, fmt::format("'{}' has no 'type', so it holds floats, but the block {} has "
                                            "other numbers",
                                            name, resource.label()));
}

} // namespace

void Resources::beginFrame() {
    for (auto& [name, state] : states_) {
        state.holdsEarlierFrame |= state.writtenInFrame;
        state.writtenInFrame = false;
    }
}

void Resources::carryFeedback() {
    const Description& project = context_.project;
    for (const auto& [name, state] : states_) {
        const bool feedsBack = project.buffers.contains(name) ? project.buffers.at(name).feedback
                                                              : project.images.at(name).feedback;
        if (feedsBack && state.resource)
            carryOver(context_.loaded, context_.binder.options(), name, state.resource, state.resource);
        if (feedsBack && state.samples)
            carryOver(context_.loaded, context_.binder.options(), name + ".samples", state.samples,
                      state.samples);
    }
}

void Resources::use(State& state, bool keeps, bool writes) {
    if (std::exchange(state.holdsEarlierFrame, false) && !keeps) {
        const Resource& resource = frame_[state.resource];
        if (resource.image) {
            for (const ResourceId image : {state.resource, state.samples})
                if (image)
                    frame_.commands.push_back({ClearImage{{image}}, resource.label});
        } else {
            frame_.commands.push_back({FillBuffer{{state.resource}}, resource.label});
            if (!resource.contents.empty())
                frame_.commands.push_back(
                    {WriteBuffer{state.resource, 0, resource.contents}, resource.label});
        }
    }
    state.writtenInFrame |= writes;
}

Resources::State& Resources::buffer(const std::string& name) {
    State& state = states_[name];
    if (state.resource)
        return state;
    const BufferSpec& spec = context_.project.buffers.at(name);
    Blob contents(bytesOfNumbers(context_, spec));
    const std::string path = spec.file ? context_.project.locate(*spec.file) : "";
    if (spec.file) {
        const Scalar type = spec.type.value_or(Scalar{.bytes = 0});
        context_.binder.addFile(path);
        const auto file = context_.cache.remembered<BufferFile>(
            fmt::format("buffer {} {} {}", static_cast<int>(type.kind), type.bytes, path),
            [&](std::vector<std::string>& files) {
                files.push_back(path);
                BufferFile read;
                read.contents = Blob(readBufferFile(path, spec.type, &read.notices));
                return read;
            });
        contents = file.contents;
        std::ranges::copy(file.notices, std::back_inserter(context_.loaded.notices));
    }
    const uint64_t size = (std::max<uint64_t>({spec.size, contents.size(), 1}) + 3) / 4 * 4;
    context_.list({Input::Kind::Buffer, name, "buffer",
                   spec.file           ? path
                   : spec.data.empty() ? std::to_string(size)
                                       : ""});
    state.resource = frame_.add(Resource{name, checkedBufferSize(size, name), std::nullopt, contents});
    return state;
}

ResourceId Resources::texture(const Connection& connection, bool bottomUp) {
    const ImageSpec& spec = context_.project.images.at(connection.source.text);
    const ShaderResource& resource = connection.resource;
    if (connection.writes() || resource.multisampled)
        context_.project.fail(connection.source.line, "'{}' needs a target, and '{}' is a texture",
                              resource.name, connection.source.text);
    TextureStyle style = styleFor(resource, bottomUp ? Dialect::OpenGl : Dialect::Vulkan);
    style.srgb = spec.isSrgb;
    style.mipmaps &= spec.hasMipmaps;
    std::vector<std::string> paths(spec.files.size());
    std::ranges::transform(spec.files, paths.begin(),
                           [&](const Located& file) { return context_.project.locate(file); });
    return context_.binder.addTexture(paths, style, connection.source.text);
}

ResourceId Resources::snapshot(ResourceId image, bool flipped) {
    ResourceId& copy = snapshots_[{image, flipped}];
    if (!copy) {
        Resource twin = frame_[image];
        twin.label += flipped ? ".flipped" : ".previous";
        twin.bottomUp = twin.bottomUp != flipped;
        copy = frame_.add(std::move(twin));
    }
    if (!freshSnapshots_.insert(copy).second)
        return copy;
    const ImageShape& shape = *frame_[image].image;
    const VkImageSubresourceLayers all{.aspectMask = formatInfo(shape.format).hasDepth
                                                         ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                         : VK_IMAGE_ASPECT_COLOR_BIT,
                                       .layerCount = 1};
    const auto width = static_cast<int32_t>(shape.width);
    const auto height = static_cast<int32_t>(shape.height);
    if (flipped && shape.samples > 1)
        fail("unsupported", "the multisampled '{}' cannot pass between Vulkan and OpenGL shaders",
             frame_[image].label);
    if (flipped)
        frame_.commands.push_back(
            {BlitImage{{image,
                        copy,
                        {{all, {{0, 0, 0}, {width, height, 1}}, all, {{0, height, 0}, {width, 0, 1}}}}}},
             frame_[copy].label});
    else
        frame_.commands.push_back(
            {CopyImage{image, copy, {{all, {}, all, {}, {shape.width, shape.height, 1}}}},
             frame_[copy].label});
    return copy;
}

ResourceId Resources::targetFor(const Connection& connection, bool bottomUp) {
    const Description& project = context_.project;
    const auto& [resource, slot, name] = connection;
    const ImageSpec& spec = targetNamed(name);
    State& state = target(name);
    const ResourceId image = resource.multisampled && state.samples ? state.samples : state.resource;
    const FormatInfo& format = formatInfo(spec.format);
    const bool isFlat =
        resource.view == VK_IMAGE_VIEW_TYPE_2D || resource.view == VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    if (!isFlat || resource.multisampled != (frame_[image].image->samples > 1) ||
        (resource.shadow && !format.hasDepth) ||
        (resource.texel == ScalarType::Kind::Float) == format.isInteger() ||
        (resource.format != VK_FORMAT_UNDEFINED && resource.format != spec.format))
        project.fail(name.line, "the {} '{}'{} cannot take '{}', a 2D target of {} with {} sample{}",
                     resource.type, resource.name,
                     resource.format == VK_FORMAT_UNDEFINED
                         ? ""
                         : fmt::format(" of {}", formatInfo(resource.format).name),
                     name.text, format.name, spec.samples, spec.samples == 1 ? "" : "s");
    if (!connection.writes() && !state.writtenInFrame && !spec.feedback && resource.used)
        context_.warn(
            name.line,
            fmt::format(
                "'{}' is read before any pass writes it; 'feedback = true' would keep the last frame's",
                name.text));
    use(state, spec.feedback, connection.writes());
    const bool flipped = state.bottomUp.value_or(bottomUp) != bottomUp;
    return !connection.writes() && resource.used && (flipped || writtenByPass_.contains(name.text))
               ? snapshot(image, flipped)
               : image;
}

Descriptor Resources::descriptorFor(const Connection& connection, bool bottomUp) {
    const Description& project = context_.project;
    const std::string& name = connection.source.text;
    if (project.buffers.contains(name)) {
        State& state = buffer(name);
        const uint64_t needed = extentOf(connection.resource.block);
        if (frame_[state.resource].size < needed)
            project.fail(project.buffers.at(name).line, "'{}' has {} bytes, but the block {} needs {}", name,
                         frame_[state.resource].size, connection.resource.label(), needed);
        warnOfType(context_, name, connection.resource);
        use(state, project.buffers.at(name).feedback, connection.writes());
        return {.buffer = {state.resource}};
    }
    const ImageSpec& spec = project.images.at(name);
    Descriptor descriptor{.sampler = spec.sampler};
    if (connection.resource.descriptor == VK_DESCRIPTOR_TYPE_SAMPLER)
        return descriptor;
    descriptor.image.image =
        spec.files.empty() ? targetFor(connection, bottomUp) : texture(connection, bottomUp);
    // So that one depth target serves both kinds of sampler.
    descriptor.sampler->compare =
        connection.resource.shadow ? std::optional(spec.sampler.compare.value_or(VK_COMPARE_OP_LESS_OR_EQUAL))
                                   : std::nullopt;
    if (connection.resource.texel != ScalarType::Kind::Float)
        descriptor.sampler = samplerWith(VK_FILTER_NEAREST, spec.sampler.address[0], false);
    return descriptor;
}

ResourceId Resources::shown(const Located& name) {
    return context_.project.buffers.contains(name.text) ? buffer(name.text).resource : target(name).resource;
}

} // namespace reticle::project
