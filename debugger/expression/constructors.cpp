#include "base/error.h"
#include "debugger/expression/glsl_rules.h"
#include "interpreter/semantics/arithmetic.h"

namespace reticle {
namespace {

std::map<std::string, const Type*> nameNumericTypes() {
    using enum Type::Kind;
    std::map<std::string, const Type*> types;
    for (const Type::Kind kind : {Bool, Signed, Unsigned, Float})
        for (const uint32_t bits : {32, 64, 16, 8})
            for (uint32_t rows = 1; rows <= 4 && (kind != Float || bits != 8); ++rows)
                for (uint32_t columns = 1; columns <= (kind == Float && rows > 1 ? 4 : 1); ++columns) {
                    const Type& type = numericType(kind, bits, rows, columns);
                    types.emplace(toString(type), &type);
                    if (rows > 1 && rows == columns)
                        types.emplace(fmt::format("{}x{}", toString(type), rows), &type);
                }
    return types;
}

// From one number, which fills the diagonal, or from another matrix, which the identity pads.
Rvalue constructMatrix(const Type& type, const Rvalue& source) {
    const uint32_t rows = type.element->count;
    return generate(type, type.components(), [&](uint32_t index) {
        const uint32_t column = index / rows;
        const uint32_t row = index % rows;
        if (source.type->isScalar())
            return column == row ? source : numberLike(source, 0);
        const bool inSource = column < source.type->count && row < source.type->element->count;
        return inSource ? source.part(column)[row] : numberLike(source, column == row ? 1 : 0);
    });
}

Rvalue constructNumeric(const Type& type, Arguments arguments) {
    const Rvalue first = convert(arguments[0], type.scalar());
    if (arguments.size() == 1 && type.kind == Type::Kind::Matrix && first.type->kind != Type::Kind::Vector)
        return constructMatrix(type, first);
    if (arguments.size() == 1 && first.type->isScalar())
        return splat(first, type);
    std::vector<Rvalue> components;
    for (const Rvalue& argument : arguments) {
        if (components.size() == type.components())
            fail("type-error", "too many arguments for {}", toString(type));
        for (uint32_t index = 0; index < argument.components() && components.size() < type.components();
             ++index)
            components.push_back(convert(argument[index], type.scalar()));
    }
    if (components.size() < type.components())
        fail("type-error", "{} needs {} components, but has {}", toString(type), type.components(),
             components.size());
    return compose(type, components);
}

} // namespace

const Type* numericTypeNamed(const std::string& name) {
    static const std::map<std::string, const Type*> types = nameNumericTypes();
    const auto found = types.find(name);
    return found == types.end() ? nullptr : found->second;
}

Rvalue construct(const Type& type, Arguments arguments) {
    if (arguments.empty())
        fail("type-error", "{} needs arguments", toString(type));
    if (type.isNumeric())
        return constructNumeric(type, arguments);
    if (arguments.size() != type.partCount())
        fail("type-error", "{} needs {} arguments, but has {}", toString(type), type.partCount(),
             arguments.size());
    return generate(type, type.partCount(),
                    [&](uint32_t index) { return convertImplicitly(arguments[index], type.part(index)); });
}

} // namespace reticle
