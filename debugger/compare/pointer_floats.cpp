#include "debugger/compare/pointer_floats.h"

#include "replay/emulated/frame_watcher.h"

#include <mutex>

namespace reticle {
namespace {

class FloatStoreWatcher : public FrameWatcher {
public:
    void adjust(LowerOptions& options) const override { options.keepsOrigins = false; }
    std::shared_ptr<GroupRunner> watch(const WatchedStage& /*stage*/) override {
        return std::make_shared<Runner>(*this);
    }

    std::map<uint64_t, std::vector<bool>> floats;

private:
    class Runner : public GroupRunner {
    public:
        explicit Runner(FloatStoreWatcher& owner) : owner_(owner) {}

        RunStatus run(Group& group, const RunLimits& limits) override {
            const auto observer = [this](const Op& op, const Lanes& lanes) {
                const Operation& operation = op.operation;
                if (operation.space == Space::Address && operation.domain == Domain::F32 &&
                    (operation.opcode == Opcode::StoreMemory || operation.opcode == Opcode::Atomic))
                    owner_.mark(op, lanes);
                return false;
            };
            return group.resume([&](size_t) { return observer; }, limits);
        }

    private:
        FloatStoreWatcher& owner_;
    };

    void mark(const Op& op, const Lanes& lanes) {
        const uint64_t displacement = op.operation.opcode == Opcode::Atomic ? 0 : op.operation.immediate;
        const std::scoped_lock lock(mutex_);
        forEachLane(lanes.writers(), [&](uint32_t lane) {
            const uint64_t address =
                (lanes.operand(op, 0)[lane] | uint64_t{lanes.operand(op, 1)[lane]} << 32) + displacement;
            for (const AddressedBuffer& buffer : lanes.bindings->addressed) {
                if (const uint64_t word = (address - buffer.address) / 4; word < buffer.bytes.size() / 4) {
                    std::vector<bool>& words = floats[buffer.address];
                    words.resize(buffer.bytes.size() / 4);
                    words[word] = true;
                }
            }
        });
    }

    std::mutex mutex_;
};

} // namespace

std::map<uint64_t, std::vector<bool>> floatsStoredByAddress(const Frame& frame, Replayer& replayer) {
    FloatStoreWatcher watcher;
    replayer.runWatched(frame, watcher);
    return std::move(watcher.floats);
}

} // namespace reticle
