#include "debugger/writers/store_watcher.h"

#include "base/texel/half.h"
#include "debugger/writers/statement_clock.h"

#include <algorithm>
#include <cstring>

namespace reticle {
namespace {

bool storesToResource(const Operation& operation) {
    if (operation.opcode == Opcode::Atomic)
        return operation.space != Space::Shared &&
               std::bit_cast<AtomicAction>(operation.immediate).kind != AtomicAction::Kind::Load;
    return operation.opcode == Opcode::WriteTexel ||
           (operation.opcode == Opcode::StoreMemory && operation.space != Space::Shared);
}

uint64_t leftByAtomic(const Op& op, const Lanes& lanes, uint32_t lane, uint64_t old) {
    const auto action = std::bit_cast<AtomicAction>(op.operation.immediate);
    const size_t words = (op.operation.bytes + 3) / 4;
    const auto fromEnd = [&](size_t numbers) {
        const size_t at = lanes.program->operands(op).size() - numbers * words;
        return lanes.operand(op, at)[lane] |
               (words == 2 ? uint64_t{lanes.operand(op, at + 1)[lane]} << 32 : 0);
    };
    const uint64_t value = fromEnd(2);
    if (action.kind != AtomicAction::Kind::Combine)
        return action.kind == AtomicAction::Kind::Exchange || old == fromEnd(1) ? value : old;
    const bool isHalf = op.operation.bytes == 2;
    const auto low = [&](uint64_t bits) {
        return isHalf ? std::bit_cast<uint32_t>(halfToFloat(bits)) : static_cast<uint32_t>(bits);
    };
    const std::array<uint32_t, 4> operands =
        words == 2 ? std::bit_cast<std::array<uint32_t, 4>>(std::array{old, value})
                   : std::array<uint32_t, 4>{low(old), low(value)};
    std::array<uint32_t, 2> result{};
    computeScalar({.opcode = action.combine, .domain = op.operation.domain}, operands.data(), result.data());
    return isHalf ? floatToHalf(std::bit_cast<float>(result[0])) : std::bit_cast<uint64_t>(result);
}

// `bytes` holds what was there before.
void applyStore(const Op& op, const Lanes& lanes, uint32_t lane, Bytes& bytes) {
    if (op.operation.opcode == Opcode::WriteTexel) {
        Texel texel{};
        for (size_t channel = 0; channel < texel.size(); ++channel)
            texel[channel] = lanes.operand(op, texelOperands + channel)[lane];
        encodeTexel(*lanes.bindings->descriptors[lanes.operand(op, 0)[lane]].texture.format, texel,
                    bytes.data());
        return;
    }
    uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), bytes.size());
    bits = op.operation.opcode == Opcode::Atomic ? leftByAtomic(op, lanes, lane, bits)
                                                 : lanes.operand(op, 2)[lane];
    std::memcpy(bytes.data(), &bits, bytes.size());
}

} // namespace

class StoreWatcher::StoreRunner : public GroupRunner {
public:
    StoreRunner(StoreWatcher& owner, const WatchedStage& stage) : owner_(owner), program_(stage.program) {
        const BoundResources bound(owner.frame_, *owner.inputs_, program_->interface, stage.bindings);
        for (const StoredElement& element : owner.elements_)
            targets_.push_back(bound.bytesOf(element));
    }

    RunStatus run(Group& group, const RunLimits& limits) override {
        run_ = ++owner_.runs_;
        hasBegun_ = false;
        if (clocks_.empty())
            clocks_.assign(group.batches().size(), StatementClock(program_->symbols));
        for (StatementClock& clock : clocks_)
            clock.restart();
        const auto observerFor = [this](size_t batch) {
            report();
            return [this, batch](const Op& op, const Lanes& lanes) {
                if (op.operation.opcode == Opcode::Stop)
                    arrive(op, lanes, clocks_[batch]);
                else if (storesToResource(op.operation))
                    store(op, lanes, clocks_[batch]);
                return false;
            };
        };
        const RunStatus status = group.resume(observerFor, limits);
        report();
        return status;
    }

private:
    // What one operation leaves in memory, in one lane.
    struct StorePatch {
        size_t element = 0;
        uint32_t lane = 0;
        const std::byte* at = nullptr;
        Bytes bytes;
    };

    std::array<uint32_t, 3> identityOf(const Lanes& lanes, uint32_t lane) const {
        const auto [x, y, z] = program_->origins.identity;
        return {lanes.row(x)[lane], lanes.row(y)[lane], lanes.row(z)[lane]};
    }
    uint32_t originOf(const Op& op) const {
        return program_->origins.ofOp[&op - program_->ops.data()].origin;
    }

    void arrive(const Op& op, const Lanes& lanes, StatementClock& clock) {
        report();
        clock.arrive(op.operation.immediate, lanes.active);
        if (!std::exchange(hasBegun_, true) && program_->interface.stage == spv::ExecutionModelFragment)
            forEachLane(lanes.writers(), [&](uint32_t lane) {
                const std::array<uint32_t, 3> pixel = identityOf(lanes, lane);
                earlierFragments_[lane] = owner_.countFragment(pixel[0], pixel[1]);
            });
    }

    // An instruction takes one operation for each word that it stores.
    void store(const Op& op, const Lanes& lanes, const StatementClock& clock) {
        if (!patches_.empty() && (&op <= lastOp_ || originOf(op) != originOf(*lastOp_)))
            report();
        lastOp_ = &op;
        forEachLane(lanes.writers(), [&](uint32_t lane) {
            const std::span<const std::byte> bytes = bytesReachedBy(op, lanes, lane);
            const auto start = reinterpret_cast<uintptr_t>(bytes.data());
            for (size_t element = 0; element < targets_.size() && !bytes.empty(); ++element) {
                const auto target = reinterpret_cast<uintptr_t>(targets_[element]);
                if (target != 0 && start < target + owner_.elements_[element].size &&
                    target < start + bytes.size())
                    patch(op, lanes, clock, {element, lane, bytes.data(), {bytes.begin(), bytes.end()}});
            }
        });
    }

    void patch(const Op& op, const Lanes& lanes, const StatementClock& clock, StorePatch added) {
        for (const StorePatch& earlier : patches_)
            if (earlier.at == added.at && earlier.element == added.element)
                added.bytes = earlier.bytes;
        applyStore(op, lanes, added.lane, added.bytes);
        const std::byte* const target = targets_[added.element];
        before_.try_emplace(added.element, target, target + owner_.elements_[added.element].size);

        const Symbols& symbols = program_->symbols;
        const Origin& origin = program_->origins.all[originOf(op)];
        const StatementVisit statement = clock.statementOf(origin.call, added.lane);
        const SourceLine place = statement.site ? symbols.stops[statement.site.index].place : origin.place;
        writers_[added.lane] = {program_->interface.stage,
                                identityOf(lanes, added.lane),
                                earlierFragments_[added.lane],
                                statement.step,
                                symbols.files[place.file],
                                place.line,
                                op.operation.opcode == Opcode::Atomic};
        patches_.push_back(std::move(added));
    }

    void report() {
        if (patches_.empty())
            return;
        const auto writerOf = [](const StorePatch& each) { return std::pair(each.element, each.lane); };
        std::ranges::stable_sort(patches_, {}, writerOf);
        for (size_t index = 0; index < patches_.size(); ++index) {
            const StorePatch& each = patches_[index];
            Bytes& bytes = before_.at(each.element);
            for (size_t byte = 0; byte < each.bytes.size(); ++byte)
                if (const size_t at = each.at + byte - targets_[each.element]; at < bytes.size())
                    bytes[at] = each.bytes[byte];
            if (index + 1 == patches_.size() || writerOf(patches_[index + 1]) != writerOf(each)) {
                writers_[each.lane].after = bytes;
                owner_.add(each.element, run_, writers_[each.lane]);
            }
        }
        patches_.clear();
        before_.clear();
    }

    StoreWatcher& owner_;
    std::shared_ptr<const Program> program_;
    std::vector<const std::byte*> targets_;
    std::vector<StatementClock> clocks_; // By batch.
    uint64_t run_ = 0;
    bool hasBegun_ = false;
    std::array<uint32_t, maxLanes> earlierFragments_{};

    // Of the instruction that is running.
    const Op* lastOp_ = nullptr;
    std::vector<StorePatch> patches_;
    std::map<size_t, Bytes> before_;
    std::array<ShaderStore, maxLanes> writers_;
};

StoreWatcher::StoreWatcher(const Frame& frame, std::vector<StoredElement> elements, size_t kept, bool mayRace)
    : frame_(frame), elements_(std::move(elements)), kept_(kept), mayRace_(mayRace),
      stores_(elements_.size()), runOfElement_(elements_.size()) {
    for (const Command& command : frame.commands) {
        if (const std::optional<ShaderWork> work = shaderWorkOf(command.action))
            inputs_ = &work->inputs;
        if (const auto* pass = std::get_if<BeginPass>(&command.action)) {
            width_ = pass->area.offset.x + pass->area.extent.width;
            fragmentsAt_ =
                std::vector<std::atomic<uint32_t>>(width_ * (pass->area.offset.y + pass->area.extent.height));
        }
    }
}

std::shared_ptr<GroupRunner> StoreWatcher::watch(const WatchedStage& stage) {
    return stage.program->interface.writesMemory ? std::make_shared<StoreRunner>(*this, stage) : nullptr;
}

uint32_t StoreWatcher::countFragment(uint32_t x, uint32_t y) {
    const size_t index = y * width_ + x;
    return index < fragmentsAt_.size() ? fragmentsAt_[index]++ : 0;
}

void StoreWatcher::add(size_t element, uint64_t run, ShaderStore store) {
    const std::scoped_lock lock(mutex_);
    ElementStores& stores = stores_[element];
    if (std::exchange(runOfElement_[element], run) != run && stores.total != 0 && mayRace_)
        fail("contended", "several groups write the element");
    ++stores.total;
    if (stores.first.size() < kept_)
        stores.first.push_back(store);
    stores.last = std::move(store);
}

} // namespace reticle
