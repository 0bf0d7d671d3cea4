#include "replay/gpu/worker/prepare/legalize.h"

#include <spirv-tools/optimizer.hpp>

namespace reticle {

std::vector<uint32_t> legalized(const std::vector<uint32_t>& module) {
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_3);
    optimizer.SetMessageConsumer([](spv_message_level_t, const char*, const spv_position_t&, const char*) {});
    optimizer.RegisterLegalizationPasses();
    spvtools::ValidatorOptions lenient;
    lenient.SetBeforeHlslLegalization(true);
    lenient.SetSkipBlockLayout(true);
    spvtools::OptimizerOptions options;
    options.set_validator_options(lenient);
    options.set_preserve_spec_constants(true);
    std::vector<uint32_t> result;
    return optimizer.Run(module.data(), module.size(), &result, options) ? result : std::vector<uint32_t>();
}

} // namespace reticle
