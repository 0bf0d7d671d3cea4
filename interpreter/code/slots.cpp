// Linear scan over the running order. Kernels write their results in inactive lanes too, which is safe
// because a lifetime covers every position at which any lane may still need the value.
#include "interpreter/code/passes.h"

#include "base/error.h"

#include <algorithm>
#include <queue>

namespace reticle {
namespace {

constexpr uint32_t forever = UINT32_MAX;
constexpr uint32_t mostSlots = 1 << 20;

// An instruction reads at an even position, and writes at the next.
struct Lifetime {
    uint32_t start = forever;
    uint32_t end = 0;
    uint32_t firstBlock = 0;

    bool isUsed() const { return start != forever; }
};

struct Tenant {
    Lifetime lifetime;
    Slot* slots = nullptr;
    uint32_t count = 1;
};

class SlotAssigner {
public:
    SlotAssigner(Code& code, const Flow& flow)
        : code_(code), flow_(flow), words_(code.words.size()), cells_(code.cellOwners.size()),
          storesAhead_(code.cellOwners.size()) {
        uint32_t position = 2;
        for (const CodeBlock& block : code.blocks) {
            blockStarts_.push_back(position);
            position += 2 * (block.instructions.size() + 1);
        }
        blockStarts_.push_back(position);
        slots_.ofWord.assign(words_.size(), SlotAssignment::unused);
        slots_.ofCell.assign(cells_.size(), SlotAssignment::unused);
        slots_.count = firstFreeSlot;
    }

    SlotAssignment run() {
        measureLifetimes();
        const std::vector<std::pair<Word, uint32_t>> aliases = aliasLoads();
        std::vector<Tenant> singles;
        std::vector<Tenant> arrays;
        collectTenants(singles, arrays);
        placeSingles(singles);
        requireFewSlots();
        placeArrays(arrays);
        for (const auto& [word, cell] : aliases)
            slots_.ofWord[word.index] = slots_.ofCell[cell];
        code_.eraseRemoved();
        return std::move(slots_);
    }

private:
    static bool isContiguous(const Variable& variable) { return variable.isIndexed || variable.isWatched(); }
    void requireFewSlots() const {
        if (slots_.count > mostSlots)
            fail("too-large", "the shader's variables take over {} MiB in each invocation", mostSlots >> 18);
    }

    uint32_t endOf(uint32_t block) const { return blockStarts_[block + 1] - 2; }

    Lifetime& lifetimeOfCell(uint32_t cell) {
        const Variable& variable = code_.ownerOf(cell);
        return cells_[isContiguous(variable) ? variable.firstCell : cell];
    }

    void touch(Lifetime& lifetime, uint32_t block, uint32_t position) {
        if (!lifetime.isUsed())
            lifetime = {.start = position, .firstBlock = block};
        lifetime.end = std::max(lifetime.end, position);
        if (const Handle<Loop> entered = flow_.loopAround(block, lifetime.firstBlock))
            lifetime.end = std::max(lifetime.end, endOf(flow_[entered].last) + 1);
        if (const Handle<Loop> left = flow_.loopAround(lifetime.firstBlock, block))
            lifetime.start = std::min(lifetime.start, blockStarts_[flow_[left].header]);
    }

    void read(Word word, uint32_t block, uint32_t position) {
        // A word with no definition so far is a constant, or comes from the prologue.
        if (!words_[word.index].isUsed())
            words_[word.index] = {.start = 0, .end = forever};
        touch(words_[word.index], block, position);
    }

    void measureLifetimes() {
        for (const Instruction& instruction : code_.prologue) {
            for (const Word operand : code_.operands(instruction))
                read(operand, 0, 0);
            for (uint32_t result = 0; result < instruction.resultCount; ++result)
                read({instruction.result.index + result}, 0, 0);
        }
        for (uint32_t block = 0; block < code_.blocks.size(); ++block) {
            uint32_t position = blockStarts_[block];
            for (const Instruction& instruction : code_.blocks[block].instructions) {
                measure(instruction, block, position);
                position += 2;
            }
            if (code_.blocks[block].exit == Exit::Branch)
                read(code_.blocks[block].condition, block, position);
        }
    }

    void measure(const Instruction& instruction, uint32_t block, uint32_t position) {
        for (const Word operand : code_.operands(instruction))
            read(operand, block, position);
        // With several results, writing one must not destroy an operand of the next. The checker looks at
        // operands and results together.
        const uint32_t written = instruction.resultCount == 1 && !code_.probes ? position + 1 : position;
        for (uint32_t result = 0; result < instruction.resultCount; ++result)
            touch(words_[instruction.result.index + result], block, written);
        const Operation& operation = instruction.operation;
        if (accessesCell(operation.opcode))
            touch(lifetimeOfCell(operation.immediate), block, position);
        if (operation.opcode == Opcode::StoreCell)
            storesAhead_[operation.immediate].push_back(position);
    }

    std::vector<std::pair<Word, uint32_t>> aliasLoads() {
        std::vector<std::pair<Word, uint32_t>> aliases;
        for (uint32_t block = 0; block < code_.blocks.size(); ++block)
            for (Instruction& instruction : code_.blocks[block].instructions) {
                const uint32_t cell = instruction.operation.immediate;
                if (instruction.operation.opcode != Opcode::LoadCell || code_.ownerOf(cell).isIndexed)
                    continue;
                Lifetime& word = words_[instruction.result.index];
                const auto nextStore = std::ranges::lower_bound(storesAhead_[cell], word.start);
                if (nextStore != storesAhead_[cell].end() && *nextStore < word.end)
                    continue;
                lifetimeOfCell(cell).end = std::max(lifetimeOfCell(cell).end, word.end);
                word = {};
                instruction.removed = true;
                aliases.emplace_back(instruction.result, cell);
            }
        return aliases;
    }

    void collectTenants(std::vector<Tenant>& singles, std::vector<Tenant>& arrays) {
        for (size_t word = 0; word < words_.size(); ++word)
            if (words_[word].isUsed())
                singles.push_back({words_[word], &slots_.ofWord[word]});
        for (uint32_t cell = 0; cell < cells_.size(); ++cell) {
            const Variable& variable = code_.ownerOf(cell);
            Lifetime lifetime = cells_[cell];
            if ((variable.role == Variable::Role::Result && cell == variable.firstCell) ||
                (variable.role == Variable::Role::Input && lifetime.isUsed()))
                lifetime = {.start = 0, .end = forever};
            if (lifetime.isUsed() && isContiguous(variable))
                arrays.push_back({lifetime, &slots_.ofCell[cell], variable.cells});
            else if (lifetime.isUsed())
                singles.push_back({lifetime, &slots_.ofCell[cell]});
        }
        for (std::vector<Tenant>* tenants : {&singles, &arrays})
            std::ranges::stable_sort(*tenants, {},
                                     [](const Tenant& tenant) { return tenant.lifetime.start; });
    }

    void placeSingles(const std::vector<Tenant>& tenants) {
        using Lease = std::pair<uint32_t, Slot>;
        std::priority_queue<Lease, std::vector<Lease>, std::greater<>> leases;
        std::vector<Slot> vacant; // The last to be freed is the likeliest to be in the cache.
        for (const Tenant& tenant : tenants) {
            for (; !leases.empty() && leases.top().first < tenant.lifetime.start; leases.pop())
                vacant.push_back(leases.top().second);
            if (vacant.empty())
                vacant.push_back(slots_.count++);
            *tenant.slots = vacant.back();
            vacant.pop_back();
            leases.emplace(tenant.lifetime.end, *tenant.slots);
        }
    }

    // Variables come and go with calls, so a stack wastes little.
    void placeArrays(const std::vector<Tenant>& tenants) {
        const Slot bottom = slots_.count;
        std::vector<const Tenant*> stack;
        for (const Tenant& tenant : tenants) {
            while (!stack.empty() && stack.back()->lifetime.end < tenant.lifetime.start)
                stack.pop_back();
            const Slot first = stack.empty() ? bottom : *stack.back()->slots + stack.back()->count;
            slots_.count = std::max(slots_.count, first + tenant.count);
            requireFewSlots();
            for (uint32_t cell = 0; cell < tenant.count; ++cell)
                tenant.slots[cell] = first + cell;
            stack.push_back(&tenant);
        }
    }

    Code& code_;
    const Flow& flow_;
    std::vector<uint32_t> blockStarts_;
    std::vector<Lifetime> words_;
    std::vector<Lifetime> cells_;
    std::vector<std::vector<uint32_t>> storesAhead_;
    SlotAssignment slots_;
};

} // namespace

SlotAssignment assignSlots(Code& code, const Flow& flow) {
    return SlotAssigner(code, flow).run();
}

} // namespace reticle
