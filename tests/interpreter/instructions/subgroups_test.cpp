// Every size of subgroup, against each operation's definition written out in C++. The last subgroup is only
// partly filled, and a branch in a loop leaves other lanes active in each pass.
#include "interpreter/module/newer_opcodes.h"
#include "tests/interpreter/instructions/assembly.h"

#include <functional>
#include <random>

namespace reticle {
namespace {

// What one invocation sees of its subgroup.
struct SubgroupView {
    uint32_t size = 0;
    uint32_t own = 0;
    std::map<uint32_t, uint32_t> values; // Of the active lanes.

    template <class Combine>
    uint32_t fold(uint32_t start, uint32_t first, uint32_t end, const Combine& combine) const {
        for (const auto& [lane, value] : values)
            if (lane >= first && lane < end)
                start = combine(start, value);
        return start;
    }
    uint64_t oddLanes() const {
        uint64_t bits = 0;
        for (const auto& [lane, value] : values)
            bits |= uint64_t{value & 1} << lane;
        return bits;
    }
    // Reading an inactive lane is undefined.
    std::optional<uint32_t> at(uint32_t lane) const {
        return values.contains(lane) ? std::optional(values.at(lane)) : std::nullopt;
    }
};

struct SubgroupCase {
    std::string expression; // Of `x`, `odd` and `own`.
    std::function<std::optional<uint32_t>(const SubgroupView&)> expected;
};

std::vector<SubgroupCase> arithmeticCases() {
    using View = const SubgroupView&;
    const auto signedMin = [](int32_t a, int32_t b) { return std::min(a, b); };
    const auto unsignedMax = [](uint32_t a, uint32_t b) { return std::max(a, b); };
    const auto addByte = [](uint32_t a, uint32_t b) { return a + b % 256; };
    return {
        {"subgroupAdd(x)", [](View v) { return v.fold(0, 0, 64, std::plus()); }},
        {"subgroupInclusiveMul(x)", [](View v) { return v.fold(1, 0, v.own + 1, std::multiplies()); }},
        {"subgroupExclusiveXor(x)", [](View v) { return v.fold(0, 0, v.own, std::bit_xor()); }},
        {"subgroupExclusiveAnd(x)", [](View v) { return v.fold(~0U, 0, v.own, std::bit_and()); }},
        {"subgroupInclusiveOr(x)", [](View v) { return v.fold(0, 0, v.own + 1, std::bit_or()); }},
        {"subgroupExclusiveMin(int(x))", [=](View v) { return v.fold(INT32_MAX, 0, v.own, signedMin); }},
        {"subgroupMax(x)", [=](View v) { return v.fold(0, 0, 64, unsignedMax); }},
        {"subgroupAdd(float(x % 256u))", [=](View v) { return v.fold(0, 0, 64, addByte); }},
        {"subgroupAdd(uint8_t(x))", [=](View v) { return v.fold(0, 0, 64, addByte) % 256; }},
        {"subgroupAdd(uint64_t(x % 256u) << 31) >> 31", [=](View v) { return v.fold(0, 0, 64, addByte); }},
        {"subgroupClusteredAdd(x, 4u)",
         [](View v) { return v.fold(0, v.own & ~3U, (v.own | 3) + 1, std::plus()); }},
    };
}

std::vector<SubgroupCase> votingCases() {
    using View = const SubgroupView&;
    const auto count = [](View v) { return static_cast<size_t>(std::popcount(v.oddLanes())); };
    const auto first = [](View v) { return v.values.begin()->second; };
    const auto alike = [=](View v) { return count(v) == 0 || count(v) == v.values.size(); };
    return {
        {"subgroupElect()", [](View v) { return v.own == v.values.begin()->first; }},
        {"subgroupAny(odd)", [=](View v) { return count(v) != 0; }},
        {"anyInvocationARB(odd)", [=](View v) { return count(v) != 0; }},
        {"subgroupAll(odd)", [=](View v) { return count(v) == v.values.size(); }},
        {"allInvocationsARB(odd)", [=](View v) { return count(v) == v.values.size(); }},
        {"subgroupAllEqual(x & 1u)", alike},
        {"allInvocationsEqualARB(odd)", alike},
        {"subgroupBallot(odd).x", [](View v) { return static_cast<uint32_t>(v.oddLanes()); }},
        {"subgroupBallot(odd).y", [](View v) { return static_cast<uint32_t>(v.oddLanes() >> 32); }},
        {"ballotARB(odd) >> 16", [](View v) { return static_cast<uint32_t>(v.oddLanes() >> 16); }},
        {"subgroupBallotBitCount(subgroupBallot(odd))", count},
        {"subgroupBallotExclusiveBitCount(subgroupBallot(odd))",
         [](View v) { return std::popcount(v.oddLanes() & ((uint64_t{1} << v.own) - 1)); }},
        {"subgroupBallotFindLSB(subgroupBallot(true))", [](View v) { return v.values.begin()->first; }},
        {"subgroupBallotFindMSB(subgroupBallot(true))", [](View v) { return v.values.rbegin()->first; }},
        {"subgroupBallotBitExtract(subgroupBallot(odd), own ^ 1u)",
         [](View v) { return v.oddLanes() >> (v.own ^ 1) & 1; }},
        {"subgroupInverseBallot(uvec4(0xaaaaaaaau))", [](View v) { return v.own % 2; }},
        {"subgroupBallotBitCount(gl_SubgroupGeMask)", [](View v) { return v.size - v.own; }},
        {"subgroupBroadcastFirst(x)", first},
        {"readFirstInvocationARB(x)", first},
    };
}

std::vector<SubgroupCase> movingCases() {
    using View = const SubgroupView&;
    return {
        {"subgroupBroadcast(x, 2u)", [](View v) { return v.at(2); }},
        {"readInvocationARB(x, 3u)", [](View v) { return v.at(3); }},
        {"subgroupShuffle(x, gl_SubgroupSize - 1u - own)", [](View v) { return v.at(v.size - 1 - v.own); }},
        {"subgroupShuffleXor(x, 3u)", [](View v) { return v.at(v.own ^ 3); }},
        {"subgroupShuffleUp(x, 1u)", [](View v) { return v.at(v.own - 1); }},
        {"subgroupShuffleDown(x, 2u)", [](View v) { return v.at(v.own + 2); }},
        {"subgroupQuadBroadcast(x, 1u)", [](View v) { return v.at((v.own & ~3U) + 1); }},
        {"subgroupQuadSwapVertical(x)", [](View v) { return v.at(v.own ^ 2); }},
        {"subgroupQuadSwapDiagonal(x)", [](View v) { return v.at(v.own ^ 3); }},
    };
}

constexpr uint32_t subgroupTestLanes = 101;
constexpr uint32_t subgroupTestPasses = 3;

Shader subgroupShader(const std::vector<SubgroupCase>& cases) {
    std::string stores;
    for (size_t index = 0; index < cases.size(); ++index)
        stores += fmt::format("words[({}u * {} + pass + 1) * {} + lane] = uint({});\n", index,
                              subgroupTestPasses, subgroupTestLanes, cases[index].expression);
    return shaderWith({"KHR_shader_subgroup_arithmetic", "KHR_shader_subgroup_ballot",
                       "KHR_shader_subgroup_vote", "KHR_shader_subgroup_shuffle",
                       "KHR_shader_subgroup_shuffle_relative", "KHR_shader_subgroup_clustered",
                       "KHR_shader_subgroup_quad", "ARB_shader_ballot", "ARB_shader_group_vote",
                       "ARB_gpu_shader_int64", "EXT_shader_explicit_arithmetic_types",
                       "EXT_shader_subgroup_extended_types_int8", "EXT_shader_subgroup_extended_types_int64"},
                      fmt::format(R"(void main() {{
                          uint x = words[lane], own = gl_SubgroupInvocationID;
                          bool odd = (x & 1u) != 0u;
                          for (uint pass = 0u; pass < {}; ++pass) {{
                              if ((x >> 8) % 4u < pass) continue;
                              {}
                          }} }})",
                                  subgroupTestPasses, stores),
                      subgroupTestLanes);
}

SubgroupView viewFrom(uint32_t lane, uint32_t pass, uint32_t size, const Words& inputs) {
    SubgroupView view{size, lane % size};
    for (uint32_t other = 0; other < subgroupTestLanes; ++other)
        if (other / size == lane / size && (inputs[other] >> 8) % 4 >= pass)
            view.values[other % size] = inputs[other];
    return view;
}

void checkSubgroups(const Shader& shader, const std::vector<SubgroupCase>& cases) {
    std::seed_seq seed{7};
    std::mt19937 random(seed);
    Words inputs(subgroupTestLanes * (1 + cases.size() * subgroupTestPasses));
    std::generate_n(inputs.begin(), subgroupTestLanes, std::ref(random));
    for (const uint32_t size : {4U, 8U, 16U, 32U, 64U}) {
        const Words words = runShader(shader, inputs, {.subgroupSize = size});
        for (uint32_t at = 0; at < subgroupTestPasses * subgroupTestLanes; ++at) {
            const SubgroupView view = viewFrom(at % subgroupTestLanes, at / subgroupTestLanes, size, inputs);
            for (size_t index = 0; index < cases.size(); ++index) {
                const uint32_t actual = words[(index * subgroupTestPasses + 1) * subgroupTestLanes + at];
                const std::optional<uint32_t> expected = view.at(view.own) ? cases[index].expected(view) : 0;
                ASSERT_EQ(actual, expected.value_or(actual))
                    << cases[index].expression << ", size " << size << ", at " << at;
            }
        }
    }
}

TEST(Subgroups, OnlyActiveLanesCountAtEverySize) {
    for (const std::vector<SubgroupCase>& cases : {arithmeticCases(), votingCases(), movingCases()})
        checkSubgroups(subgroupShader(cases), cases);
}

// Older compilers have no words for these, so each takes the place of an instruction with the same operands.
TEST(Subgroups, RotationsAndQuadVotesHoldAtEverySize) {
    using View = const SubgroupView&;
    const auto ofQuad = [](View v, uint32_t start, auto combine) {
        return v.fold(start, v.own & ~3U, (v.own | 3) + 1, combine) & 1;
    };
    const std::vector<SubgroupCase> cases{
        {"subgroupShuffleDown(x, 5u)", [](View v) { return v.at((v.own + 5) % v.size); }},
        {"anyInvocationARB(odd)", [=](View v) { return ofQuad(v, 0, std::bit_or()); }},
        {"allInvocationsARB(odd)", [=](View v) { return ofQuad(v, 1, std::bit_and()); }},
    };
    const std::map<uint32_t, uint32_t> replacements{
        {spv::OpGroupNonUniformShuffleDown, spv::OpGroupNonUniformRotateKHR},
        {spv::OpSubgroupAnyKHR, newer::OpGroupNonUniformQuadAnyKHR},
        {spv::OpSubgroupAllKHR, newer::OpGroupNonUniformQuadAllKHR}};
    const Shader original = subgroupShader(cases);
    Words module(original.spirv.as<uint32_t>().begin(), original.spirv.as<uint32_t>().end());
    for (size_t at = 5; at < module.size(); at += module[at] >> spv::WordCountShift)
        if (const auto found = replacements.find(module[at] & spv::OpCodeMask); found != replacements.end())
            module[at] += found->second - found->first;
    checkSubgroups({.spirv = Blob::copyOf(module)}, cases);
}

} // namespace
} // namespace reticle
