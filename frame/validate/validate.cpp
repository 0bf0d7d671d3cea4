#include "frame/validate/validate.h"

#include "base/memory/room.h"
#include "frame/validate/checks.h"

namespace reticle {
namespace validation {
namespace {

// A visitor of each action in turn, which checks how they nest.
class CommandChecker {
public:
    explicit CommandChecker(const Frame& frame) : frame_(frame) {}

    void operator()(const BeginPass& pass) {
        expect(pass_ == nullptr, "a pass begins inside another");
        check(frame_, pass);
        pass_ = &pass;
    }
    void operator()(const EndPass&) {
        expect(pass_ != nullptr, "a pass ends that never began");
        pass_ = nullptr;
    }
    void operator()(const BeginGroup&) { expectAtMost(++openGroups_, limits::openGroups, "groups open"); }
    void operator()(const EndGroup&) { expect(openGroups_-- > 0, "a group ends that never began"); }
    void operator()(const Submit&) { expect(pass_ == nullptr, "a submission begins inside a pass"); }
    void operator()(const BeginCommandBuffer&) {}
    void operator()(const Barrier& barrier) {
        for (const ResourceId resource : barrier.resources)
            expect(resource.index < frame_.resources.size(), "it names a resource that does not exist");
    }
    void operator()(const Draw& draw) { checkInPass(frame_, pass(), draw, checked_); }
    void operator()(const Dispatch& dispatch) {
        expect(pass_ == nullptr, "it cannot lie inside a pass");
        check(frame_, dispatch, checked_);
    }
    void operator()(const ClearAttachment& clear) { checkInPass(frame_, pass(), clear); }

    template <class OutsidePass>
    void operator()(const OutsidePass& action) {
        expect(pass_ == nullptr, "it cannot lie inside a pass");
        check(frame_, action);
    }

    bool isInPass() const { return pass_ != nullptr; }

private:
    const BeginPass& pass() const {
        expect(pass_ != nullptr, "it must lie inside a pass");
        return *pass_;
    }

    const Frame& frame_;
    const BeginPass* pass_ = nullptr;
    int64_t openGroups_ = 0;
    CheckedArrays checked_;
};

constexpr size_t longestQuoted = 200;

template <class Item, class Check>
void checkEach(const char* kind, const std::vector<Item>& items, const Check& checkOne) {
    if (items.size() > limits::items)
        fail("too-large", "the frame has {} {}s; the most is {}", items.size(), kind, limits::items);
    for (size_t i = 0; i < items.size(); ++i) {
        try {
            checkName(items[i].label);
            checkOne(items[i]);
        } catch (const Error& error) {
            const std::string label =
                items[i].label.empty() ? "" : fmt::format(" '{}'", items[i].label.substr(0, longestQuoted));
            throw Error(error.code(), fmt::format("{} {}{}: {}", kind, i, label, error.what()));
        }
    }
}

void checkShader(const Shader& shader) {
    expect(!shader.spirv.empty() && shader.spirv.size() % 4 == 0,
           "its SPIR-V is not a whole number of words");
    expectAtMost(shader.spirv.size(), limits::moduleBytes, "bytes of SPIR-V");
    for (const SourceFile& file : shader.sources)
        checkName(file.name);
}

// Contents that are shared or missing count too, since a replay gives each resource its own bytes.
void checkTotals(const Frame& frame) {
    uint64_t resources = 0;
    for (const Resource& resource : frame.resources)
        resources += resource.size;
    if (resources > limits::frameBytes)
        fail("too-large", "the frame's resources take {}; the most is {}", spelledBytes(resources),
             spelledBytes(limits::frameBytes));
    uint64_t modules = 0;
    for (const Shader& shader : frame.shaders)
        modules += shader.spirv.size();
    if (modules > limits::allModuleBytes)
        fail("too-large", "the frame's shaders take {}; the most is {}", spelledBytes(modules),
             spelledBytes(limits::allModuleBytes));
}

} // namespace
} // namespace validation

void validateFrame(const Frame& frame) {
    using namespace validation;
    checkEach("resource", frame.resources, checkResource);
    checkEach("shader", frame.shaders, checkShader);
    checkTotals(frame);
    checkEach("pipeline", frame.pipelines, [&](const Pipeline& pipeline) { checkPipeline(frame, pipeline); });
    CommandChecker checker(frame);
    checkEach("command", frame.commands,
              [&](const Command& command) { std::visit(checker, command.action); });
    expect(!checker.isInPass(), "the last pass never ends");
    const uint32_t subgroupSize = frame.device.subgroupSize;
    expect(subgroupSize <= 128 && (subgroupSize & (subgroupSize - 1)) == 0,
           "the subgroup size is not a power of two up to 128");
}

} // namespace reticle
