// A message is a row of texts, each ended by a zero byte: the version, the kind, then the fields. Unlike JSON
// that carries any path or label unchanged, UTF-8 or not.
#include "capture/protocol/messages.h"

#include "base/error.h"
#include "base/local_socket.h"

#include <charconv>

namespace reticle {
namespace {

constexpr uint32_t protocolVersion = 1;

template <class T>
concept WholeNumber = std::is_integral_v<T> || std::is_enum_v<T>;

struct FieldWriter {
    std::string message;

    void write(const std::string& text) { message.append(text, 0, text.find('\0')).push_back('\0'); }
    void write(WholeNumber auto number) { write(std::to_string(static_cast<uint64_t>(number))); }
    void write(const std::optional<uint64_t>& number) {
        write(number.has_value());
        write(number.value_or(0));
    }
    void write(const std::vector<std::string>& texts) {
        write(texts.size());
        for (const std::string& text : texts)
            write(text);
    }
};

struct FieldReader {
    std::string_view rest;

    [[noreturn]] static void refuse() {
        fail("bad-message", "the capture layer and this program come from different versions of Reticle");
    }

    void read(std::string& text) {
        const size_t end = rest.find('\0');
        if (end == std::string_view::npos)
            refuse();
        text = rest.substr(0, end);
        rest.remove_prefix(end + 1);
    }
    uint64_t number() {
        std::string text;
        read(text);
        uint64_t value = 0;
        if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc())
            refuse();
        return value;
    }
    template <WholeNumber T>
    void read(T& value) {
        value = static_cast<T>(number());
    }
    void read(std::optional<uint64_t>& value) {
        const bool isGiven = number() != 0;
        const uint64_t given = number();
        value = isGiven ? std::optional(given) : std::nullopt;
    }
    void read(std::vector<std::string>& texts) {
        for (uint64_t left = number(); left > 0; --left)
            read(texts.emplace_back());
    }
};

template <class Variant>
std::string encodeVariant(Variant& variant) {
    FieldWriter writer;
    writer.write(protocolVersion);
    writer.write(variant.index());
    const auto writeAll = [&](const auto&... fields) { (writer.write(fields), ...); };
    std::visit([&](auto& message) { std::apply(writeAll, message.fields()); }, variant);
    return writer.message;
}

template <class Variant, size_t Index = 0>
Variant emptyAlternative(uint64_t index) {
    if constexpr (Index == std::variant_size_v<Variant>)
        FieldReader::refuse();
    else
        return index == Index ? Variant(std::in_place_index<Index>)
                              : emptyAlternative<Variant, Index + 1>(index);
}

template <class Variant>
Variant decodeVariant(const std::string& text) {
    FieldReader reader{text};
    if (reader.number() != protocolVersion)
        FieldReader::refuse();
    auto variant = emptyAlternative<Variant>(reader.number());
    const auto readAll = [&](auto&... fields) { (reader.read(fields), ...); };
    std::visit([&](auto& message) { std::apply(readAll, message.fields()); }, variant);
    return variant;
}

} // namespace

std::string encodeMessage(ControlRequest request) {
    return encodeVariant(request);
}

std::string encodeMessage(ControlEvent event) {
    return encodeVariant(event);
}

ControlRequest decodeRequest(const std::string& message) {
    return decodeVariant<ControlRequest>(message);
}

ControlEvent decodeEvent(const std::string& message) {
    return decodeVariant<ControlEvent>(message);
}

std::string programSocketFolder() {
    return runtimeFolder("programs");
}

std::vector<std::string> warningsOf(const CaptureSaved& saved) {
    std::vector<std::string> warnings = saved.warnings;
    if (saved.deviceLost)
        warnings.emplace_back("the device was lost; the trace ends with the last submission before that");
    for (const std::string& feature : saved.unsupported)
        warnings.push_back("unsupported, so the replay may differ: " + feature);
    return warnings;
}

} // namespace reticle
