#include "base/text.h"

#include "base/files.h"

#include <algorithm>
#include <optional>

namespace reticle {
namespace {

using Encoding = TextStyle::Encoding;
constexpr char32_t byteOrderMark = 0xfeff;

std::optional<std::u32string> fromUtf8(std::string_view bytes) {
    std::u32string characters;
    for (size_t i = 0; i < bytes.size();) {
        const auto lead = static_cast<unsigned char>(bytes[i++]);
        if (lead >= 0x80 && (lead < 0xc2 || lead > 0xf4))
            return std::nullopt;
        const int following = lead < 0x80 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
        char32_t character = following == 0 ? lead : lead & (0x3fU >> following);
        for (int n = 0; n < following; n++, i++) {
            if (i == bytes.size() || (bytes[i] & 0xc0) != 0x80)
                return std::nullopt;
            character = character << 6 | (bytes[i] & 0x3f);
        }
        constexpr char32_t least[] = {0, 0x80, 0x800, 0x10000};
        if (character < least[following] || character > 0x10ffff)
            return std::nullopt;
        characters += character;
    }
    return characters;
}

std::u32string fromLatin1(std::string_view bytes) {
    std::u32string characters;
    for (const char byte : bytes)
        characters += static_cast<unsigned char>(byte);
    return characters;
}

std::u32string fromUtf16(std::string_view bytes, bool bigEndian) {
    std::u32string characters;
    for (size_t i = 0; i + 1 < bytes.size(); i += 2) {
        const char32_t unit = static_cast<unsigned char>(bytes[i + (bigEndian ? 0 : 1)]) << 8 |
                              static_cast<unsigned char>(bytes[i + (bigEndian ? 1 : 0)]);
        if ((unit & 0xfc00) == 0xdc00 && !characters.empty() && (characters.back() >> 10) == (0xd800 >> 10))
            characters.back() = 0x10000 + ((characters.back() & 0x3ff) << 10 | (unit & 0x3ff));
        else
            characters += unit;
    }
    return characters;
}

void appendUtf8(std::string& bytes, char32_t character) {
    const int following = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
    constexpr char32_t lead[] = {0, 0xc0, 0xe0, 0xf0};
    bytes += static_cast<char>(lead[following] | character >> (6 * following));
    for (int n = following - 1; n >= 0; n--)
        bytes += static_cast<char>(0x80 | (character >> (6 * n) & 0x3f));
}

void appendUtf16(std::string& bytes, char32_t character, bool bigEndian) {
    if (character >= 0x10000) {
        appendUtf16(bytes, 0xd800 | (character - 0x10000) >> 10, bigEndian);
        character = 0xdc00 | (character & 0x3ff);
    }
    bytes += static_cast<char>(bigEndian ? character >> 8 : character);
    bytes += static_cast<char>(bigEndian ? character : character >> 8);
}

// With no byte-order mark, the zero half of a first ASCII character gives UTF-16 away.
std::optional<Encoding> utf16Order(std::string_view bytes) {
    if (bytes.size() < 2)
        return std::nullopt;
    if (bytes.starts_with("\xff\xfe") || (bytes[0] != 0 && bytes[1] == 0))
        return Encoding::Utf16LittleEndian;
    if (bytes.starts_with("\xfe\xff") || (bytes[0] == 0 && bytes[1] != 0))
        return Encoding::Utf16BigEndian;
    return std::nullopt;
}

std::u32string charactersOf(std::string_view bytes, TextStyle& style) {
    if (const auto order = utf16Order(bytes)) {
        style.encoding = *order;
        return fromUtf16(bytes, *order == Encoding::Utf16BigEndian);
    }
    if (auto characters = fromUtf8(bytes))
        return std::move(*characters);
    style.encoding = Encoding::Latin1;
    return bytes.starts_with("\xef\xbb\xbf") ? byteOrderMark + fromLatin1(bytes.substr(3))
                                             : fromLatin1(bytes);
}

} // namespace

DecodedText decodeText(std::span<const std::byte> bytes) {
    DecodedText result;
    const std::u32string characters =
        charactersOf({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, result.style);
    result.style.byteOrderMark = characters.starts_with(byteOrderMark);
    size_t feeds = 0;
    size_t returns = 0;
    size_t pairs = 0;
    for (size_t i = result.style.byteOrderMark ? 1 : 0; i < characters.size(); i++) {
        const char32_t character = characters[i];
        if (character == '\r' && characters[i + 1] == '\n') {
            pairs++;
            i++;
        } else {
            returns += character == '\r' ? 1 : 0;
            feeds += character == '\n' ? 1 : 0;
        }
        const bool loneSurrogate = (character >> 11) == (0xd800 >> 11);
        appendUtf8(result.text, character == '\r' ? U'\n' : loneSurrogate ? U'\ufffd' : character);
    }
    if (std::max(pairs, returns) > feeds)
        result.style.lineEnd = pairs >= returns ? "\r\n" : "\r";
    return result;
}

Bytes encodeText(std::string_view text, const TextStyle& style) {
    const std::u32string characters = fromUtf8(text).value_or(fromLatin1(text));
    Encoding encoding = style.encoding;
    if (encoding == Encoding::Latin1 && std::ranges::any_of(characters, [](char32_t c) { return c > 0xff; }))
        encoding = Encoding::Utf8;

    std::string bytes;
    const auto append = [&](char32_t character) {
        if (encoding == Encoding::Utf16LittleEndian || encoding == Encoding::Utf16BigEndian)
            appendUtf16(bytes, character, encoding == Encoding::Utf16BigEndian);
        else if (encoding == Encoding::Utf8 || character == byteOrderMark)
            appendUtf8(bytes, character);
        else
            bytes += static_cast<char>(character);
    };
    if (style.byteOrderMark)
        append(byteOrderMark);
    for (const char32_t character : characters) {
        if (character == '\n')
            std::ranges::for_each(style.lineEnd, append);
        else
            append(character);
    }
    const auto view = std::as_bytes(std::span(bytes));
    return {view.begin(), view.end()};
}

DecodedText readText(const std::string& path) {
    return decodeText(readFile(path));
}

void writeText(const std::string& path, std::string_view text, const TextStyle& style) {
    writeFile(path, encodeText(text, style));
}

} // namespace reticle
