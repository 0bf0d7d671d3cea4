#include "frontend/inputs/newer_globals.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

TEST(NewerGlobals, GiveWayToInstructionsThatAnyReflectionKnows) {
    // OpTypeCooperativeMatrixKHR, OpConstantCompositeReplicateEXT, and OpTypeVoid cut short.
    const std::vector<uint32_t> module{0x07230203, 0x10000, 0, 99,      0, 0x71168, 9, 2,      3,
                                       4,          4,       5, 0x4116d, 7, 10,      8, 0x20013};
    const Blob known = withoutNewerGlobals(Blob::copyOf(module));
    // OpTypeStruct and OpUndef.
    EXPECT_THAT(std::vector(known.as<uint32_t>().begin(), known.as<uint32_t>().end()),
                testing::ElementsAre(0x07230203, 0x10000, 0, 99, 0, 0x2001e, 9, 0x30001, 7, 10, 0x20013));
}

} // namespace
} // namespace reticle
