#include "debugger/expression/translate.h"

#include "debugger/expression/glsl_rules.h"
#include "debugger/expression/hlsl_rules.h"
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
    Rvalue part = std::get<Rvalue>(term).part(index);
    if (part.type->kind == Type::Kind::RuntimeArray)
        fail("type-error", "{} has no fixed size, so it is only in its buffer and not in a copy",
             toString(*part.type));
    return part;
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
    case Syntax::Kind::Number: return number(node.text);
    case Syntax::Kind::Name: return name(node.text);
    case Syntax::Kind::Member: return member(node);
    case Syntax::Kind::Index: return index(node);
    case Syntax::Kind::Length: return length(node);
    case Syntax::Kind::Method: return method(node);
    case Syntax::Kind::Cast: return cast(node);
    case Syntax::Kind::Unary:
        return (isHlsl() ? hlslUnary : unaryOperator)(node.text, value(node.operands[0]));
    case Syntax::Kind::Binary: {
        const Rvalue left = value(node.operands[0]);
        return (isHlsl() ? hlslBinary : binaryOperator)(node.text, left, value(node.operands[1]));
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

Rvalue Translator::condition(const Syntax& node) {
    const Rvalue result = value(node);
    if (!isHlsl())
        return requireBool(result);
    // HLSL compares vectors component by component, but a condition asks about the whole.
    if (node.kind == Syntax::Kind::Binary && (node.text == "==" || node.text == "!="))
        return reduce(node.text == "==" ? Opcode::And : Opcode::Or, result);
    return requireBool(hlslTruth(result));
}

bool Translator::hasHalves() const {
    const auto isHalf = [](const Type* type) {
        return type->isNumeric() && &type->scalar() == &numericType(Type::Kind::Float, 16);
    };
    return std::ranges::any_of(shader_.symbols.symbols,
                               [&](const Symbol& symbol) { return isHalf(symbol.location.type); });
}

Rvalue Translator::number(std::string text) {
    if (isHlsl() && (text.ends_with('h') || text.ends_with('H')))
        text.replace(text.size() - 1, 1, hasHalves() ? "hf" : "f");
    return numberLiteral(builder_, text);
}

Rvalue Translator::cast(const Syntax& node) {
    if (!isHlsl())
        fail("syntax-error", "GLSL has no casts; write {}(...)", node.text);
    const Type* const type = typeNamed(node.text);
    if (type == nullptr)
        fail("unknown-name", "no type '{}'", node.text);
    return hlslCast(value(node.operands[0]), *type);
}

Term Translator::method(const Syntax& node) {
    const Term object = term(node.operands[0]);
    const Type& type = typeOfTerm(object);
    if (!isHlsl())
        fail("syntax-error", "{} has no method '{}'", toString(type), node.text);
    if (type.kind == Type::Kind::RuntimeArray && node.text == "Load" && node.operands.size() == 2)
        fail("unsupported", "index the buffer instead; a ByteAddressBuffer is an array of words");
    std::vector<Rvalue> arguments{loaded(object)};
    for (size_t index = 1; index < node.operands.size(); ++index)
        arguments.push_back(value(node.operands[index]));
    return callTextureMethod(node.text, arguments);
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
    if (isHlsl() && type.kind == Type::Kind::Matrix)
        return hlslMatrixElements(loaded(base), node.text);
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
    if (isHlsl() && type.kind == Type::Kind::Image)
        return callTextureMethod("Load", std::array{loaded(base), number});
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
    if (declared != shader_.types->end())
        return &*declared;
    const Type* const own = isHlsl() ? hlslTypeNamed(text, hasHalves()) : nullptr;
    return own != nullptr ? own : numericTypeNamed(text);
}

Rvalue Translator::call(const Syntax& node) {
    std::vector<Rvalue> arguments;
    for (const Syntax& operand : node.operands)
        arguments.push_back(value(operand));
    const Type* type = typeNamed(node.text);
    if (node.kind == Syntax::Kind::ArrayConstructor) {
        if (type == nullptr)
            fail("unknown-name", "no type '{}'", node.text);
        requireHoldable(*type);
        const auto count = static_cast<uint32_t>(arguments.size());
        type = &types_.emplace_back(
            Type{.kind = Type::Kind::Array, .element = type, .count = count, .words = count * type->words});
    }
    // One number fills an HLSL matrix, and only the diagonal of a GLSL one.
    if (type != nullptr && isHlsl() && type->isNumeric() && arguments.size() == 1)
        return hlslCast(arguments[0], *type);
    if (type != nullptr)
        return construct(*type, arguments);
    // A shader's own function hides a built-in one, whose result could differ.
    if (std::ranges::count(shader_.symbols.calls, node.text, &InlinedCall::function) != 0)
        fail("unsupported", "an expression cannot call the shader's own function '{}'; step into it instead",
             node.text);
    if (std::optional<Rvalue> result =
            (isHlsl() ? callHlslFunction : callFunction)(node.text, std::move(arguments)))
        return *result;
    fail("unknown-name", "no built-in function or type '{}'; macros with parameters are not expanded",
         node.text);
}

Rvalue Translator::conditional(const Syntax& node) {
    const Rvalue chooser = value(node.operands[0]);
    std::array choices{value(node.operands[1]), value(node.operands[2])};
    if (isHlsl())
        return hlslConditional(chooser, choices[0], choices[1]);
    unifyKinds(choices);
    return select(requireBool(chooser), choices[0], convertImplicitly(choices[1], *choices[0].type));
}

} // namespace reticle
