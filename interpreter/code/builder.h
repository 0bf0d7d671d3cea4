// Appends instructions and blocks to Code, folding what is constant. Blocks must be begun in the order in
// which they will run (see Program).
#pragma once

#include "interpreter/code/code.h"

namespace reticle {

// How floats of one width behave.
struct FloatControls {
    bool flushesSubnormals = false;
    Rounding rounding = Rounding::ToNearest;
};

class Builder {
public:
    struct LabelInfo {
        uint32_t block = 0;
        uint32_t arrivals = 0;
    };
    using Label = Handle<LabelInfo>;

    // Work is counted in words that are made or copied, so that it bounds both time and memory.
    static constexpr uint64_t defaultMostWork = 1 << 28;
    explicit Builder(uint64_t mostWork = defaultMostWork);
    // Fails with "too-large" once there has been too much.
    void spend(uint64_t work);

    Word constant(uint32_t bits) { return code_.constant(bits); }
    Word undefined() const { return undefined_; }
    Word unset() const { return unset_; }
    std::optional<uint32_t> knownBits(Word word) const;

    // They hold for typed arithmetic from now on.
    FloatControls& floatControls(uint32_t bits) {
        return floatControls_[bits == 16 ? 0 : bits == 32 ? 1 : 2];
    }

    // An arithmetic operation. The second result is for 64-bit types.
    std::array<Word, 2> compute(Opcode opcode, Domain domain, std::span<const Word> operands,
                                Rounding rounding = Rounding::ToNearest);
    Word compute(Opcode opcode, std::initializer_list<Word> operands) {
        return compute(opcode, Domain::U32, operands)[0];
    }
    // Any other operation. Its results are consecutive words, and this gives the first.
    Word emit(const Operation& operation, std::span<const Word> operands, uint32_t results);
    Word emit(const Operation& operation, std::initializer_list<Word> operands, uint32_t results = 1) {
        return emit(operation, std::span(operands), results);
    }

    uint32_t addVariable(uint32_t cells, Variable::Role role);
    // Lets the debugger read the cell's variable anywhere up to here, even after a block's exit.
    void keepAlive(uint32_t cell);
    void countStep();
    // Of all that is added from now on. Without a first call, the program has no origins.
    void setOrigin(const Origin& origin) {
        code_.origins.emplace_back(origin).block = code_.blocks.size() - 1;
    }
    bool keepsOrigins() const { return !code_.origins.empty(); }
    // Null unless the program is for checking.
    std::shared_ptr<Probes>& probes() { return code_.probes; }

    Label newLabel();
    bool isReached(Label label) const { return labels_[label.index].arrivals != 0; }
    // Whether instructions can be added: false from a block's exit until the next begin.
    bool isOpen() const { return open_; }
    void begin(Label label);
    void beginLoop(Label label);
    void nameLoop(Label label, SourceLine place);

    void jump(Label target);
    void branch(Word condition, Label target, Label otherwise);
    void barrier();
    void end();

    Code finish();

private:
    void close(Exit exit, Label target);

    uint64_t workLeft_;
    Code code_;
    std::vector<LabelInfo> labels_;
    std::array<FloatControls, 3> floatControls_;
    Word undefined_;
    Word unset_;
    bool open_ = true;
};

} // namespace reticle
