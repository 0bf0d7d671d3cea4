#include "replay/emulated/machine/thread_team.h"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>

namespace reticle::emulated {

struct ThreadTeam::Arena : tbb::task_arena {
    using task_arena::task_arena;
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

    const uint64_t workers = std::min<uint64_t>(size_, items);
    if (workers <= 1) {
        drain(0);
    } else {
        arena_->execute([&] {
            tbb::task_group others;
            for (uint32_t worker = 1; worker < workers; ++worker)
                others.run([&drain, worker] { drain(worker); });
            others.run_and_wait([&] { drain(0); });
        });
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace reticle::emulated
