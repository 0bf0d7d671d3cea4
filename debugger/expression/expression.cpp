#include "debugger/expression/expression.h"

#include "debugger/expression/translate.h"
#include "interpreter/code/passes.h"

#include <algorithm>

namespace reticle {
namespace {

Syntax parseInScope(const std::string& text, const Symbols& symbols, const Scope& scope) {
    return parseExpression(text, [&](const std::string& name) {
        const auto macro = symbols.macros.find(name);
        return macro == symbols.macros.end() || findSymbol(symbols, scope, name) != nullptr ? nullptr
                                                                                            : &macro->second;
    });
}

Term translated(Translator& translator, const Syntax& syntax, Expression::Use use, Spelling spelling) {
    try {
        return use == Expression::Use::AsCondition ? translator.condition(syntax) : translator.term(syntax);
    } catch (const Error& error) {
        throw Error(error.code(), respelled(error.what(), spelling));
    }
}

Location firstScalarOf(Location location) {
    while (location.type->hasParts() && location.type->partCount() != 0)
        location = location.part(0);
    return location;
}

} // namespace

Expression::Expression(std::string text, const Timeline& timeline, const Scope& scope, Use use)
    : text_(std::move(text)) {
    const Program& shader = timeline.program();
    const Syntax syntax = parseInScope(text_, shader.symbols, scope);
    Builder builder;
    Translator translator(shader, scope, builder, types_);
    const Term term = translated(translator, syntax, use, spellingOf(shader.symbols));
    const Place* const place = std::get_if<Place>(&term);
    const Rvalue computed =
        place != nullptr ? Rvalue{&builder, &vectorType(uintType(), 2), {place->descriptor, place->offset}}
                         : std::get<Rvalue>(term);
    const Place holder = newVariable(builder, *computed.type, Variable::Role::Result);
    store(holder, computed);

    Code code = builder.finish();
    const bool takesDerivatives =
        std::ranges::any_of(code.blocks.front().instructions, [](const Instruction& instruction) {
            return instruction.operation.opcode == Opcode::Derivative;
        });
    if (takesDerivatives && shader.interface.stage != spv::ExecutionModelFragment)
        fail("unsupported", "only a fragment shader has derivatives; sample a texture with textureLod");
    const Slot slot = assemble(std::move(code), program_)[holder.location.offset / 4];
    result_ =
        place != nullptr ? place->location : Location{.type = computed.type, .offset = uint64_t{slot} * 4};
    address_ = place != nullptr ? std::optional(slot) : std::nullopt;
    for (const Symbol* const symbol : translator.symbols()) {
        const Symbol* const parameter = parameterFor(shader.symbols, *symbol);
        declarations_.push_back((parameter != nullptr ? parameter : symbol)->declaration);
        followsValues_ |= symbol->followsValues;
    }
    batch_.emplace(program_, *timeline.launch().bindings, timeline.batch().width());
    definedness_.emplace(program_);
}

LaneView Expression::run(Timeline& timeline) {
    // The rest of the quad runs too, as far as it is at the same place, for derivatives.
    const LaneMask quad = LaneMask{0xf} << (timeline.lane() & ~3U);
    const LaneMask beside = timeline.now().hasLocals ? timeline.batch().active() : quad;
    batch_->startBeside(timeline.batch(), (beside & quad) | laneBit(timeline.lane()));
    auto observer = [&](const Op& op, const Lanes& lanes) {
        definedness_->observe(op, lanes, timeline.sharedState(), &timeline.definedness());
        return false;
    };
    batch_->run(observer, timeline.sharedMemory(), {});
    return {&*batch_, &*definedness_, timeline.lane()};
}

Value Expression::evaluate(Timeline& timeline, size_t limit) {
    const LaneView own = run(timeline);
    ValueSource source = pickedSource(timeline);
    Location location = result_;
    if (!address_) {
        source.registers = own;
        return readValue(source, location, text_, {limit, followsValues_});
    }

    const StoredWord first = own(*address_);
    const StoredWord second = own(*address_ + 1);
    if (first.state == ConstantSlot::State::Undefined || second.state == ConstantSlot::State::Undefined)
        fail("uninitialized", "an index in '{}' has no value yet", text_);
    const bool isAddress = location.space == Space::Address;
    location.descriptor += isAddress ? 0 : first.bits;
    location.offset += isAddress ? first.bits | uint64_t{second.bits} << 32 : second.bits;
    const Location start = firstScalarOf(location);
    const bool isInMemory = isAddress || start.space == Space::Storage || start.space == Space::Uniform;
    const bool isMissing =
        isInMemory && !start.type->hasParts() &&
        memoryAt(*source.bindings, {}, start.space, start.descriptor, start.offset, start.bytes()).empty();
    if (isMissing || (!isAddress && (first.bits == outOfBounds || second.bits == outOfBounds)))
        fail("out-of-bounds", "'{}' is out of bounds", text_);
    return readValue(source, location, text_, {limit, followsValues_});
}

std::optional<bool> Expression::holds(Timeline& timeline) {
    const StoredWord word = run(timeline)(result_.offset / 4);
    return word.state == ConstantSlot::State::Undefined ? std::nullopt : std::optional(word.bits != 0);
}

} // namespace reticle
