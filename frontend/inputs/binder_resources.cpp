// The binder's part that deals with storage buffers and images.
#include "frontend/inputs/binder.h"

#include "frontend/data/csv_file.h"
#include "frontend/inputs/block_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace reticle {
namespace {

VkFormat formatFor(const ShaderResource& resource) {
    if (resource.format != VK_FORMAT_UNDEFINED)
        return resource.format;
    return resource.shadow ? VK_FORMAT_D32_SFLOAT : fourChannelFormat(resource.texel);
}

Sampler samplerFor(const ShaderResource& resource) {
    const bool filterable = resource.texel == ScalarType::Kind::Float;
    Sampler sampler =
        samplerWith(filterable ? VK_FILTER_LINEAR : VK_FILTER_NEAREST, VK_SAMPLER_ADDRESS_MODE_REPEAT, true);
    if (resource.shadow)
        sampler.compare = VK_COMPARE_OP_LESS_OR_EQUAL;
    return sampler;
}

} // namespace

TextureStyle styleFor(const ShaderResource& resource, Dialect dialect) {
    const bool storage = resource.descriptor == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    const bool anyFormat = !storage && !resource.shadow && resource.texel == ScalarType::Kind::Float;
    const bool flat = resource.view == VK_IMAGE_VIEW_TYPE_2D || resource.view == VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    return {.view = resource.view,
            .format = anyFormat ? VK_FORMAT_UNDEFINED : formatFor(resource),
            .bottomUp = dialect != Dialect::Vulkan && flat,
            .mipmaps = anyFormat};
}

std::vector<std::string> pathsIn(const std::string& text) {
    if (std::error_code missing; std::filesystem::exists(text, missing))
        return {text};
    std::vector<std::string> paths(1);
    for (const char c : text) {
        if (c == ',')
            paths.emplace_back();
        else
            paths.back() += c;
    }
    return paths;
}

bool isSize(const std::string& text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

uint64_t sizeIn(const std::string& text) {
    return checkedBufferSize(std::strtoull(text.c_str(), nullptr, 10), text);
}

Bytes InputBinder::givenBytes(const std::string& fileOrSize, const ShaderResource& resource) {
    if (isSize(fileOrSize))
        return Bytes(sizeIn(fileOrSize));
    addFile(fileOrSize);
    // A texel buffer has no block, but its texels have a kind.
    Field block = resource.block;
    if (block.members.empty() && isCsvFile(fileOrSize) && formatInfo(formatFor(resource)).bits[0] == 32)
        block.members.push_back({.scalar = {resource.texel}});
    std::vector<Diagnostic> notices;
    Bytes bytes = readBlockFile(fileOrSize, block, notices);
    for (const Diagnostic& notice : notices)
        if (std::ranges::none_of(loaded_.notices,
                                 [&](const Diagnostic& said) { return toString(said) == toString(notice); }))
            loaded_.notices.push_back(notice);
    return bytes;
}

Descriptor InputBinder::storageBuffer(const Use& use) {
    const ShaderResource& resource = use.resource;
    const VkFormat format =
        resource.descriptor == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ? VK_FORMAT_UNDEFINED : formatFor(resource);
    const std::string name = use.elementName(resource.label());
    bufferNames_.insert(fmt::format("{} ({}:{})", resource.label(), resource.set, resource.binding));
    const std::optional<std::string> given = buffers_.find(namesOf(resource, use.index));
    if (const Descriptor* offered = use.offered(); offered != nullptr && offered->buffer.buffer && !given) {
        Descriptor descriptor{.buffer = offered->buffer};
        if (descriptor.buffer.format == VK_FORMAT_UNDEFINED)
            descriptor.buffer.format = format;
        return descriptor;
    }

    const ResourceId id = addOnce("buffer " + name, [&] {
        const auto sizeWith = [&](uint64_t elements) {
            return format != VK_FORMAT_UNDEFINED
                       ? std::max<uint64_t>(elements, 1) * formatInfo(format).blockBytes
                       : extentOf(resource.block, elements);
        };
        Resource buffer{name, given ? 0 : sizeWith(use.pass.invocations)};
        if (given && isSize(*given)) {
            buffer.size = sizeIn(*given);
        } else if (given) {
            buffer.contents = Blob(givenBytes(*given, resource));
            buffer.size = buffer.contents.size();
        }
        const uint64_t least = std::max<uint64_t>(sizeWith(0), 4);
        if (given && buffer.size < least)
            addNotice(use.stage.file,
                      fmt::format("'{}' needs {} bytes and is given {}; zeros make up the rest", name, least,
                                  buffer.size));
        buffer.size = checkedBufferSize((std::max(buffer.size, least) + 3) / 4 * 4, name);
        return buffer;
    });
    addInput({Input::Kind::Buffer, name, resource.type, given.value_or(std::to_string(frame()[id].size))});
    return {.buffer = {.buffer = id, .format = format}};
}

ResourceId InputBinder::addTexture(std::span<const std::string> paths, const TextureStyle& style,
                                   const std::string& label) {
    for (const std::string& path : paths)
        addFile(path);
    const std::string key =
        fmt::format("texture {} {} {} {} {} {}", label, fmt::join(paths, ","), static_cast<int>(style.view),
                    style.bottomUp, style.srgb, style.mipmaps);
    return addOnce(key, [&] {
        Resource texture = cache_.texture(paths, style);
        texture.label = label;
        return texture;
    });
}

ResourceId InputBinder::defaultImage(const Use& use, const TextureStyle& style, const std::string& name) {
    const ShaderResource& resource = use.resource;
    if (resource.descriptor == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT)
        failAt("unsupported", use.stage.file, 0,
               fmt::format("the input attachment '{}' needs an earlier pass, which a project can describe",
                           name));
    return addOnce(fmt::format("image {} {}", name, resource.type), [&] {
        const auto [width, height] = use.pass.size;
        if (resource.writable || resource.multisampled) {
            ImageShape shape = shapeForView(resource.view, formatFor(resource), width, height);
            shape.samples = resource.multisampled ? 4 : 1;
            Resource blank = blankImage(name, shape);
            blank.bottomUp = style.bottomUp;
            return blank;
        }
        addNotice(use.stage.file, fmt::format("nothing is bound to '{0}', so it shows a test pattern; "
                                              "--texture {0}=FILE binds an image",
                                              resource.name));
        const bool storage = resource.descriptor == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        Resource pattern = storage ? cache_.pattern(style, width, height) : cache_.pattern(style);
        pattern.label = name;
        return pattern;
    });
}

Descriptor InputBinder::image(const Use& use) {
    const ShaderResource& resource = use.resource;
    const std::string name = use.elementName(resource.name);
    const TextureStyle style = styleFor(resource, use.stage.dialect);
    const Descriptor* offered = use.offered();
    Descriptor descriptor = offered != nullptr ? *offered : Descriptor();
    // Passes use the same names for different things, so what another pass draws goes only by its full name.
    const bool drawn = descriptor.image.image && frame()[descriptor.image.image].contents.empty();
    std::vector<std::string> names = drawn ? std::vector<std::string>() : namesOf(resource, use.index);
    names.push_back(use.pass.label + "." + name);
    const std::string given = textures_.find(names).value_or("");
    addInput({Input::Kind::Texture, drawn ? names.back() : name, resource.type, given,
              descriptor.image.image && given.empty()});
    if (!given.empty() && resource.multisampled)
        fail("bad-input", "'{}' is multisampled, and cannot come from a file", name);
    if (!given.empty())
        descriptor.image = {addTexture(pathsIn(given), style, name)};
    else if (!descriptor.image.image && (resource.used || resource.count > 1))
        descriptor.image = {defaultImage(use, style, name)};
    descriptor.image.type = resource.view;
    if (resource.descriptor == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)
        descriptor.image.levels = 1;
    if (resource.descriptor != VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
        descriptor.sampler.reset();
    else if (!descriptor.sampler)
        descriptor.sampler = samplerFor(resource);
    return descriptor;
}

} // namespace reticle
