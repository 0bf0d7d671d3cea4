#include "base/files.h"
#include "tests/fuzz/harness/target.h"

#include <gtest/gtest.h>

#include <cstring>

namespace reticle::fuzz {
namespace {

void changeOnce(Bytes& bytes, const Target& target, Random& random) {
    if (target.mutate && random() % 4 != 0)
        return target.mutate(bytes, random);
    const size_t at = random() % (bytes.size() + 1);
    const size_t length = std::min<size_t>(1 + random() % 16, bytes.size() - at);
    const auto place = bytes.begin() + at;
    switch (random() % 5) {
    case 0: bytes.erase(place, place + length); break;
    case 1: {
        const Bytes piece(place, place + length);
        bytes.insert(bytes.begin() + random() % (bytes.size() + 1), piece.begin(), piece.end());
        break;
    }
    case 2:
        if (length > 0)
            *place ^= static_cast<std::byte>(1 << random() % 8);
        break;
    case 3: bytes.resize(random() % 4 == 0 ? at : bytes.size()); break;
    default:
        const Bytes word =
            bytesOf(target.words.empty() ? "\xff" : target.words[random() % target.words.size()]);
        bytes.insert(place, word.begin(), word.end());
    }
}

class Fuzz : public testing::TestWithParam<size_t> {
protected:
    const Target& target() const { return targets()[GetParam()]; }
};

TEST_P(Fuzz, AcceptsItsSeeds) {
    const std::vector<Bytes> seeds = target().seeds();
    ASSERT_FALSE(seeds.empty());
    for (size_t seed = 0; seed < seeds.size(); ++seed)
        EXPECT_NO_THROW(target().run(seeds[seed])) << "seed " << seed;
}

TEST_P(Fuzz, SurvivesWhatOnceBrokeIt) {
    for (const std::string& file : filesUnder("tests/fuzz/found/" + target().name))
        EXPECT_NO_THROW(accepts(target(), readFile(file))) << file;
}

TEST_P(Fuzz, SurvivesChangedSeeds) {
    const std::vector<Bytes> seeds = target().seeds();
    ASSERT_FALSE(seeds.empty());
    int accepted = 0;
    for (int run = 0; run < target().quickRuns; ++run) {
        Random random(run);
        Bytes input = seeds[run % seeds.size()];
        for (uint32_t changes = 1 + random() % 3; changes > 0; --changes)
            changeOnce(input, target(), random);
        EXPECT_NO_THROW(accepted += accepts(target(), input)) << "run " << run;
    }
    EXPECT_GT(accepted, 0) << "no changed input gets past the first checks";
}

INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::Range<size_t>(0, targets().size()),
                         [](const auto& test) { return targets()[test.param].name; });

} // namespace
} // namespace reticle::fuzz
