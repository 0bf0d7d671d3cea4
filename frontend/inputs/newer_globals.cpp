#include "frontend/inputs/newer_globals.h"

#include <spirv/unified1/spirv.hpp>

#include <algorithm>

namespace reticle {

Blob withoutNewerGlobals(const Blob& spirv) {
    constexpr uint32_t cooperativeMatrixType = 4456;
    constexpr uint32_t replicatedConstant = 4461;
    constexpr uint32_t replicatedSpecConstant = 4462;
    constexpr uint32_t poison = 5158;
    constexpr uint32_t cooperativeVectorType = 5288;

    std::span<const uint32_t> rest = spirv.as<uint32_t>();
    std::vector<uint32_t> words;
    for (size_t length = std::min<size_t>(5, rest.size()); !rest.empty();) {
        const uint32_t opcode = words.empty() ? 0 : rest[0] & spv::OpCodeMask;
        if (length >= 2 && (opcode == cooperativeMatrixType || opcode == cooperativeVectorType))
            words.insert(words.end(), {2U << spv::WordCountShift | spv::OpTypeStruct, rest[1]});
        else if (length >= 3 &&
                 (opcode == replicatedConstant || opcode == replicatedSpecConstant || opcode == poison))
            words.insert(words.end(), {3U << spv::WordCountShift | spv::OpUndef, rest[1], rest[2]});
        else
            words.insert(words.end(), rest.data(), rest.data() + length);
        rest = rest.subspan(length);
        length = rest.empty() ? 0 : std::clamp<size_t>(rest[0] >> spv::WordCountShift, 1, rest.size());
    }
    return Blob::copyOf(words);
}

} // namespace reticle
