#include "debugger/expression/expression.h"

#include "debugger/expression/compile.h"

namespace reticle {
namespace {

Location firstScalarOf(Location location) {
    while (location.type->hasParts() && location.type->partCount() != 0)
        location = location.part(0);
    return location;
}

} // namespace

Expression::Expression(std::string text, const Timeline& timeline, const Scope& scope, Use use)
    : text_(std::move(text)) {
    const Program& shader = timeline.program();
    const ExpressionResult compiled = compileExpression(
        text_, shader, scope, use == Use::AsCondition ? ResultForm::Condition : ResultForm::ValueOrPlace,
        types_, program_);
    result_ = compiled.location;
    address_ = compiled.address;
    for (const Symbol* const symbol : compiled.symbols) {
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
