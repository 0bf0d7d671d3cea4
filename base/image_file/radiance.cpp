#include "base/image_file/radiance.h"

#include <string_view>

namespace reticle {

bool hasAllRadianceRows(std::span<const unsigned char> file, uint32_t width, uint32_t height) {
    // The header ends with an empty line, and the size has a line after that.
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    const size_t blank = text.find("\n\n");
    size_t at = blank == std::string_view::npos ? blank : text.find('\n', blank + 2);
    if (at == std::string_view::npos)
        return false;
    ++at;
    for (uint32_t row = 0; row < height; ++row) {
        if (width < 8 || !text.substr(at).starts_with("\2\2") || at + 4 > file.size() || file[at + 2] >= 128)
            return file.size() - at >= uint64_t{4} * width * height;
        at += 4;
        // Each of four channels is a series of runs, which repeat one byte or list several.
        for (uint32_t left = 4 * width; left > 0;) {
            const uint32_t code = at < file.size() ? file[at] : 0;
            const uint32_t length = code > 128 ? code - 128 : code;
            at += code > 128 ? 2 : 1 + length;
            if (length == 0 || length > left || at > file.size())
                return false;
            left -= length;
        }
    }
    return true;
}

} // namespace reticle
