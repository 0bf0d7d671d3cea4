#include "tests/fuzz/targets/modules/mutation.h"

#include "frontend/module/binary.h"

#include <spirv/unified1/spirv.hpp>

#include <array>
#include <set>

namespace reticle::fuzz {
namespace {

using InstructionWords = std::vector<uint32_t>;

class ModuleMutator {
public:
    ModuleMutator(const Bytes& bytes, Random& random)
        : header_(Bytes(bytes.begin(), bytes.end() - bytes.size() % 4)), random_(random) {
        for (const ModuleInstruction& in : allInstructionsOf(header_))
            instructions_.emplace_back(in.words.begin(), in.words.end());
    }

    template <class Chooses>
    void mutate(const Chooses& chooses, bool ofDebugInfo) {
        std::vector<size_t> chosen;
        for (size_t index = 0; index < instructions_.size(); ++index)
            if (chooses(instructions_[index]))
                chosen.push_back(index);
        if (chosen.empty())
            return;
        const size_t at = oneOf(chosen);
        const size_t otherAt = oneOf(chosen);
        InstructionWords& words = instructions_[at];
        const InstructionWords other = instructions_[otherAt];
        // A debug instruction keeps its set.
        const size_t first = ofDebugInfo && opcodeOf(words) == spv::OpExtInst ? 4 : 1;
        switch (random_() % 16) {
        case 0: instructions_.erase(instructions_.begin() + at); break;
        case 1: instructions_.insert(instructions_.begin() + at, other); break;
        case 2:
            instructions_.erase(instructions_.begin() + otherAt);
            instructions_.insert(instructions_.begin() + std::min(at, instructions_.size()), other);
            break;
        case 3: words.resize(std::max(std::min(first, words.size()), words.size() - 1)); break;
        case 4: words.push_back(other.back()); break;
        case 5:
            if (!ofDebugInfo)
                words[0] = random_() % 4 == 0   ? opcodeOf(other)
                           : random_() % 2 == 0 ? words[0] + random_() % 9 - 4
                                                : random_() % 404;
            break;
        default: changeOperand(words, random_() % 8 == 0 && first > 1 ? 2 : first);
        }
    }

    Bytes bytes() {
        std::vector<ModuleInstruction> all;
        for (InstructionWords& words : instructions_) {
            words[0] = words.size() << spv::WordCountShift | opcodeOf(words);
            all.push_back({opcodeOf(words), words});
        }
        const Blob module = moduleWith(header_, all);
        return {module.bytes().begin(), module.bytes().end()};
    }

    static uint32_t opcodeOf(const InstructionWords& words) { return words[0] & spv::OpCodeMask; }

private:
    template <class List>
    typename List::value_type oneOf(const List& list) {
        return list[random_() % list.size()];
    }

    void changeOperand(InstructionWords& words, size_t first) {
        constexpr std::array<uint32_t, 16> telling{
            0,    1,     2,       3,           4,          8,          16,         64,
            4096, 65536, 1 << 20, 999'999'999, 0x7f800000, 0x7fffffff, 0x80000000, ~0U};
        if (words.size() <= first)
            return;
        const size_t at = first + random_() % (words.size() - first);
        // What stands at the same place in a like instruction is likely to be of the right kind.
        std::vector<uint32_t> alike;
        for (const InstructionWords& other : instructions_)
            if (opcodeOf(other) == opcodeOf(words) && at < other.size())
                alike.push_back(other[at]);
        const InstructionWords any = oneOf(instructions_);
        switch (random_() % 8) {
        case 0: words[at] = oneOf(telling); break;
        case 1: words[at] += random_() % 7 - 3; break;
        case 2: words[at] = oneOf(words); break;
        case 3:
        case 4: words[at] = any[std::min<size_t>(1 + random_() % 2, any.size() - 1)]; break;
        default: words[at] = oneOf(alike);
        }
    }

    Blob header_;
    Random& random_;
    std::vector<InstructionWords> instructions_;
};

} // namespace

void mutateCode(Bytes& module, Random& random) {
    ModuleMutator mutator(module, random);
    for (uint32_t changes = 1 + random() % 2; changes > 0; --changes)
        mutator.mutate(
            [](const InstructionWords& words) { return ModuleMutator::opcodeOf(words) != spv::OpName; },
            false);
    module = mutator.bytes();
}

void mutateDebugInfo(Bytes& module, Random& random) {
    ModuleMutator mutator(module, random);
    for (uint32_t changes = 1 + random() % 3; changes > 0; --changes) {
        std::set<uint32_t> sets;
        const auto isDebugInfo = [&](const InstructionWords& words) {
            const ModuleInstruction in{ModuleMutator::opcodeOf(words), words};
            if (in.opcode == spv::OpExtInstImport && in.text(1).find("DebugInfo") != std::string::npos)
                sets.insert(in[0]);
            return (in.opcode == spv::OpExtInst && sets.contains(in[2])) || in.opcode == spv::OpLine ||
                   in.opcode == spv::OpNoLine || in.opcode == spv::OpSource || in.opcode == spv::OpName;
        };
        mutator.mutate(isDebugInfo, true);
    }
    module = mutator.bytes();
}

} // namespace reticle::fuzz
