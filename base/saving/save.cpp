#include "base/saving/save.h"

#include "base/error.h"
#include "base/files.h"
#include "base/saving/image_encoding.h"
#include "base/saving/number_grid.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace reticle {
namespace {

struct SavedFormat {
    std::string_view extension;
    std::string (*ofPicture)(const Picture&) = nullptr;
    std::string (*ofNumbers)(const NumberGrid&) = nullptr; // With neither, the bytes go as they are.
};

constexpr std::array<SavedFormat, 5> savedFormats{{
    {.extension = ".png", .ofPicture = encodePng},
    {.extension = ".exr", .ofPicture = encodeExr},
    {.extension = ".npy", .ofNumbers = encodeNpy},
    {.extension = ".csv", .ofNumbers = encodeCsv},
    {.extension = ".raw"},
}};

const SavedFormat& formatForPicture(const std::string& path) {
    const auto* format = std::ranges::find(savedFormats, extensionOf(path), &SavedFormat::extension);
    if (format == savedFormats.end())
        failAt("bad-extension", path, 0, "the name must end in .png, .exr, .npy, .csv or .raw");
    return *format;
}

const SavedFormat& formatForBuffer(const std::string& path) {
    const auto* format = std::ranges::find(savedFormats, extensionOf(path), &SavedFormat::extension);
    if (format == savedFormats.end() || format->ofPicture != nullptr)
        failAt("bad-extension", path, 0, "a buffer can be saved only as .npy, .csv or .raw");
    return *format;
}

} // namespace

void checkWritable(const std::string& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored))
        failAt("cannot-write", path, 0, "cannot write: it is a folder");
    // A pipe or a device is written in place, whatever its folder allows.
    const bool inPlace = std::filesystem::is_other(path, ignored);
    const std::filesystem::path needed =
        inPlace ? std::filesystem::path(path) : std::filesystem::path(path).parent_path() / ".";
    if (::access(needed.c_str(), W_OK) != 0)
        failAt("cannot-write", path, 0, fmt::format("cannot write: {}", std::strerror(errno)));
}

void checkPictureFile(const std::string& path) {
    formatForPicture(path);
    checkWritable(path);
}

void checkBufferFile(const std::string& path) {
    formatForBuffer(path);
    checkWritable(path);
}

void savePicture(const std::string& path, const Picture& picture) {
    const SavedFormat& format = formatForPicture(path);
    if (format.ofPicture != nullptr)
        writeFile(path, format.ofPicture(picture));
    else if (format.ofNumbers != nullptr)
        writeFile(path, format.ofNumbers(numbersOfPicture(picture)));
    else
        writeFile(path, picture.bytes.bytes());
}

void saveBuffer(const std::string& path, std::span<const std::byte> bytes, VkFormat wordFormat) {
    const SavedFormat& format = formatForBuffer(path);
    if (format.ofNumbers != nullptr)
        writeFile(path, format.ofNumbers(numbersOfBuffer(bytes, wordFormat)));
    else
        writeFile(path, bytes);
}

} // namespace reticle
