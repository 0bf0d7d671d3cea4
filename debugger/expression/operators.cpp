#include "base/error.h"
#include "debugger/expression/glsl_rules.h"
#include "interpreter/semantics/linear_algebra.h"

#include <algorithm>
#include <charconv>

namespace reticle {
namespace {

int conversionRank(const Type& scalar) {
    return (scalar.kind == Type::Kind::Float ? 1000 : 0) + 2 * static_cast<int>(scalar.bits) +
           (scalar.kind == Type::Kind::Unsigned ? 1 : 0);
}

template <class Number, class... Format>
std::pair<Number, std::string_view> parseDigits(const std::string& whole, std::string_view digits,
                                                Format... format) {
    Number number{};
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number, format...);
    if (error != std::errc())
        fail("syntax-error", "'{}' is {}", whole,
             error == std::errc::result_out_of_range ? "out of range" : "not a number");
    return {number, digits.substr(end - digits.data())};
}

Rvalue floatLiteral(Builder& builder, const std::string& text) {
    const auto [number, suffix] = parseDigits<double>(text, text);
    if (!suffix.empty() && suffix != "f" && suffix != "lf" && suffix != "hf")
        fail("syntax-error", "'{}' is not a number", text);
    const uint32_t bits = suffix == "lf" ? 64 : suffix == "hf" ? 16 : 32;
    return numberLike(fromBits(builder, numericType(Type::Kind::Float, bits), 0), number);
}

Rvalue integerLiteral(Builder& builder, const std::string& text) {
    const int base = text.starts_with("0x") ? 16 : text.starts_with('0') ? 8 : 10;
    const auto [number, suffix] =
        parseDigits<uint64_t>(text, std::string_view(text).substr(base == 16 ? 2 : 0), base);
    if (!suffix.empty() && suffix != "u" && suffix != "l" && suffix != "ul")
        fail("syntax-error", "'{}' is not a number", text);
    if (!suffix.ends_with('l') && number > UINT32_MAX)
        fail("syntax-error", "'{}' does not fit 32 bits", text);
    return fromBits(builder,
                    numericType(suffix.starts_with('u') ? Type::Kind::Unsigned : Type::Kind::Signed,
                                suffix.ends_with('l') ? 64 : 32),
                    number);
}

Rvalue equalWhole(const Rvalue& a, const Rvalue& b) {
    if (a.type->isNumeric() && a.type == b.type)
        return reduce(Opcode::And, equal(a, b));
    if (!a.type->hasParts() || toString(*a.type) != toString(*b.type))
        fail("type-error", "{} cannot be compared with {}", toString(*a.type), toString(*b.type));
    Rvalue all = fromBits(*a.builder, boolType(), 1);
    for (uint32_t index = 0; a.type->words != 0 && index < a.type->partCount(); ++index)
        all = all & equalWhole(a.part(index), b.part(index));
    return all;
}

enum class Needs { Numbers, Scalars, Integers, Bools, Anything };

struct BinaryRule {
    std::string_view symbol;
    Needs needs;
    Rvalue (*compute)(const Rvalue&, const Rvalue&);
};

const BinaryRule& binaryRule(const std::string& symbol) {
    using In = const Rvalue&;
    static const std::vector<BinaryRule> rules{
        {"+", Needs::Numbers, [](In a, In b) { return a + b; }},
        {"-", Needs::Numbers, [](In a, In b) { return a - b; }},
        {"*", Needs::Numbers, product},
        {"/", Needs::Numbers, [](In a, In b) { return a / b; }},
        {"%", Needs::Integers, modulo},
        {"&", Needs::Integers, [](In a, In b) { return a & b; }},
        {"|", Needs::Integers, [](In a, In b) { return a | b; }},
        {"^", Needs::Integers, [](In a, In b) { return a ^ b; }},
        {"<<", Needs::Integers, [](In a, In b) { return a << b; }},
        {">>", Needs::Integers, [](In a, In b) { return a >> b; }},
        {"<", Needs::Scalars, less},
        {"<=", Needs::Scalars, lessOrEqual},
        {">", Needs::Scalars, [](In a, In b) { return less(b, a); }},
        {">=", Needs::Scalars, [](In a, In b) { return lessOrEqual(b, a); }},
        {"&&", Needs::Bools, [](In a, In b) { return a & b; }},
        {"||", Needs::Bools, [](In a, In b) { return a | b; }},
        {"^^", Needs::Bools, [](In a, In b) { return a ^ b; }},
        {"==", Needs::Anything, equalWhole},
        {"!=", Needs::Anything, [](In a, In b) { return ~equalWhole(a, b); }},
    };
    return *std::ranges::find(rules, symbol, &BinaryRule::symbol);
}

void requireOperand(const std::string& symbol, Needs needs, const Rvalue& operand) {
    const Type& type = *operand.type;
    const bool isNumber = type.isNumeric() && type.scalar().kind != Type::Kind::Bool;
    const std::array fits{isNumber, isNumber && type.isScalar(), isNumber && type.scalar().isInteger(),
                          &type == &boolType(), true};
    constexpr std::array wanted{"numbers", "single numbers", "integers", "bools", ""};
    if (!fits[static_cast<size_t>(needs)])
        fail("type-error", "'{}' takes {}, not {}", symbol, wanted[static_cast<size_t>(needs)],
             toString(type));
}

} // namespace

Rvalue numberLiteral(Builder& builder, const std::string& text) {
    std::string lower = text;
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
    const bool isFloat = !lower.starts_with("0x") && lower.find_first_of(".ef") != std::string::npos;
    return isFloat ? floatLiteral(builder, lower) : integerLiteral(builder, lower);
}

Rvalue convertImplicitly(const Rvalue& value, const Type& type) {
    if (toString(*value.type) == toString(type))
        return value.as(type);
    const bool converts = type.isNumeric() && value.type->isNumeric() &&
                          &reshaped(*value.type, type.scalar()) == &type &&
                          value.scalar().kind != Type::Kind::Bool &&
                          conversionRank(value.scalar()) < conversionRank(type.scalar());
    if (!converts)
        fail("type-error", "{} is needed, not {}", toString(type), toString(*value.type));
    return convert(value, type.scalar());
}

void unifyKinds(std::span<Rvalue> values) {
    const auto isNumber = [](const Rvalue& value) {
        return value.type->isNumeric() && value.scalar().kind != Type::Kind::Bool;
    };
    const Type* highest = nullptr;
    for (const Rvalue& value : values)
        if (isNumber(value) &&
            (highest == nullptr || conversionRank(value.scalar()) > conversionRank(*highest)))
            highest = &value.scalar();
    for (Rvalue& value : values)
        if (isNumber(value))
            value = convert(value, *highest);
}

Rvalue requireBool(const Rvalue& value) {
    if (value.type != &boolType())
        fail("type-error", "a condition must be a bool, not {}", toString(*value.type));
    return value;
}

Rvalue unaryOperator(const std::string& symbol, const Rvalue& operand) {
    requireOperand(symbol,
                   symbol == "!"   ? Needs::Bools
                   : symbol == "~" ? Needs::Integers
                                   : Needs::Numbers,
                   operand);
    return symbol == "+" ? operand : symbol == "-" ? -operand : ~operand;
}

Rvalue binaryOperator(const std::string& symbol, const Rvalue& left, const Rvalue& right) {
    const BinaryRule& rule = binaryRule(symbol);
    std::array operands{left, right};
    for (const Rvalue& operand : operands)
        requireOperand(symbol, rule.needs, operand);
    if (symbol != "<<" && symbol != ">>")
        unifyKinds(operands);
    return rule.compute(operands[0], operands[1]);
}

} // namespace reticle
