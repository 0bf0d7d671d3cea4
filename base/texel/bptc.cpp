#include "base/texel/bptc.h"

namespace reticle {
namespace {

// A letter for each texel names its subset. The capital is the subset's anchor, whose index is a bit shorter.
constexpr const char* oneSubset = "Aaaaaaaaaaaaaaaa";
constexpr const char* twoSubsets[64] = {
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB", "AaaaaaabaaabaabB",
    "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB", "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB",
    "AaaaaaababbbbbbB", "AaaaaaaaaaababbB", "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB",
    "AaaaaaaaaaaabbbB", "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB", "AaBbaaabaaabaaaa",
    "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa", "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa",
    "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa", "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba",
    "AabbaabbBbaabbaa", "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa", "AbBabaabbaababba",
    "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa", "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa",
    "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa", "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa",
    "AaBbbaabbbaaabba", "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB",
};
constexpr const char* threeSubsets[64] = {
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB", "AaaaaaaaBbccbbcC",
    "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB", "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC",
    "AaaabbBbcccccccC", "AabcaaBcaabcaabC", "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC",
    "AabBcaabCcaaccca", "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba", "AbcCaBccaabbaaaa",
    "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb", "AaccbbacBbacaacC", "AbbaaBbacaaccccC",
    "AabbabccabCcaabB", "AaaacaaaCcbbcccB", "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC",
    "AbcaaBcaabCaabca", "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC", "AacCaabbaaccaabB",
    "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB", "AbaBababababcccC", "AccCabbbacccabbB",
    "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC", "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC",
    "AaaaaaaacbBccbbC", "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca",
};

} // namespace

BlockPartition::BlockPartition(uint32_t subsets, uint32_t number)
    : letters_(subsets == 1 ? oneSubset : (subsets == 2 ? twoSubsets : threeSubsets)[number]) {}

uint32_t BlockPartition::subsetOf(uint32_t texel) const {
    return letters_[texel] - (letters_[texel] < 'a' ? 'A' : 'a');
}

int32_t BlockPartition::weightOf(uint32_t texel, const BlockBits& block, uint32_t first,
                                 uint32_t bits) const {
    const auto lengthOf = [&](uint32_t of) { return letters_[of] < 'a' ? bits - 1 : bits; };
    for (uint32_t earlier = 0; earlier < texel; ++earlier)
        first += lengthOf(earlier);
    const uint32_t largest = (1U << bits) - 1;
    return static_cast<int32_t>((block.at(first, lengthOf(texel)) * 64 + largest / 2) / largest);
}

} // namespace reticle
