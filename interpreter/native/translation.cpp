// The control flow is that of Batch::enterBlock and Batch::leaveBlock, written out for each block. Within a
// block, each straight run of operations is one loop over the vectors that have an active lane.
#include "interpreter/native/translation.h"

#if defined(__x86_64__)
#include "interpreter/native/vector_writer.h"

#include <algorithm>
#include <set>

namespace reticle {
namespace {

// In a short run the CPU overlaps one vector's chain of dependent operations with the next one's.
constexpr uint32_t longestRun = 48;
// A guarded run keeps the rows that it overwrites on the stack, one at most for each operation.
constexpr uint32_t stackBytes = longestRun * maxLanes * 4;

class BlockWriter : NativeAssembler {
public:
    BlockWriter(const NativePlan& source, uint32_t lanes)
        : NativeAssembler(source, lanes), program_(source.program), starts_(program_.blocks.size() + 1),
          rounds_(program_.blocks.size()), entries_(program_.ops.size() + program_.blocks.size()) {}

    std::unique_ptr<MachineCode> run() {
        writeEnterAndLeave();
        writeSwitchLanes();
        for (; index_ < program_.blocks.size(); ++index_)
            writeBlock(program_.blocks[index_]);
        L(starts_.back());
        leaveAt(index_, 0);
        return std::make_unique<MachineCode>(finish(), std::move(entries_));
    }

private:
    Xbyak::Address waitingAt(uint32_t block) { return qword[waiting + size_t{block} * 8]; }
    // It takes rdx.
    Xbyak::Address passesOf(Handle<Loop> loop) {
        mov(rdx, inCursor(offsetof(BatchCursor, passes)));
        return qword[rdx + size_t{loop.index} * 8];
    }

    void writeEnterAndLeave() {
        const std::array saved{rbx, rbp, r12, r13, r14, r15};
        const auto eachField = [&](const auto& transfer) {
            mov(rdx, inCursor(offsetof(BatchCursor, lanes)));
            transfer(active, ptr[rdx + offsetof(Lanes, active)]);
            transfer(vectors, ptr[rdx + offsetof(Lanes, vectors)]);
            transfer(unassignedSteps, inCursor(offsetof(BatchCursor, unassignedSteps)));
            transfer(stepsSinceCheck, inCursor(offsetof(BatchCursor, stepsSinceCheck)));
            if (plan.logsBlocks)
                transfer(log, inCursor(offsetof(BatchCursor, log)));
        };
        for (const Xbyak::Reg64& kept : saved)
            push(kept);
        sub(rsp, stackBytes);
        mov(cursor, rdi);
        eachField([&](const Xbyak::Reg& to, const Xbyak::Address& from) { mov(to, from); });
        mov(registers, ptr[rdx + offsetof(Lanes, registers)]);
        mov(waiting, inCursor(offsetof(BatchCursor, waiting)));
        mov(vector, registers);
        xor_(firstLane, firstLane);
        jmp(rsi);

        L(leave);
        mov(inCursor(offsetof(BatchCursor, block)), rax);
        eachField([&](const Xbyak::Reg& from, const Xbyak::Address& to) { mov(to, from); });
        add(rsp, stackBytes);
        std::for_each(saved.rbegin(), saved.rend(), [&](const Xbyak::Reg64& kept) { pop(kept); });
        vzeroupper();
        ret();
    }

    // As switchLanes, to the lanes in rax.
    void writeSwitchLanes() {
        align(16);
        L(switchLanes_);
        mov(active, rax);
        vmovq(xmm0, rax);
        vpxor(xmm1, xmm1, xmm1);
        vpcmpeqb(xmm1, xmm1, xmm0);
        vpmovmskb(vectors, xmm1);
        xor_(vectors, 0xffff);
        vpbroadcastq(ymm0, xmm0);
        vmovd(xmm1, unassignedSteps);
        vpbroadcastd(ymm1, xmm1);
        xor_(unassignedSteps, unassignedSteps);
        vmovups(ymm2, constant({1, 2, 4, 8, 16, 32, 64, 128}));
        for (uint32_t index = 0; index < width / vectorLanes; ++index) {
            const Xbyak::Address flags = ptr[registers + (activeSlot * rowBytes + 32 * index)];
            const Xbyak::Address counts = ptr[registers + (stepsSlot * rowBytes + 32 * index)];
            vpand(ymm3, ymm1, flags);
            vpaddd(ymm3, ymm3, counts);
            vmovups(counts, ymm3);
            vpshufb(ymm3, ymm0, constant(index));
            vpand(ymm3, ymm3, ymm2);
            vpcmpeqd(ymm3, ymm3, ymm2);
            vmovups(flags, ymm3);
        }
        ret();
    }

    void writeBlock(const Block& block) {
        L(starts_[index_]);
        mov(rax, waitingAt(index_));
        test(rax, rax);
        jz(starts_[block.skip]);
        if (block.loop && program_.loops[block.loop.index].header == index_)
            mov(passesOf(block.loop), 0);
        L(rounds_[index_]);
        mov(waitingAt(index_), 0);
        // Nothing in such a block looks at the active lanes.
        if (block.firstOp == block.endOp && block.steps == 0 && block.exit == Exit::Jump &&
            !plan.mayLeaveExit(index_)) {
            or_(waitingAt(block.target), rax);
            return;
        }
        Xbyak::Label& switched = newLabel();
        cmp(rax, active);
        je(switched);
        call(switchLanes_);
        L(switched);
        if (block.steps != 0) {
            add(unassignedSteps, block.steps);
            add(stepsSinceCheck, block.steps);
        }
        writeOperations(block);
    }

    void writeOperations(const Block& block) {
        for (uint32_t first = block.firstOp;;) {
            uint32_t end = first;
            for (uint32_t length = 0; end < block.endOp && plan.ops[end].isNative && length < longestRun;
                 ++end)
                length += isMarker(program_.ops[end]) ? 0 : 1;
            const bool exits = end == block.endOp && !plan.leavesExit(index_);
            if (end != first || exits) {
                entries_[first + index_] = getSize();
                writeRun(first, end, exits && block.exit == Exit::Branch);
            }
            if (exits)
                return writeExit(block);
            if (end == block.endOp)
                return leaveAt(index_, end);
            if (!plan.ops[end].isNative)
                leaveAt(index_, end);
            for (first = end; first < block.endOp && !plan.ops[first].isNative;)
                ++first;
        }
    }

    // `vectorsLeft` lists them.
    void forVectorsLeft(const std::function<void()>& writeBody) {
        if (width == vectorLanes)
            return writeBody();
        Xbyak::Label& again = newLabel();
        L(again);
        tzcnt(firstLane.cvt32(), vectorsLeft);
        shl(firstLane.cvt32(), 3);
        lea(vector, ptr[registers + firstLane * 4]);
        writeBody();
        blsr(vectorsLeft, vectorsLeft);
        jnz(again);
    }

    // The slots that a run both needs and overwrites, if it is guarded.
    std::optional<std::vector<Slot>> slotsToRestore(uint32_t first, uint32_t end) const {
        if (std::none_of(plan.ops.begin() + first, plan.ops.begin() + end,
                         std::mem_fn(&PlannedOp::isGuarded)))
            return std::nullopt;
        std::set<Slot> read;
        std::set<Slot> written;
        std::vector<Slot> slots;
        for (const Op& op : std::span(program_.ops).subspan(first, end - first)) {
            read.insert(program_.operands(op).begin(), program_.operands(op).end());
            for (const Slot result : program_.results(op))
                if (written.insert(result).second && read.contains(result))
                    slots.push_back(result);
        }
        return slots;
    }

    void copyRows(const std::vector<Slot>& slots, bool toStack) {
        for (size_t index = 0; index < slots.size(); ++index) {
            const Xbyak::Address copy = ptr[rsp + firstLane * 4 + index * rowBytes];
            vmovups(ymm0, toStack ? row(slots[index]) : copy);
            vmovups(toStack ? copy : row(slots[index]), ymm0);
        }
    }

    // A suspect run is undone, and the interpreter runs it again before the observer's eyes.
    void writeRun(uint32_t first, uint32_t end, bool branches) {
        if (!branches && std::all_of(program_.ops.begin() + first, program_.ops.begin() + end, isMarker))
            return;
        const std::optional<std::vector<Slot>> restored = slotsToRestore(first, end);
        if (branches)
            xor_(taken, taken);
        mov(vectorsLeft, vectors);
        forVectorsLeft([&] {
            if (restored)
                copyRows(*restored, true);
            VectorWriter writer(*this, end);
            for (uint32_t index = first; index < end; ++index)
                writer.write(index);
            if (branches)
                writer.collectCondition(program_.blocks[index_].condition);
            if (!restored)
                return;
            writer.testSuspects();
            jnz(outOfLine([this, slots = *restored, block = index_, first] {
                blsr(vectorsLeft, vectorsLeft);
                xor_(vectorsLeft, vectors);
                forVectorsLeft([&] { copyRows(slots, false); });
                leaveAt(block, first);
            }));
        });
    }

    void writeExit(const Block& block) {
        if (plan.mayLeaveExit(index_)) {
            const Xbyak::Label& interpreter =
                outOfLine([this, at = index_, op = block.endOp] { leaveAt(at, op); });
            if (plan.endsLoop(index_)) {
                cmp(stepsSinceCheck, inCursor(offsetof(BatchCursor, checkDue)));
                jae(interpreter);
            }
            if (plan.logsBlocks) {
                cmp(log, inCursor(offsetof(BatchCursor, logEnd)));
                jae(interpreter);
            }
        }
        if (block.exit == Exit::Branch) {
            andn(rax, taken, active);
            and_(taken, active);
            or_(waitingAt(block.target), taken);
            or_(waitingAt(block.otherwise), rax);
        } else if (block.exit == Exit::Jump) {
            or_(waitingAt(block.target), active);
        }
        if (plan.logsBlocks) {
            if (block.exit != Exit::Branch)
                xor_(taken, taken);
            mov(ptr[log + offsetof(BlockPass, active)], active);
            mov(ptr[log + offsetof(BlockPass, taken)], taken);
            mov(dword[log + offsetof(BlockPass, block)], index_);
            add(log, sizeof(BlockPass));
        }
        if (!plan.endsLoop(index_))
            return;
        const uint32_t header = program_.loops[block.loop.index].header;
        mov(rax, waitingAt(header));
        test(rax, rax);
        jz(starts_[index_ + 1]);
        inc(passesOf(block.loop));
        inc(qword[cursor + offsetof(BatchCursor, allPasses)]);
        jmp(rounds_[header]);
    }

    const Program& program_;
    uint32_t index_ = 0;
    std::vector<Xbyak::Label> starts_;
    std::vector<Xbyak::Label> rounds_; // Where a back edge leads, with its lanes in rax.
    Xbyak::Label switchLanes_;
    std::vector<uint32_t> entries_;
};

} // namespace

std::unique_ptr<MachineCode> translateProgram(const NativePlan& plan, uint32_t width) {
    return BlockWriter(plan, width).run();
}

} // namespace reticle
#else
std::unique_ptr<reticle::MachineCode> reticle::translateProgram(const NativePlan& /*plan*/,
                                                                uint32_t /*width*/) {
    return nullptr;
}
#endif
