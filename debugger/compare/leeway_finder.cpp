#include "debugger/compare/leeway_finder.h"

#include <fmt/core.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

// The first two operands of an operation on 32-bit numbers, in one lane.
struct LeewayOperands {
    const Operation& operation;
    uint32_t first = 0;
    uint32_t second = 0;

    float real() const { return std::bit_cast<float>(first); }
    bool isReal() const { return operation.domain == Domain::F32; }
};

struct Leeway {
    std::vector<Opcode> opcodes;
    bool (*applies)(const LeewayOperands&);
    const char* text; // `{}` is the first operand.
};

const std::vector<Leeway>& leeways() {
    using In = const LeewayOperands&;
    using enum Opcode;
    // Common GPUs are still within the default tolerance a few turns beyond the range that Vulkan bounds.
    constexpr float largeAngle = 32;
    static const std::vector<Leeway> all{
        {{Sin, Cos, Tan},
         [](In in) { return in.isReal() && std::abs(in.real()) > largeAngle; },
         "sin, cos or tan of a large argument, up to {:g}. Vulkan bounds their error only from -pi to pi, "
         "and a hash function magnifies it; the emulator is right over the whole range"},
        {{Pow},
         [](In in) { return in.isReal() && in.real() < 0; },
         "pow of a negative base, {:g}, is undefined"},
        {{Sqrt, Log, Log2},
         [](In in) { return in.isReal() && in.real() < 0; },
         "the root or logarithm of a negative number, {:g}, is undefined"},
        {{Asin, Acos},
         [](In in) { return in.isReal() && std::abs(in.real()) > 1; },
         "asin or acos of {:g} is undefined"},
        {{Divide, Remainder},
         [](In in) { return !in.isReal() && in.second == 0; },
         "an integer is divided by zero, which is undefined"},
        {{ShiftLeft, ShiftRight},
         [](In in) { return in.second >= 32; },
         "a shift by the width or more is undefined"},
        {{ToU32},
         [](In in) { return in.isReal() && !(in.real() > -1 && in.real() < 0x1p32F); },
         "{:g} does not fit a uint, so the conversion is undefined"},
        {{ToS32},
         [](In in) { return in.isReal() && !(in.real() >= -0x1p31F && in.real() < 0x1p31F); },
         "{:g} does not fit an int, so the conversion is undefined"},
        {{Atomic}, [](In) { return true; }, "invocations reach this atomic operation in any order"},
        {{Sample}, [](In) { return true; }, "a GPU filters textures and chooses their level with fewer bits"},
    };
    return all;
}

} // namespace

class LeewayFinder::Runner : public GroupRunner {
public:
    Runner(LeewayFinder& finder, std::shared_ptr<const Program> program)
        : finder_(finder), program_(std::move(program)), causes_(program_->ops.size(), leeways().size()),
          worst_(program_->ops.size()) {
        for (size_t index = 0; index < causes_.size(); ++index)
            if (const Operation& operation = program_->ops[index].operation;
                wordsIn(operation.domain) == 1 && isInSource(index))
                causes_[index] =
                    std::ranges::find_if(leeways(),
                                         [&](const Leeway& leeway) {
                                             return std::ranges::count(leeway.opcodes, operation.opcode) != 0;
                                         }) -
                    leeways().begin();
    }

    RunStatus run(Group& group, const RunLimits& limits) override {
        const RunStatus status = group.resume([this](size_t) { return Observer{*this}; }, limits);
        if (std::exchange(hasNews_, false))
            report();
        return status;
    }

private:
    struct Observer {
        Runner& runner;

        const CompiledProgram* compiled() const { return &runner.compiled_; }
        bool operator()(const Op& op, const Lanes& lanes) const {
            runner.observe(op, lanes);
            return false;
        }
    };

    const Origin& originOf(size_t op) const {
        return program_->origins.all[program_->origins.ofOp[op].origin];
    }

    // Bit fields and ballots are lowered to shifts too, and refract to a root, whose wild results are
    // dropped.
    bool isInSource(size_t op) const {
        const Opcode opcode = program_->ops[op].operation.opcode;
        const Origin& origin = originOf(op);
        if (opcode == Opcode::ShiftLeft || opcode == Opcode::ShiftRight)
            return origin.opcode >= spv::OpShiftRightLogical && origin.opcode <= spv::OpShiftLeftLogical;
        return origin.function != GLSLstd450Refract;
    }

    void observe(const Op& op, const Lanes& lanes) {
        const size_t index = &op - program_->ops.data();
        if (causes_[index] == leeways().size())
            return;
        const size_t last = program_->operands(op).size() - 1;
        forEachLane(lanes.writers(), [&](uint32_t lane) {
            const LeewayOperands in{op.operation, lanes.operand(op, 0)[lane],
                                    lanes.operand(op, std::min<size_t>(last, 1))[lane]};
            std::optional<float>& worst = worst_[index];
            if (leeways()[causes_[index]].applies(in) && (!worst || std::abs(in.real()) > std::abs(*worst))) {
                worst = in.real();
                hasNews_ = true;
            }
        });
    }

    void report() {
        const std::scoped_lock lock(finder_.mutex_);
        for (size_t index = 0; index < worst_.size(); ++index) {
            if (const std::optional<float> met = worst_[index]) {
                const SourceLine place = originOf(index).place;
                float& worst =
                    finder_.worst_
                        .try_emplace({causes_[index], program_->symbols.files[place.file], place.line}, *met)
                        .first->second;
                worst = std::abs(*met) > std::abs(worst) ? *met : worst;
            }
        }
    }

    LeewayFinder& finder_;
    std::shared_ptr<const Program> program_;
    std::vector<size_t> causes_; // By operation: its entry in `leeways`, or one past the last.
    std::vector<std::optional<float>> worst_;
    bool hasNews_ = false;
    CompiledProgram compiled_{[this](const Op& op) {
        return causes_[&op - program_->ops.data()] == leeways().size() ? Watch::Never : Watch::Always;
    }};
};

std::shared_ptr<GroupRunner> LeewayFinder::watch(const WatchedStage& stage) {
    return std::make_shared<Runner>(*this, stage.program);
}

std::vector<std::string> LeewayFinder::explanations() const {
    constexpr size_t most = 6;
    std::vector<std::string> lines;
    for (const auto& [site, worst] : worst_) {
        const auto& [cause, file, line] = site;
        if (lines.size() < most)
            lines.push_back(fmt::format("{}:{}: a GPU may differ here: {}", file, line,
                                        fmt::format(fmt::runtime(leeways()[cause].text), worst)));
    }
    return lines;
}

} // namespace reticle
