#include "replay/emulated/machine/thread_team.h"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <thread>

namespace reticle::emulated {

struct ThreadTeam::Arena : tbb::task_arena {
    using task_arena::task_arena;

    // Worker 0 is the caller.
    void runOnEach(uint32_t workers, const std::function<void(uint32_t)>& job) {
#ifdef __SANITIZE_THREAD__
        // ThreadSanitizer cannot see the synchronization inside oneTBB's library.
        std::vector<std::jthread> others;
        for (uint32_t worker = 1; worker < workers; ++worker)
            others.emplace_back(job, worker);
        job(0);
#else
        execute([&] {
            tbb::task_group others;
            for (uint32_t worker = 1; worker < workers; ++worker)
                others.run([&job, worker] { job(worker); });
            others.run_and_wait([&] { job(0); });
        });
#endif
    }
};

ThreadTeam::ThreadTeam(uint32_t threads)
    : size_(std::min<uint32_t>(threads != 0 ? threads : UINT32_MAX, tbb::info::default_concurrency())),
      arena_(std::make_unique<Arena>(static_cast<int>(size_))) {}

ThreadTeam::~ThreadTeam() = default;

void ThreadTeam::forEach(uint64_t items, const Progress& progress, const Work& work) {
    Progress stop(&progress);
    std::atomic<uint64_t> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto drain = [&](uint32_t worker) {
        try {
            for (uint64_t item = next++; item < items; item = next++) {
                stop.throwIfCancelled();
                work(item, worker, stop);
            }
        } catch (...) {
            if (!failed.test_and_set())
                failure = std::current_exception();
            stop.cancel();
        }
    };

    const auto workers = static_cast<uint32_t>(std::min<uint64_t>(size_, items));
    if (workers <= 1)
        drain(0);
    else
        arena_->runOnEach(workers, drain);
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace reticle::emulated
