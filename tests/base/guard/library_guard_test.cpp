#include "base/guard/library_guard.h"

#include "base/error.h"

#include <gtest/gtest.h>

#include <sys/mman.h>

#include <cstdlib>
#include <list>
#include <thread>

namespace reticle {
namespace {

using namespace std::chrono_literals;

std::string outcomeOf(const std::function<void()>& work, const LibraryLimits& limits = {}) {
    return runGuarded("it", work, limits).value_or(LibraryFailure{.message = "it returned"}).message;
}

void touchForbiddenPage() {
    *static_cast<volatile char*>(::mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
}

const volatile bool goesOn = true;

// Sanitizers keep a stack of their own, which has no room for this.
__attribute__((no_sanitize("address", "thread"))) int descend() {
    volatile char frame[512] = {};
    return goesOn ? descend() + frame[0] : 0;
}

TEST(LibraryGuard, TurnsEachKindOfCrashIntoAFailureAndWorksAfterwards) {
    EXPECT_EQ(outcomeOf(touchForbiddenPage), "it crashed (Segmentation fault)");
    EXPECT_EQ(outcomeOf([] { std::abort(); }), "it crashed (Aborted)");
    EXPECT_EQ(outcomeOf(descend), "it crashed (Segmentation fault)");
    EXPECT_EQ(outcomeOf([] { throw std::out_of_range("at"); }), "it crashed (at)");
    EXPECT_EQ(outcomeOf([] { throw std::bad_alloc(); }), "it ran out of memory");
    int result = 0;
    EXPECT_EQ(outcomeOf([&] { result = 7; }), "it returned");
    EXPECT_EQ(result, 7);
    EXPECT_THROW(outcomeOf([] { fail("bad-input", "no"); }), Error);
}

TEST(LibraryGuard, EndsWorkThatTakesTooMuchTimeOrMemory) {
    const auto churn = [] {
        while (goesOn)
            std::list<std::string>(3, std::string(2000, 'x')).clear();
    };
    EXPECT_EQ(outcomeOf(churn, {.processorTime = 50ms}), "it did not finish in 0.05 seconds");
    const auto hoard = [] {
        for (std::list<std::string> kept; goesOn; std::this_thread::sleep_for(1ms))
            kept.emplace_back(100'000, 'x');
    };
    EXPECT_EQ(outcomeOf(hoard, {.memoryMiB = 4}), "it needed more than 4 MiB of memory");
}

TEST(LibraryGuardDeathTest, ACrashOnAnotherThreadStillEndsTheProgram) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_DEATH(outcomeOf([] { std::thread(touchForbiddenPage).join(); }), "");
    EXPECT_DEATH(outcomeOf([] { std::thread(std::abort).join(); }), "");
}

} // namespace
} // namespace reticle
