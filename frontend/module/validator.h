// SPIRV-Tools' validator, with all that it has to say. Its C++ wrapper passes on only the last message, and
// so loses the warning that an extension is unknown.
#pragma once

#include <spirv-tools/libspirv.hpp>

#include <span>

namespace reticle {

inline bool passesValidator(spv_target_env rules, std::span<const uint32_t> words,
                            const spvtools::ValidatorOptions& options, spvtools::MessageConsumer consumer) {
    spvtools::Context context(rules);
    context.SetMessageConsumer(std::move(consumer));
    spv_const_binary_t binary{words.data(), words.size()};
    return spvValidateWithOptions(context.CContext(), options, &binary, nullptr) == SPV_SUCCESS;
}

} // namespace reticle
