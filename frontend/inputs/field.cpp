#include "frontend/inputs/field.h"

#include "base/error.h"
#include "base/texel/half.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

namespace reticle {
namespace {

struct ScalarSlot {
    ScalarType type;
    uint64_t offset = 0;
};

void addSlots(const Field& field, uint64_t base, std::vector<ScalarSlot>& slots) {
    base += field.offset;
    if (field.kind == Field::Kind::Numbers)
        for (uint32_t column = 0; column < field.columns; column++)
            for (uint32_t row = 0; row < field.rows; row++)
                slots.push_back({field.scalar, base + column * field.columnStride + row * field.rowStride});
    for (uint64_t i = 0; i < (field.kind == Field::Kind::Array ? field.length : 1); i++)
        for (const Field& member : field.members)
            addSlots(member, base + i * field.arrayStride, slots);
}

std::vector<ScalarSlot> slotsOf(const Field& field) {
    std::vector<ScalarSlot> slots;
    addSlots(field, 0, slots);
    return slots;
}

template <class T, class... Base>
std::optional<T> parseWhole(std::string_view text, Base... base) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<Field> elementOf(const Field& whole, uint32_t index) {
    Field part = whole.kind == Field::Kind::Array ? whole.members[0] : whole;
    part.name = fmt::format("{}[{}]", whole.name, index);
    if (whole.kind == Field::Kind::Array && index < whole.length) {
        part.offset = whole.offset + uint64_t{index} * whole.arrayStride;
    } else if (whole.columns > 1 && index < whole.columns) {
        part.offset += index * whole.columnStride;
        part.columns = 1;
        part.type = "column of " + whole.type;
    } else if (whole.columns == 1 && whole.rows > 1 && index < whole.rows) {
        part.offset += index * whole.rowStride;
        part.rows = 1;
        part.type = "component of " + whole.type;
    } else {
        return std::nullopt;
    }
    return part;
}

Field placedIn(const Field& whole, Field member) {
    member.offset += whole.offset;
    member.name.insert(0, whole.name.empty() ? "" : whole.name + ".");
    return member;
}

std::optional<Field> memberOf(const Field& whole, std::string_view name) {
    for (const Field& member : whole.members)
        if (whole.kind == Field::Kind::Struct && member.name == name)
            return placedIn(whole, member);
    const size_t component =
        name.size() == 1 ? std::string_view("xyzwrgba").find(name) : std::string_view::npos;
    if (whole.kind == Field::Kind::Numbers && whole.columns == 1 && component != std::string_view::npos)
        return elementOf(whole, component % 4);
    return std::nullopt;
}

bool holdsStruct(const Field& field) {
    return field.kind == Field::Kind::Struct ||
           (field.kind == Field::Kind::Array && holdsStruct(field.members[0]));
}

void addLeaves(const Field& field, std::vector<Field>& leaves) {
    if (!holdsStruct(field))
        leaves.push_back(field);
    else if (field.kind == Field::Kind::Struct)
        for (const Field& member : field.members)
            addLeaves(placedIn(field, member), leaves);
    else
        for (uint32_t i = 0; i < field.length; i++)
            addLeaves(*elementOf(field, i), leaves);
}

std::vector<std::string_view> numbersIn(std::string_view text) {
    constexpr std::string_view separators = ", \t\n()[]{}";
    std::vector<std::string_view> words;
    for (size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
        const size_t end = std::min(text.find_first_of(separators, start), text.size());
        const bool constructor =
            text.substr(end).starts_with("(") && std::isalpha(static_cast<unsigned char>(text[start])) != 0;
        if (!constructor)
            words.push_back(text.substr(start, end - start));
        start = end;
    }
    return words;
}

uint64_t floatBits(double value, uint32_t bytes) {
    const auto single = static_cast<float>(value);
    return bytes == 8   ? std::bit_cast<uint64_t>(value)
           : bytes == 4 ? std::bit_cast<uint32_t>(single)
                        : floatToHalf(single);
}

std::optional<uint64_t> parseInteger(std::string_view word, ScalarType type) {
    const bool negative = word.starts_with('-');
    word.remove_prefix(negative ? 1 : 0);
    word.remove_suffix(word.ends_with('u') ? 1 : 0);
    if (const size_t point = word.find('.');
        point != word.npos && word.find_first_not_of('0', point + 1) == word.npos)
        word = word.substr(0, point);
    const bool hexadecimal = word.starts_with("0x") || word.starts_with("0X");
    const auto magnitude =
        hexadecimal ? parseWhole<uint64_t>(word.substr(2), 16) : parseWhole<uint64_t>(word);
    const uint64_t allBits = type.kind == ScalarType::Kind::Bool ? 1 : UINT64_MAX >> (64 - 8 * type.bytes);
    const bool isSigned = type.kind == ScalarType::Kind::Int;
    const uint64_t most = negative                   ? (isSigned ? allBits / 2 + 1 : 0)
                          : isSigned && !hexadecimal ? allBits / 2
                                                     : allBits;
    if (!magnitude || *magnitude > most)
        return std::nullopt;
    return negative ? -*magnitude : *magnitude;
}

std::optional<uint64_t> parseScalar(std::string_view word, ScalarType type) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    // A bool in a block is a uint in the module.
    if (type.kind != ScalarType::Kind::Float)
        return word == "true" ? 1 : word == "false" ? 0 : parseInteger(word, type);
    auto value = parseWhole<double>(word);
    if (!value && word.ends_with('f'))
        value = parseWhole<double>(word.substr(0, word.size() - 1));
    const bool overflows =
        value && type.bytes < 8 && std::isfinite(*value) && std::isinf(static_cast<float>(*value));
    return value && !overflows ? std::optional(floatBits(*value, type.bytes)) : std::nullopt;
}

std::string spellScalar(uint64_t bits, ScalarType type) {
    const uint32_t unused = 64 - 8 * type.bytes;
    switch (type.kind) {
    case ScalarType::Kind::Bool: return bits != 0 ? "true" : "false";
    case ScalarType::Kind::Uint: return std::to_string(bits);
    case ScalarType::Kind::Int: return std::to_string(static_cast<int64_t>(bits << unused) >> unused);
    case ScalarType::Kind::Float: break;
    }
    if (type.bytes == 8)
        return fmt::format("{}", std::bit_cast<double>(bits));
    return fmt::format("{}", type.bytes == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits))
                                             : halfToFloat(bits));
}

} // namespace

uint64_t extentOf(const Field& field, uint64_t runtimeLength) {
    if (field.kind == Field::Kind::Numbers)
        return field.offset + (field.columns - 1) * field.columnStride + (field.rows - 1) * field.rowStride +
               field.scalar.bytes;
    if (field.kind == Field::Kind::Array)
        return field.offset + (field.length != 0 ? field.length : runtimeLength) * field.arrayStride;
    uint64_t extent = 0;
    for (const Field& member : field.members)
        extent = std::max(extent, extentOf(member, runtimeLength));
    return field.offset + extent;
}

std::optional<Field> findField(const Field& block, std::string_view path) {
    std::optional<Field> field = memberOf(block, path.substr(0, path.find_first_of(".[")));
    path.remove_prefix(std::min(path.find_first_of(".["), path.size()));
    while (field && !path.empty()) {
        const size_t end = std::min(path.find_first_of(".[", 1), path.size());
        const std::string_view step = path.substr(1, end - 1);
        if (path[0] == '.')
            field = memberOf(*field, step);
        else if (const auto index = parseWhole<uint32_t>(step.substr(0, step.size() - 1));
                 index && step.ends_with(']'))
            field = elementOf(*field, *index);
        else
            return std::nullopt;
        path.remove_prefix(end);
    }
    return field;
}

std::vector<Field> leavesOf(const Field& block) {
    std::vector<Field> leaves;
    addLeaves(block, leaves);
    return leaves;
}

void writeField(const Field& field, std::string_view text, std::span<std::byte> block) {
    const std::vector<ScalarSlot> slots = slotsOf(field);
    const std::vector<std::string_view> words = numbersIn(text);
    // An array may be given only its first elements.
    const size_t unit =
        field.kind == Field::Kind::Array && field.length > 0 ? slots.size() / field.length : slots.size();
    if (words.empty() || words.size() > slots.size() || words.size() % unit != 0)
        fail("bad-input", "'{}' is a {} and takes {} number{}, not the {} in '{}'", field.name, field.type,
             slots.size(), slots.size() == 1 ? "" : "s", words.size(), text);
    for (size_t i = 0; i < words.size(); i++) {
        const std::optional<uint64_t> bits = parseScalar(words[i], slots[i].type);
        if (!bits)
            fail("bad-input", "'{}' is a {} and cannot take '{}'", field.name, field.type, words[i]);
        std::memcpy(&block[slots[i].offset], &*bits, slots[i].type.bytes);
    }
}

void writeField(const Field& field, std::span<const double> numbers, std::span<std::byte> block) {
    const std::vector<ScalarSlot> slots = slotsOf(field);
    for (size_t i = 0; i < std::min(slots.size(), numbers.size()); i++) {
        const uint64_t bits = slots[i].type.kind == ScalarType::Kind::Float
                                  ? floatBits(numbers[i], slots[i].type.bytes)
                                  : std::llrint(std::trunc(numbers[i]));
        std::memcpy(&block[slots[i].offset], &bits, slots[i].type.bytes);
    }
}

std::string spellField(const Field& field, std::span<const std::byte> block) {
    std::string text;
    for (const ScalarSlot& slot : slotsOf(field)) {
        uint64_t bits = 0;
        std::memcpy(&bits, &block[slot.offset], slot.type.bytes);
        text += (text.empty() ? "" : ",") + spellScalar(bits, slot.type);
    }
    return text;
}

} // namespace reticle
