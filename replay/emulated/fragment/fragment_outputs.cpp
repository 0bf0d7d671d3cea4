#include "replay/emulated/fragment/fragment_outputs.h"

namespace reticle::emulated {

ColorRows::ColorRows(const Batch& batch, const Slots& slots) {
    static constexpr std::array<uint32_t, maxLanes> zeros{};
    for (size_t component = 0; component < 4; ++component)
        rows_[component] = slots[component] ? batch.row(*slots[component]) : zeros.data();
}

FragmentOutputs::FragmentOutputs(const ShaderInterface& shader) {
    for (const StageWord& output : shader.outputs) {
        if (!output.builtIn)
            (output.index == 0 ? colors[output.location] : secondColor)[output.component % 4] = output.slot;
        else if (output.builtIn == spv::BuiltInFragDepth)
            depth = output.slot;
        else if (output.builtIn == spv::BuiltInSampleMask && output.component == 0)
            sampleMask = output.slot;
        else if (output.builtIn == spv::BuiltInFragStencilRefEXT)
            stencilReference = output.slot;
    }
}

} // namespace reticle::emulated
