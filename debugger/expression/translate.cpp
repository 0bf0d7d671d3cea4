#include "debugger/expression/translate.h"

#include "debugger/expression/glsl_rules.h"
#include "interpreter/semantics/arithmetic.h"

#include <algorithm>
#include <utility>

namespace reticle {
namespace {

const Type& typeOfTerm(const Term& term) {
    const Place* const place = std::get_if<Place>(&term);
    return place != nullptr ? place->type() : *std::get<Rvalue>(term).type;
}

Rvalue valueOfTerm(const Term& term) {
    const Place* const place = std::get_if<Place>(&term);
    if (place != nullptr && place->type().words == 0)
        fail("type-error", "{} has no fixed size, so it must be indexed", toString(place->type()));
    return place != nullptr ? load(*place) : std::get<Rvalue>(term);
}

Term partOfTerm(const Term& term, uint32_t index) {
    if (const Place* const place = std::get_if<Place>(&term))
        return partOf(*place, index);
    return std::get<Rvalue>(term).part(index);
}

std::vector<uint32_t> swizzleComponents(const std::string& letters, const Type& type) {
    for (const std::string_view set : {"xyzw", "rgba", "stpq"}) {
        const std::string_view allowed = set.substr(0, type.components());
        if (letters.size() > 4 || letters.find_first_not_of(allowed) != std::string::npos)
            continue;
        std::vector<uint32_t> components;
        for (const char letter : letters)
            components.push_back(allowed.find(letter));
        return components;
    }
    fail("type-error", "{} has no components '{}'", toString(type), letters);
}

} // namespace

Term Translator::term(const Syntax& node) {
    switch (node.kind) {
    case Syntax::Kind::Number: return numberLiteral(builder_, node.text);
    case Syntax::Kind::Name: return name(node.text);
    case Syntax::Kind::Member: return member(node);
    case Syntax::Kind::Index: return index(node);
    case Syntax::Kind::Length: return length(node);
    case Syntax::Kind::Unary: return unaryOperator(node.text, value(node.operands[0]));
    case Syntax::Kind::Binary: {
        const Rvalue left = value(node.operands[0]);
        return binaryOperator(node.text, left, value(node.operands[1]));
    }
    case Syntax::Kind::Conditional: return conditional(node);
    default: return call(node);
    }
}

Rvalue Translator::value(const Syntax& node) {
    std::optional<Rvalue> outer = std::exchange(isInBuffer_, std::nullopt);
    Rvalue result = loaded(term(node));
    isInBuffer_ = std::move(outer);
    return result;
}

Rvalue Translator::loaded(const Term& term) {
    const Rvalue value = valueOfTerm(term);
    const std::optional<Rvalue> exists = std::exchange(isInBuffer_, std::nullopt);
    return exists ? select(*exists, value, filled(builder_, *value.type, builder_.undefined())) : value;
}

Term Translator::name(const std::string& text) {
    if (text == "true" || text == "false")
        return fromBits(builder_, boolType(), text == "true" ? 1 : 0);
    const Symbol* const symbol = findSymbol(shader_.symbols, scope_, text);
    if (symbol == nullptr && scope_.call)
        fail("unknown-name", "no variable '{}' in {}", text, shader_.symbols[scope_.call].function);
    if (symbol == nullptr)
        fail("unknown-name", "no global variable '{}'; locals are gone once the invocation has ended", text);
    symbols_.push_back(symbol);
    Location location = symbol->location;
    if (location.space == Space::Registers)
        location.space = Space::HostRegisters;
    return placeAt(builder_, location);
}

Term Translator::member(const Syntax& node) {
    Term base = term(node.operands[0]);
    if (typeOfTerm(base).kind == Type::Kind::Pointer)
        base = dereference(loaded(base));
    const Type& type = typeOfTerm(base);
    if (type.isScalar() || type.kind == Type::Kind::Vector)
        return swizzle(loaded(base), swizzleComponents(node.text, type));
    const auto found = std::ranges::find(type.members, node.text, &Member::name);
    if (found != type.members.end())
        return partOfTerm(base, found - type.members.begin());
    std::string names;
    for (const Member& other : type.members)
        names += (names.empty() ? "; it has " : ", ") + other.name;
    fail("unknown-name", "{} has no member '{}'{}", toString(type), node.text, names);
}

Term Translator::index(const Syntax& node) {
    const Term base = term(node.operands[0]);
    const Type& type = typeOfTerm(base);
    const Rvalue number = value(node.operands[1]);
    if (!type.hasParts() || type.kind == Type::Kind::Struct)
        fail("type-error", "{} cannot be indexed", toString(type));
    if (const std::optional<uint64_t> known = number.knownBits();
        known && number.type->isInteger() && type.count != 0 && *known >= type.count)
        fail("out-of-bounds", "{} has no element {}", toString(type), static_cast<int32_t>(*known));
    if (const Place* const place = std::get_if<Place>(&base)) {
        const Place element = partOf(*place, number);
        if (type.kind == Type::Kind::RuntimeArray && place->location.space == Space::Storage)
            isInBuffer_ = less(convert(number, uintType()), runtimeLength(*place));
        return element;
    }
    const Place copy = newVariable(builder_, type, Variable::Role::Named);
    store(copy, std::get<Rvalue>(base));
    return load(partOf(copy, number));
}

Rvalue Translator::length(const Syntax& node) {
    const Term base = term(node.operands[0]);
    const Type& type = typeOfTerm(base);
    if (!type.hasParts() || type.kind == Type::Kind::Struct)
        fail("type-error", "{} has no length()", toString(type));
    return type.kind == Type::Kind::RuntimeArray ? runtimeLength(std::get<Place>(base)).as(intType())
                                                 : fromBits(builder_, intType(), type.count);
}

const Type* Translator::typeNamed(const std::string& text) const {
    const auto declared = std::ranges::find(*shader_.types, text, &Type::name);
    return declared != shader_.types->end() ? &*declared : numericTypeNamed(text);
}

Rvalue Translator::call(const Syntax& node) {
    std::vector<Rvalue> arguments;
    for (const Syntax& operand : node.operands)
        arguments.push_back(value(operand));
    const Type* type = typeNamed(node.text);
    if (node.kind == Syntax::Kind::ArrayConstructor) {
        if (type == nullptr)
            fail("unknown-name", "no type '{}'", node.text);
        const auto count = static_cast<uint32_t>(arguments.size());
        type = &types_.emplace_back(
            Type{.kind = Type::Kind::Array, .element = type, .count = count, .words = count * type->words});
    }
    if (type != nullptr)
        return construct(*type, arguments);
    // A shader's own function hides a built-in one, whose result could differ.
    if (std::ranges::count(shader_.symbols.calls, node.text, &InlinedCall::function) != 0)
        fail("unsupported", "an expression cannot call the shader's own function '{}'; step into it instead",
             node.text);
    if (std::optional<Rvalue> result = callFunction(node.text, std::move(arguments)))
        return *result;
    fail("unknown-name", "no built-in function or type '{}'; macros with parameters are not expanded",
         node.text);
}

Rvalue Translator::conditional(const Syntax& node) {
    const Rvalue condition = requireBool(value(node.operands[0]));
    std::array choices{value(node.operands[1]), value(node.operands[2])};
    unifyKinds(choices);
    return select(condition, choices[0], convertImplicitly(choices[1], *choices[0].type));
}

} // namespace reticle
