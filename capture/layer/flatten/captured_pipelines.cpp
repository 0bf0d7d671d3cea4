#include "capture/layer/flatten/captured_pipelines.h"

#include "frame/validate/checks.h"

namespace reticle::layer {
namespace {

// The bytes of values that have no padding.
class StateKey {
public:
    template <class... Values>
    void add(const Values&... values) {
        (addOne(values), ...);
    }
    std::string take() { return std::move(bytes_); }

private:
    template <class Value>
    void addOne(const Value& value) {
        bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    }
    template <class Value>
    void addOne(const std::optional<Value>& value) {
        add(value.has_value(), value.value_or(Value{}));
    }
    template <class Value>
    void addOne(const std::vector<Value>& values) {
        addOne(values.size());
        for (const Value& value : values)
            addOne(value);
    }

    std::string bytes_;
};

std::string keyOf(const Pipeline& pipeline) {
    StateKey key;
    // The structured bindings stop the build when a member is added but not listed here.
    const auto& [bindings, attributes, topology, restart, points, domain, divisors] = pipeline.vertexInput;
    key.add(bindings, attributes, topology, restart, points, domain, divisors.size());
    for (const auto& [binding, divisor] : divisors)
        key.add(binding, divisor);
    const auto& [mode, cull, face, discard, clamp, bias, width, clip, minusOne, provoking] = pipeline.raster;
    key.add(mode, cull, face, discard, clamp, bias, width, clip, minusOne, provoking);
    const auto& [samples, shading, mask, toCoverage, toOne] = pipeline.multisample;
    key.add(samples, shading, mask, toCoverage, toOne);
    const auto& [test, write, compare, bounds, stencil, front, back] = pipeline.depthStencil;
    key.add(test, write, compare, bounds, stencil, front, back);
    const auto& [attachments, logic, constants] = pipeline.blend;
    key.add(attachments, logic, constants);
    return key.take();
}

} // namespace

ShaderId CapturedPipelines::shaderOf(const ShaderModuleObject& module) {
    // Programs often make a module anew for each pipeline, and an edit should reach all of them.
    for (auto [each, end] = shadersBySize_.equal_range(module.spirv.size()); each != end; ++each)
        if (std::ranges::equal(frame_[each->second].spirv.as<uint32_t>(), module.spirv.as<uint32_t>()))
            return each->second;
    return shadersBySize_.emplace(module.spirv.size(), frame_.add(Shader{module.name(), module.spirv}))
        ->second;
}

CapturedPipelines::Known& CapturedPipelines::know(const std::shared_ptr<const PipelineObject>& object) {
    if (!object)
        fail("unsupported", "no pipeline that the layer knows is bound");
    if (const auto found = pipelines_.find(object); found != pipelines_.end())
        return found->second;
    Known known;
    for (const auto& [stage, module] : object->stages) {
        if (!module)
            fail("unsupported", "{} was made without its SPIR-V", object->name());
        addShaderUse(module->spirv, stage, known.use);
        known.stages.push_back(stage);
        known.stages.back().shader = shaderOf(*module);
    }
    return pipelines_[object] = std::move(known);
}

const ShaderUse& CapturedPipelines::useOf(const std::shared_ptr<const PipelineObject>& object) {
    return know(object).use;
}

PipelineId CapturedPipelines::add(const std::shared_ptr<const PipelineObject>& object, Pipeline state) {
    Known& known = know(object);
    PipelineId& id = known.byState[keyOf(state)];
    if (!id) {
        state.label = object->name();
        state.stages = known.stages;
        validation::checkPipeline(frame_, state);
        id = frame_.add(std::move(state));
    }
    return id;
}

} // namespace reticle::layer
