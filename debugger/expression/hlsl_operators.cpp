#include "base/error.h"
#include "debugger/expression/glsl_rules.h"
#include "debugger/expression/hlsl_rules.h"
#include "interpreter/semantics/arithmetic.h"

namespace reticle {
namespace {

std::map<std::string, const Type*> nameHlslTypes() {
    using enum Type::Kind;
    struct Stem {
        const char* name;
        Type::Kind kind;
        uint32_t bits = 32;
    };
    constexpr Stem stems[] = {{"bool", Bool},           {"int", Signed},         {"uint", Unsigned},
                              {"dword", Unsigned},      {"float", Float},        {"double", Float, 64},
                              {"min16float", Float},    {"min16int", Signed},    {"min16uint", Unsigned},
                              {"float16_t", Float, 16}, {"int16_t", Signed, 16}, {"uint16_t", Unsigned, 16},
                              {"float32_t", Float},     {"int32_t", Signed},     {"uint32_t", Unsigned},
                              {"float64_t", Float, 64}, {"int64_t", Signed, 64}, {"uint64_t", Unsigned, 64}};
    std::map<std::string, const Type*> types;
    for (const Stem& stem : stems) {
        types[stem.name] = &numericType(stem.kind, stem.bits);
        for (uint32_t columns = 1; columns <= 4; ++columns) {
            types[fmt::format("{}{}", stem.name, columns)] = &numericType(stem.kind, stem.bits, columns);
            for (uint32_t rows = 2; rows <= 4 && columns > 1; ++rows)
                types[fmt::format("{}{}x{}", stem.name, rows, columns)] =
                    &numericType(stem.kind, stem.bits, columns, rows);
        }
    }
    return types;
}

Rvalue asNumber(const Rvalue& value) {
    return value.scalar().kind == Type::Kind::Bool ? convert(value, intType()) : value;
}

} // namespace

const Type* hlslTypeNamed(const std::string& name, bool hasHalves) {
    static const std::map<std::string, const Type*> types = nameHlslTypes();
    const auto found =
        types.find(name.starts_with("half") ? (hasHalves ? "float16_t" : "float") + name.substr(4) : name);
    return found == types.end() ? nullptr : found->second;
}

Rvalue hlslCast(const Rvalue& value, const Type& type) {
    if (value.type == &type)
        return value;
    const auto refuse = [&] {
        fail("type-error", "{} cannot become {}", toString(*value.type), toString(type));
    };
    if (!type.isNumeric() || !value.type->isNumeric())
        refuse();
    const Rvalue converted = convert(value, type.scalar());
    if (value.type->isScalar())
        return splat(converted, type);
    const bool isBetweenMatrices = value.type->kind == Type::Kind::Matrix && type.kind == Type::Kind::Matrix;
    if (isBetweenMatrices ? value.type->count < type.count || value.type->element->count < type.element->count
                          : value.components() < type.components())
        refuse();
    return construct(type, {&converted, 1});
}

Rvalue hlslTruth(const Rvalue& value) {
    return convert(value, boolType());
}

void makeAlike(std::span<Rvalue> values) {
    const Type* shape = &floatType();
    bool areBools = true;
    for (const Rvalue& value : values) {
        areBools &= value.scalar().kind == Type::Kind::Bool;
        if (shape->isScalar() || (!value.type->isScalar() && value.components() < shape->components()))
            shape = value.type;
    }
    for (Rvalue& value : values)
        value = hlslCast(areBools ? value : asNumber(value),
                         reshaped(*shape, (areBools ? value : asNumber(value)).scalar()));
    unifyKinds(values);
}

Rvalue truncatedRemainder(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Remainder, {a, b});
}

Rvalue hlslUnary(const std::string& symbol, const Rvalue& operand) {
    return symbol == "!" ? ~hlslTruth(operand) : unaryOperator(symbol, asNumber(operand));
}

Rvalue hlslBinary(const std::string& symbol, const Rvalue& left, const Rvalue& right) {
    const bool isLogical = symbol == "&&" || symbol == "||" || symbol == "^^";
    if (symbol == "<<" || symbol == ">>" || !left.type->isNumeric() || !right.type->isNumeric())
        return binaryOperator(symbol, left, right);
    std::array operands{isLogical ? hlslTruth(left) : asNumber(left),
                        isLogical ? hlslTruth(right) : asNumber(right)};
    makeAlike(operands);
    const auto component = [&](uint32_t index) {
        return symbol == "%" ? truncatedRemainder(operands[0][index], operands[1][index])
                             : binaryOperator(symbol, operands[0][index], operands[1][index]);
    };
    return generate(reshaped(*operands[0].type, *component(0).type), operands[0].components(), component);
}

Rvalue hlslConditional(const Rvalue& condition, const Rvalue& whenTrue, const Rvalue& whenFalse) {
    if (!whenTrue.type->isNumeric())
        return select(requireBool(hlslTruth(condition)), whenTrue,
                      convertImplicitly(whenFalse, *whenTrue.type));
    std::array choices{whenTrue, whenFalse};
    makeAlike(choices);
    for (Rvalue& choice : choices)
        if (!condition.type->isScalar())
            choice = hlslCast(choice, reshaped(*condition.type, choice.scalar()));
    return select(hlslTruth(condition), choices[0], choices[1]);
}

Rvalue hlslMatrixElements(const Rvalue& matrix, const std::string& names) {
    std::vector<Rvalue> elements;
    for (std::string_view rest = names; !rest.empty();) {
        // "_m" counts from 0, and "_" from 1.
        const size_t start = rest.starts_with("_m") ? 2 : 1;
        const char first = start == 2 ? '0' : '1';
        const bool isWhole = rest[0] == '_' && rest.size() >= start + 2;
        const uint32_t row = isWhole ? rest[start] - first : UINT32_MAX;
        const uint32_t column = isWhole ? rest[start + 1] - first : UINT32_MAX;
        if (row >= matrix.type->count || column >= matrix.type->element->count || elements.size() == 4)
            fail("type-error", "{} has no elements '{}'", toString(*matrix.type), names);
        elements.push_back(matrix.part(row)[column]);
        rest.remove_prefix(start + 2);
    }
    return compose(vectorType(matrix.scalar(), elements.size()), elements);
}

} // namespace reticle
