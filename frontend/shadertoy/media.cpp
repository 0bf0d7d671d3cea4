#include "frontend/shadertoy/media.h"

#include "base/files.h"
#include "base/written_path.h"

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace reticle::shadertoy {
namespace {

namespace fs = std::filesystem;

// A plain file in the folder or below it. A link that leads elsewhere, a pipe and a device are not.
std::optional<fs::path> fileWithin(const fs::path& folder, const fs::path& relative) {
    const fs::path path = findWrittenPath(folder, relative.string());
    std::error_code missing;
    const fs::path within =
        fs::canonical(path, missing).lexically_relative(fs::canonical(folder / ".", missing));
    if (within.empty() || *within.begin() == ".." || !fs::is_regular_file(path, missing))
        return std::nullopt;
    return path;
}

// In the site's own folders, or else right beside the export. Never above it, whatever the export says. The
// site keeps a cube's faces as NAME.EXT, NAME_1.EXT and so on.
std::vector<std::string> findMedia(const Channel& channel, const std::string& exportPath) {
    const fs::path folder = fs::path(exportPath).parent_path();
    std::string media = channel.media;
    std::ranges::replace(media, '\\', '/');
    const fs::path written = (fs::path("/") / media).lexically_normal().relative_path();
    for (const fs::path& first : {written, written.filename(), "media/a" / written.filename()}) {
        std::vector<std::string> paths;
        for (int face = 0; face < (channel.kind == Channel::Kind::Cubemap ? 6 : 1); face++) {
            const std::string name =
                fmt::format("{}_{}{}", first.stem().string(), face, first.extension().string());
            const std::optional<fs::path> path =
                fileWithin(folder, face == 0 ? first : first.parent_path() / name);
            if (!path)
                break;
            paths.push_back(*path);
        }
        if (!paths.empty())
            return paths;
    }
    return {};
}

} // namespace

VkImageViewType viewOf(const Channel& channel) {
    if (channel.kind == Channel::Kind::Cubemap ||
        (channel.kind == Channel::Kind::Pass && channel.pass == Tab::CubeA))
        return VK_IMAGE_VIEW_TYPE_CUBE;
    return channel.kind == Channel::Kind::Volume ? VK_IMAGE_VIEW_TYPE_3D : VK_IMAGE_VIEW_TYPE_2D;
}

Sampler samplerOf(const Channel& channel) {
    return samplerWith(channel.filter == Channel::Filter::Nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                       channel.repeat ? VK_SAMPLER_ADDRESS_MODE_REPEAT
                                      : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                       channel.filter == Channel::Filter::Mipmap);
}

ResourceId addMedia(InputBinder& binder, const Channel& channel, const std::string& exportPath) {
    if (channel.kind == Channel::Kind::Stream) {
        binder.addNotice(exportPath, "sound, video and cameras are not played into channels");
        return {};
    }
    const std::vector<std::string> paths = findMedia(channel, exportPath);
    if (paths.empty() || (channel.kind == Channel::Kind::Cubemap && paths.size() < 6 &&
                          !extensionOf(paths[0]).starts_with(".ktx"))) {
        binder.addNotice(exportPath, fmt::format("cannot find {}'{}' beside this file",
                                                 paths.empty() ? "" : "all six faces of ", channel.media));
        return {};
    }
    const TextureStyle style{.view = viewOf(channel),
                             .bottomUp = channel.flip,
                             .srgb = channel.srgb,
                             .mipmaps = channel.filter == Channel::Filter::Mipmap};
    return binder.addTexture(paths, style, fs::path(paths[0]).filename().string());
}

Keyboard addKeyboard(InputBinder& binder) {
    constexpr uint32_t keys = 256;
    enum Row { Down, JustPressed, Toggled, Rows };
    std::string codes = binder.ownValue("iKeyboard", "int[]").value_or("");
    std::ranges::replace(codes, ',', ' ');
    std::istringstream words(codes);
    Bytes texels(keys * Rows);
    for (std::string word; words >> word;) {
        const Number code = parseNumber(word).value_or(-1);
        if (!(code >= 0 && code < keys))
            fail("bad-input", "iKeyboard takes key codes from 0 to 255, not '{}'", word);
        for (const Row row : {Down, JustPressed, Toggled})
            texels[row * keys + static_cast<size_t>(code)] = std::byte{255};
    }
    const auto add = [&](const char* label) {
        Resource image = blankImage(label, {.format = VK_FORMAT_R8_UNORM, .width = keys, .height = Rows});
        image.contents = Blob(texels);
        return binder.frame().add(std::move(image));
    };
    if (binder.options().before) {
        const Blob* left = leftBefore(binder.options(), "keyboard", {.size = texels.size()});
        const Bytes earlier =
            left != nullptr ? Bytes(left->bytes().begin(), left->bytes().end()) : Bytes(texels.size());
        for (size_t key = 0; key < keys; ++key) {
            const std::byte pressed = texels[Down * keys + key] & ~earlier[Down * keys + key];
            texels[JustPressed * keys + key] = pressed;
            texels[Toggled * keys + key] = earlier[Toggled * keys + key] ^ pressed;
        }
        const ResourceId now = add("keyboard");
        return {now, now};
    }
    Keyboard keyboard{add("keyboard")};
    std::fill_n(&texels[JustPressed * keys], keys, std::byte{0});
    keyboard.laterFrames =
        binder.options().frame > 0 && !codes.empty() ? add("keyboard, held") : keyboard.firstFrame;
    return keyboard;
}

} // namespace reticle::shadertoy
