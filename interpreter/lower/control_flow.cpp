// Inlines a function: its control flow and its phis.
#include "base/error.h"
#include "interpreter/lower/limits.h"
#include "interpreter/lower/locals.h"
#include "interpreter/lower/marking.h"
#include "interpreter/module/debug_info/debug_operands.h"
#include "interpreter/semantics/arithmetic.h"

namespace reticle {
namespace {

constexpr uint64_t workOfInlinedInstruction = 4;

class Inliner {
public:
    Inliner(Lowering& lowering, uint32_t function)
        : lowering_(lowering), builder_(lowering.builder), tracker_(lowering.tracker), locals_(lowering),
          function_(function), exit_(builder_.newLabel()) {
        std::vector<SpirvBlock>& blocks = lowering.functionBlocks[function];
        if (blocks.empty())
            blocks = orderedBlocks(lowering.module, function);
        blocks_ = blocks;
        for (const SpirvBlock& block : blocks_)
            targets_[block.label] = {&block, builder_.newLabel()};
    }

    Rvalue run(std::span<const Entity> arguments) {
        if (lowering_.calls.size() == deepestCalls)
            fail("unsupported", "calls are nested over {} deep; recursion is not allowed in a shader",
                 deepestCalls);
        builder_.spend(workOfInlinedInstruction * lowering_.module.function(function_).size());
        result_ = addUndefinedVariable(builder_, lowering_.type(lowering_.module.definition(function_).type));
        lowering_.calls.emplace_back();
        tracker_.enterFunction(function_);
        locals_.enter(function_, arguments);
        builder_.jump(target(blocks_.front().label).label);
        for (const SpirvBlock& block : blocks_)
            lowerBlock(block);
        tracker_.releaseLocals();
        if (builder_.isReached(exit_))
            builder_.begin(exit_);
        tracker_.leaveFunction(result_);
        lowering_.calls.pop_back();
        return builder_.isOpen() ? load(result_) : filled(builder_, result_.type(), builder_.undefined());
    }

private:
    struct Target {
        const SpirvBlock* block = nullptr;
        Builder::Label label;
    };

    Target& target(uint32_t label) {
        const auto found = targets_.find(label);
        if (found == targets_.end())
            fail("invalid-module", "%{} is not a block of its function", label);
        return found->second;
    }

    void lowerBlock(const SpirvBlock& block) {
        if (!merges_.empty() && merges_.back()->merge == block.label)
            merges_.pop_back();
        const Target& self = target(block.label);
        if (builder_.isReached(self.label)) {
            if (block.continueTarget != 0)
                builder_.beginLoop(self.label);
            else
                builder_.begin(self.label);
            // A call that never returns leaves the rest of its block unreachable.
            for (auto in = block.instructions.begin(); in != block.instructions.end() && builder_.isOpen();
                 ++in) {
                locals_.reach(*in);
                tracker_.reach(*in);
                lower(block, *in);
                locals_.complete(*in);
            }
            if (builder_.isOpen())
                fail("invalid-module", "block %{} does not end in a branch or a return", block.label);
        }
        if (block.merge != 0)
            merges_.push_back(&block);
        nameLoop(block);
    }

    // A loop is named by the stop that it makes in each pass: in its continue target for `for` and `do`, and
    // just after its header for `while`. An optimizer moves the test into the header.
    void nameLoop(const SpirvBlock& block) {
        if (block.continueTarget != 0 && builder_.isReached(target(block.label).label)) {
            const std::optional<SourceLine> place = loopLine(block);
            builder_.nameLoop(target(block.label).label, place.value_or(tracker_.line()));
        }
    }

    std::optional<SourceLine> loopLine(const SpirvBlock& header) {
        const auto firstLineOf = [&](const SpirvBlock& block) -> std::optional<SourceLine> {
            for (const SpirvInstruction& in : block.instructions)
                if (const SourceMark* mark = lowering_.debugInfo.markAt(in); mark && !mark->frames.empty())
                    return mark->frames.back().place;
            return std::nullopt;
        };
        if (const auto test = firstLineOf(header))
            return test;
        if (const auto increment = firstLineOf(*target(header.continueTarget).block))
            return increment;
        return &header == &blocks_.back() ? std::nullopt : firstLineOf(*(&header + 1));
    }

    void lower(const SpirvBlock& block, const SpirvInstruction& in) {
        switch (in.opcode) {
        case spv::OpVariable: locals_.declareVariable(in); break;
        case spv::OpPhi: lowering_.define(in.id, load(phiVariable(in))); break;
        case spv::OpFunctionCall: lowerCallInstruction(in); break;
        case spv::OpBranch: builder_.jump(leaveFor(block, in[0])); break;
        case spv::OpBranchConditional: {
            const Word condition = lowering_.value(in[0]).as(boolType()).words[0];
            const Builder::Label taken = leaveFor(block, in[1]);
            builder_.branch(condition, taken, leaveFor(block, in[2]));
            break;
        }
        case spv::OpSwitch: lowerSwitch(block, in); break;
        case spv::OpReturnValue:
            assignThrough(lowering_, {.place = result_, .name = "return"}, lowering_.value(in[0]));
            [[fallthrough]];
        case spv::OpReturn: builder_.jump(exit_); break;
        case spv::OpKill:
        case spv::OpTerminateInvocation: lowerKill(); break;
        case spv::OpUnreachable: builder_.end(); break;
        case spv::OpSelectionMerge:
        case spv::OpLoopMerge: break;
        default:
            if (!onlyDescribes(lowering_.module, in))
                lowerInstruction(lowering_, in);
        }
    }

    void lowerCallInstruction(const SpirvInstruction& in) {
        std::vector<Entity> arguments;
        for (size_t index = 1; index < in.size(); ++index)
            arguments.push_back(lowering_.entity(in[index]));
        lowering_.define(in.id, lowerCall(lowering_, in[0], arguments));
    }

    const Place& phiVariable(const SpirvInstruction& phi) {
        if (!phis_.contains(phi.id))
            phis_.emplace(phi.id, newVariable(builder_, lowering_.type(phi.type), Variable::Role::Named));
        return phis_.at(phi.id);
    }

    // Stores what the target's phis take from this block. Only they read it, so lanes that go elsewhere may
    // store it too.
    Builder::Label leaveFor(const SpirvBlock& from, uint32_t label) {
        const Target& to = target(label);
        for (const SpirvInstruction* phi : to.block->phis)
            for (size_t at = 0; at < phi->size(); at += 2)
                if ((*phi)[at + 1] == from.label)
                    store(phiVariable(*phi), lowering_.value((*phi)[at]));
        return to.label;
    }

    void lowerSwitch(const SpirvBlock& block, const SpirvInstruction& in) {
        const Rvalue selector = lowering_.value(in[0]);
        for (const SwitchCase& option : switchCases(lowering_.module, in)) {
            const Builder::Label otherCases = builder_.newLabel();
            const Word matches = equal(selector, fromBits(builder_, *selector.type, option.value)).words[0];
            builder_.branch(matches, leaveFor(block, option.label), otherCases);
            if (!builder_.isReached(otherCases))
                return;
            builder_.begin(otherCases);
        }
        builder_.jump(leaveFor(block, in[1]));
    }

    // Derivatives after a discard are undefined, but GPUs keep the lane as a helper and shaders rely on it.
    void lowerKill() {
        builder_.emit({.opcode = Opcode::Discard}, {}, 0);
        lowering_.program.interface.discards = true;
        const SpirvBlock* const after = merges_.empty() ? nullptr : target(merges_.back()->merge).block;
        if (!lowering_.program.discardedLanesLinger || (after != nullptr && !after->phis.empty()))
            builder_.end();
        else
            builder_.jump(after != nullptr ? target(after->label).label : exit_);
    }

    Lowering& lowering_;
    Builder& builder_;
    SourceTracker& tracker_;
    Locals locals_;
    uint32_t function_;
    std::span<const SpirvBlock> blocks_;
    std::unordered_map<uint32_t, Target> targets_;
    std::vector<const SpirvBlock*> merges_; // The headers of the constructs around the current block.
    std::unordered_map<uint32_t, Place> phis_;
    Builder::Label exit_;
    Place result_;
};

} // namespace

Rvalue lowerCall(Lowering& lowering, uint32_t function, std::span<const Entity> arguments) {
    return Inliner(lowering, function).run(arguments);
}

} // namespace reticle
