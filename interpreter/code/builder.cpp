#include "interpreter/code/builder.h"

#include "base/error.h"
#include "interpreter/ops/kernels.h"
#include "interpreter/probing/anomaly.h"

namespace reticle {
namespace {

constexpr uint64_t workOfInstruction = 8;

// Some languages have no way to write an infinity but as 1.0 / 0.0, which is then no fault.
std::optional<std::array<Word, 2>> constantInfinity(Code& code, const Operation& operation,
                                                    std::span<const Word> operands) {
    if (operation.opcode != Opcode::Divide || operation.domain != Domain::F32 ||
        !code[operands[0]].isKnown() || !code[operands[1]].isKnown())
        return std::nullopt;
    const std::array bits{code[operands[0]].bits, code[operands[1]].bits};
    uint32_t quotient = 0;
    computeScalar(operation, bits.data(), &quotient);
    if (classOfFloat(quotient, 32) != FloatClass::Infinite)
        return std::nullopt;
    return std::array{code.constant(quotient), Word{}};
}

} // namespace

Builder::Builder(uint64_t mostWork)
    : workLeft_(mostWork),
      undefined_(code_.add({.isConstant = true, .state = ConstantSlot::State::Undefined})),
      unset_(code_.add({.isConstant = true, .state = ConstantSlot::State::Unset})) {
    code_.blocks.emplace_back();
}

void Builder::spend(uint64_t work) {
    if (work > workLeft_)
        fail("too-large", "the code is too large: it computes or copies too many values, as whole arrays do");
    workLeft_ -= work;
}

uint32_t Builder::addVariable(uint32_t cells, Variable::Role role) {
    spend(cells);
    return code_.addVariable(cells, role);
}

std::optional<uint32_t> Builder::knownBits(Word word) const {
    return code_[word].isKnown() ? std::optional(code_[word].bits) : std::nullopt;
}

std::array<Word, 2> Builder::compute(Opcode opcode, Domain domain, std::span<const Word> operands,
                                     Rounding rounding) {
    const Operation operation{
        .opcode = opcode, .domain = domain, .immediate = static_cast<uint32_t>(rounding)};
    spend(1);
    if (const auto folded = code_.fold(operation, operands))
        return *folded;
    if (const auto infinity = code_.probes ? constantInfinity(code_, operation, operands) : std::nullopt)
        return *infinity;
    const Word first = emit(operation, operands, kernelFor(operation).results);
    return {first, Word{first.index + 1}};
}

Word Builder::emit(const Operation& operation, std::span<const Word> operands, uint32_t results) {
    if (!open_)
        fail("invalid-module", "an instruction follows the end of its block");
    if (accessesCell(operation.opcode) && operation.immediate >= code_.cellOwners.size())
        fail("type-error", "an array with no size must lie in a buffer");
    spend(workOfInstruction);
    if (operation.opcode == Opcode::LoadIndexed || operation.opcode == Opcode::StoreIndexed)
        code_.ownerOf(operation.immediate).isIndexed = true;
    Instruction& added =
        code_.blocks.back().instructions.emplace_back(code_.makeInstruction(operation, operands, results));
    added.origin.origin = code_.currentOrigin();
    return added.result;
}

void Builder::countStep() {
    ++code_.blocks.back().steps;
    if (keepsOrigins())
        code_.statements.push_back({static_cast<uint32_t>(code_.blocks.size() - 1), code_.currentOrigin()});
}

void Builder::keepAlive(uint32_t cell) {
    Variable& variable = code_.ownerOf(cell);
    if (variable.role == Variable::Role::Temporary || variable.role == Variable::Role::Named)
        variable.role = Variable::Role::Inspected;
    code_.blocks.back().instructions.push_back(
        {.operation = {.opcode = Opcode::KeepAlive, .immediate = cell}});
}

Builder::Label Builder::newLabel() {
    labels_.emplace_back();
    return {static_cast<uint32_t>(labels_.size() - 1)};
}

void Builder::begin(Label label) {
    CodeBlock& last = code_.blocks.back();
    // Straight-line code, as around most inlined calls, stays one block.
    if (last.exit == Exit::Jump && last.target == label.index && labels_[label.index].arrivals == 1) {
        last.exit = Exit::End;
        open_ = true;
        return;
    }
    beginLoop(label);
}

void Builder::beginLoop(Label label) {
    labels_[label.index].block = code_.blocks.size();
    code_.blocks.emplace_back();
    open_ = true;
}

void Builder::nameLoop(Label label, SourceLine place) {
    code_.blocks[labels_[label.index].block].loopPlace = place;
}

void Builder::close(Exit exit, Label target) {
    code_.blocks.back().exit = exit;
    code_.blocks.back().exitOrigin = code_.currentOrigin();
    code_.blocks.back().target = target.index;
    ++labels_[target.index].arrivals;
    open_ = false;
}

void Builder::jump(Label target) {
    close(Exit::Jump, target);
}

void Builder::branch(Word condition, Label target, Label otherwise) {
    if (const std::optional<uint32_t> bits = knownBits(condition)) {
        jump(*bits != 0 ? target : otherwise);
        return;
    }
    close(Exit::Branch, target);
    code_.blocks.back().condition = condition;
    code_.blocks.back().otherwise = otherwise.index;
    ++labels_[otherwise.index].arrivals;
}

void Builder::barrier() {
    const Label after = newLabel();
    close(Exit::Barrier, after);
    begin(after);
}

void Builder::end() {
    open_ = false;
}

Code Builder::finish() {
    const auto resolve = [&](uint32_t& label) {
        // No label leads to the first block, so 0 means that it was never begun.
        label = labels_[label].block;
        if (label == 0)
            fail("invalid-module", "the control flow is not structured");
    };
    for (CodeBlock& block : code_.blocks) {
        if (block.exit != Exit::End)
            resolve(block.target);
        if (block.exit == Exit::Branch)
            resolve(block.otherwise);
    }
    return std::move(code_);
}

} // namespace reticle
