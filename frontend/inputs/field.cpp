#include "frontend/inputs/field.h"

#include "base/error.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace reticle {
namespace {

struct ScalarSlot {
    Scalar scalar;
    bool isBool = false;
};

void addSlots(const Field& field, uint64_t base, std::vector<ScalarSlot>& slots) {
    base += field.offset;
    if (field.kind == Field::Kind::Numbers)
        for (uint32_t column = 0; column < field.columns; column++)
            for (uint32_t row = 0; row < field.rows; row++)
                slots.push_back({field.scalar.at(base + column * field.columnStride + row * field.rowStride),
                                 field.scalar.kind == ScalarType::Kind::Bool});
    for (uint64_t i = 0; i < (field.kind == Field::Kind::Array ? field.length : 1); i++)
        for (const Field& member : field.members)
            addSlots(member, base + i * field.arrayStride, slots);
}

// As a float, since nested arrays could overflow an integer.
double partCount(const Field& field) {
    double count = field.kind == Field::Kind::Numbers ? field.rows * field.columns : 0;
    for (const Field& member : field.members)
        count += partCount(member) * (field.kind == Field::Kind::Array ? field.length : 1);
    return std::max(count, 1.0);
}

void checkPartCount(const Field& field) {
    constexpr double mostNumbers = 1 << 22;
    if (partCount(field) > mostNumbers)
        fail("too-large", "'{}' has more than {} numbers, which is the limit for uniforms",
             field.name.empty() ? field.type : field.name, mostNumbers);
}

std::vector<ScalarSlot> slotsOf(const Field& field) {
    checkPartCount(field);
    std::vector<ScalarSlot> slots;
    addSlots(field, 0, slots);
    return slots;
}

// From "12]".
std::optional<uint32_t> indexIn(std::string_view text) {
    uint32_t index = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    return error == std::errc() && text.substr(end - text.data()) == "]" ? std::optional(index)
                                                                         : std::nullopt;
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

bool fits(Number value, const ScalarSlot& slot, bool hexadecimal) {
    const Scalar& scalar = slot.scalar;
    if (scalar.kind == Scalar::Kind::Float)
        return scalar.bytes == 8 || !std::isfinite(value) || std::isfinite(static_cast<float>(value));
    const Number span = slot.isBool ? 2 : std::exp2(Number{8} * scalar.bytes);
    const Number least = scalar.kind == Scalar::Kind::Signed ? -span / 2 : 0;
    return value == std::trunc(value) && value >= least && value < (hexadecimal ? span : least + span);
}

std::optional<Number> parseFor(std::string_view word, const ScalarSlot& slot) {
    const bool isFloat = slot.scalar.kind == Scalar::Kind::Float;
    // A bool in a block is a uint in the module.
    if (!isFloat && (word == "true" || word == "false"))
        return word == "true" ? 1 : 0;
    std::optional<Number> value = parseNumber(word);
    if (!value && word.ends_with(isFloat ? 'f' : 'u'))
        value = parseNumber(word.substr(0, word.size() - 1));
    return value && fits(*value, slot, word.starts_with("0x")) ? value : std::nullopt;
}

} // namespace

Scalar ScalarType::at(uint64_t offset) const {
    return {kind == Kind::Float ? Scalar::Kind::Float
            : kind == Kind::Int ? Scalar::Kind::Signed
                                : Scalar::Kind::Unsigned,
            bytes, offset};
}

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
        else if (const auto index = indexIn(step))
            field = elementOf(*field, *index);
        else
            return std::nullopt;
        path.remove_prefix(end);
    }
    return field;
}

std::optional<Scalar> soleScalarOf(const Field& field) {
    if (field.members.empty())
        return field.scalar.at(0);
    const std::optional<Scalar> first = soleScalarOf(field.members[0]);
    const auto agrees = [&](const Field& member) { return soleScalarOf(member) == first; };
    return std::all_of(field.members.begin() + 1, field.members.end(), agrees) ? first : std::nullopt;
}

std::vector<Field> leavesOf(const Field& block) {
    checkPartCount(block);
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
        fail("bad-input", "'{}' has the type {} and takes {} number{}, not the {} in '{}'", field.name,
             field.type, slots.size(), slots.size() == 1 ? "" : "s", words.size(), text);
    for (size_t i = 0; i < words.size(); i++) {
        const std::optional<Number> value = parseFor(words[i], slots[i]);
        if (!value)
            fail("bad-input", "'{}' has the type {} and cannot take '{}'", field.name, field.type, words[i]);
        storeScalar(slots[i].scalar, *value, block.data());
    }
}

void writeField(const Field& field, std::span<const double> numbers, std::span<std::byte> block) {
    const std::vector<ScalarSlot> slots = slotsOf(field);
    for (size_t i = 0; i < std::min(slots.size(), numbers.size()); i++)
        storeScalar(slots[i].scalar, numbers[i], block.data());
}

std::string spellField(const Field& field, std::span<const std::byte> block) {
    std::string text;
    for (const ScalarSlot& slot : slotsOf(field)) {
        const Number value = loadScalar(slot.scalar, block.data());
        text += text.empty() ? "" : ",";
        text += !slot.isBool ? spellScalar(slot.scalar, value) : value != 0 ? "true" : "false";
    }
    return text;
}

} // namespace reticle
