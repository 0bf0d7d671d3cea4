// Text files as editors save them. Inside Reticle all text is UTF-8 with \n line ends.
#pragma once

#include "base/blob.h"

#include <string>
#include <string_view>

namespace reticle {

struct TextStyle {
    // Latin1 stands for any file that is not Unicode. It keeps every byte, whatever the code page.
    enum class Encoding { Utf8, Utf16LittleEndian, Utf16BigEndian, Latin1 };
    Encoding encoding = Encoding::Utf8;
    bool byteOrderMark = false;
    std::string lineEnd = "\n"; // The commonest in the file.

    bool operator==(const TextStyle&) const = default;
};

struct DecodedText {
    std::string text;
    TextStyle style;
};

DecodedText decodeText(std::span<const std::byte> bytes);
// Text that Latin-1 cannot hold comes out as UTF-8, so that no character is lost.
Bytes encodeText(std::string_view text, const TextStyle& style);

DecodedText readText(const std::string& path);
void writeText(const std::string& path, std::string_view text, const TextStyle& style);

} // namespace reticle
