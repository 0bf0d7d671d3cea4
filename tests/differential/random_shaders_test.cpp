// RETICLE_SHADERS and RETICLE_FIRST_SEED choose the shaders. docs/accuracy.md has the method.
#include "debugger/comparison.h"
#include "debugger/session.h"
#include "tests/differential/random_shader.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

#include <cstdlib>

namespace reticle {
namespace {

uint32_t numberInEnvironment(const char* name, uint32_t fallback) {
    const char* const text = std::getenv(name);
    return text == nullptr ? fallback : std::stoul(text);
}

class RandomShaders : public testing::Test {
protected:
    // One session serves every shader, so that the driver starts once.
    Session& load(const RandomShader& shader) {
        const std::string path = scratch_.write("random.comp", shader.text);
        if (!session_)
            return session_.emplace(path, SessionOptions{.threads = 1});
        session_->leaveInvocation();
        session_->reload();
        return *session_;
    }

    const uint32_t firstSeed = numberInEnvironment("RETICLE_FIRST_SEED", 0);

private:
    Scratch scratch_;
    std::optional<Session> session_;
};

TEST_F(RandomShaders, AgreeWithTheDriver) {
    const uint32_t count = numberInEnvironment("RETICLE_SHADERS", 40);
    for (uint32_t seed = firstSeed; seed < firstSeed + count; ++seed) {
        const RandomShader shader = randomShader(seed);
        try {
            const Comparison comparison = load(shader).compare({});
            EXPECT_EQ(comparison.compared, 2 * shader.invocations);
            EXPECT_EQ(comparison.different, 0) << "seed " << seed << ":\n" << shader.text;
        } catch (const Error& error) {
            ADD_FAILURE() << "seed " << seed << ": " << error.what() << "\n" << shader.text;
        }
        if ((seed + 1 - firstSeed) % 250 == 0)
            std::cout << seed + 1 - firstSeed << " shaders compared" << std::endl;
    }
}

std::string stateOf(Session& session) {
    std::string state;
    for (const std::vector<Value>& values : {session.locals(), session.globals()})
        for (const Value& value : values)
            state += value.name + " = " + toString(value) + "\n";
    return state;
}

std::vector<uint32_t> resultsSeenBy(Session& session, uint32_t invocations) {
    std::vector<uint32_t> words;
    for (const Value& result : session.evaluate("results", invocations).parts) {
        words.push_back(std::get<uint32_t>(result.parts.at(0).scalar));
        words.push_back(std::bit_cast<uint32_t>(std::get<float>(result.parts.at(1).scalar)));
    }
    return words;
}

TEST_F(RandomShaders, SteppedBatchedAndRewoundRunsGiveTheSameBits) {
    const uint32_t count = numberInEnvironment("RETICLE_SHADERS", 24);
    for (uint32_t seed = firstSeed; seed < firstSeed + count; ++seed) {
        SCOPED_TRACE(seed);
        const RandomShader shader = randomShader(seed);
        Session& session = load(shader);
        const Blob batched = session.render({.backend = Backend::Emulator}).bytes;
        const auto sameAsBatched = testing::ElementsAreArray(batched.as<uint32_t>());

        std::vector<std::string> states;
        session.pickThread({shader.invocations - 1 - seed % 8, 0, 0});
        do
            states.push_back(stateOf(session));
        while (session.move(Motion::Step).reason != Stop::Reason::End);
        EXPECT_THAT(resultsSeenBy(session, shader.invocations), sameAsBatched);

        for (size_t step = states.size(); step > states.size() / 2; --step) {
            session.move(Motion::ReverseStep);
            ASSERT_EQ(stateOf(session), states[step - 1]) << "back at step " << step - 1;
        }
        session.seek(seed % states.size());
        EXPECT_EQ(stateOf(session), states[seed % states.size()]);
        session.move(Motion::Continue);
        EXPECT_THAT(resultsSeenBy(session, shader.invocations), sameAsBatched);
    }
}

} // namespace
} // namespace reticle
