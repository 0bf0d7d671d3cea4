#include "base/guard/library_guard.h"

#include <fmt/core.h>

#include <link.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <fstream>
#include <mutex>
#include <stdexcept>
#include <vector>

// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] int __asan_report_present();

namespace reticle {
namespace {

using namespace std::chrono_literals;

constexpr size_t stackBytes = size_t{32} << 20;
constexpr size_t belowStackBytes = size_t{1} << 20;
constexpr size_t signalStackBytes = size_t{64} << 10;
constexpr int stopSignal = SIGURG;
constexpr std::array guardedSignals{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, stopSignal};

struct AddressRange {
    uintptr_t begin = 0;
    uintptr_t end = 0;

    bool contains(uintptr_t address) const { return address >= begin && address < end; }
};

// The code of the C library and of the allocator. A thread that stopped there might keep one of their locks.
std::vector<AddressRange> findLockingCode() {
    std::vector<AddressRange> found;
    const auto visit = [](dl_phdr_info* object, size_t /*size*/, void* list) {
        for (size_t i = 0; i < object->dlpi_phnum; i++) {
            const auto& segment = object->dlpi_phdr[i];
            const uintptr_t begin = object->dlpi_addr + segment.p_vaddr;
            const AddressRange range{begin, begin + segment.p_memsz};
            if (segment.p_type == PT_LOAD && (range.contains(reinterpret_cast<uintptr_t>(&std::malloc)) ||
                                              range.contains(reinterpret_cast<uintptr_t>(&::getpagesize))))
                static_cast<std::vector<AddressRange>*>(list)->push_back(range);
        }
        return 0;
    };
    ::dl_iterate_phdr(visit, &found);
    return found;
}

uintptr_t programCounter([[maybe_unused]] const ucontext_t& context) {
#if defined(__x86_64__)
    return context.uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return context.uc_mcontext.pc;
#else
    return 0;
#endif
}

struct GuardedCall {
    const std::function<void()>& work;
    const std::vector<AddressRange>& lockingCode;
    sem_t ended{};
    std::exception_ptr thrown;
    AddressRange stack; // With half of what lies below it.
    std::atomic<int> endingSignal = 0;
    std::atomic<int> stopRequests = 0;
};

thread_local GuardedCall* currentCall = nullptr;
std::array<struct sigaction, NSIG> outerActions;

// Whether the thread should run on until it has left the C library.
bool mayHoldLock(const GuardedCall& call, int signal, const siginfo_t& info, const ucontext_t& context) {
    if (std::ranges::none_of(call.lockingCode,
                             [&](AddressRange code) { return code.contains(programCounter(context)); }))
        return false;
    // What stays there for this long is copying memory.
    constexpr int mostRequests = 100;
    if (signal == stopSignal)
        return call.stopRequests < mostRequests;
    // After an overflow, it borrows a page from below the stack.
    const auto address = reinterpret_cast<uintptr_t>(info.si_addr);
    return signal == SIGSEGV && call.stack.contains(address) &&
           ::mprotect(static_cast<char*>(info.si_addr) - address % ::getpagesize(), 1,
                      PROT_READ | PROT_WRITE) == 0;
}

void onGuardedSignal(int signal, siginfo_t* info, void* context) {
    GuardedCall* call = currentCall;
    if (signal == stopSignal && (call == nullptr || call->stopRequests == 0))
        return;
    if (call == nullptr || (__asan_report_present != nullptr && __asan_report_present() != 0)) {
        // It is not the library's. A fault comes again by itself, and a signal that was sent must be resent.
        ::sigaction(signal, &outerActions[signal], nullptr);
        if (info->si_code <= 0 || signal == SIGTRAP)
            ::raise(signal);
        return;
    }
    if (mayHoldLock(*call, signal, *info, *static_cast<ucontext_t*>(context)))
        return;
    call->endingSignal = signal;
    ::sem_post(&call->ended);
    for (;;)
        ::pause();
}

// The handlers are in place only while a guarded call runs.
class GuardHandlers {
public:
    GuardHandlers() {
        const std::lock_guard lock(mutex);
        struct sigaction action {};
        action.sa_sigaction = onGuardedSignal;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
        ::sigfillset(&action.sa_mask);
        if (users++ == 0)
            for (const int signal : guardedSignals)
                ::sigaction(signal, &action, &outerActions[signal]);
    }
    GuardHandlers(const GuardHandlers&) = delete;
    GuardHandlers& operator=(const GuardHandlers&) = delete;
    ~GuardHandlers() {
        const std::lock_guard lock(mutex);
        if (--users == 0)
            for (const int signal : guardedSignals)
                ::sigaction(signal, &outerActions[signal], nullptr);
    }

private:
    static inline std::mutex mutex;
    static inline int users = 0;
};

void* runGuardedCall(void* argument) {
    GuardedCall& call = *static_cast<GuardedCall*>(argument);
    const auto top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    call.stack = {top - stackBytes - belowStackBytes / 2, top};
    std::vector<char> signalStack(signalStackBytes);
    const stack_t own{.ss_sp = signalStack.data(), .ss_size = signalStack.size()};
    stack_t outer{};
    ::sigaltstack(&own, &outer);
    sigset_t others;
    ::sigfillset(&others);
    for (const int signal : guardedSignals)
        ::sigdelset(&others, signal);
    ::pthread_sigmask(SIG_SETMASK, &others, nullptr);

    currentCall = &call;
    try {
        call.work();
    } catch (...) {
        call.thrown = std::current_exception();
    }
    currentCall = nullptr;
    ::sigaltstack(&outer, nullptr);
    ::sem_post(&call.ended);
    return nullptr;
}

std::optional<pthread_t> startThread(GuardedCall& call) {
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, stackBytes);
    ::pthread_attr_setguardsize(&attributes, belowStackBytes);
    pthread_t thread{};
    const bool started = ::pthread_create(&thread, &attributes, runGuardedCall, &call) == 0;
    ::pthread_attr_destroy(&attributes);
    return started ? std::optional(thread) : std::nullopt;
}

bool endsWithin(GuardedCall& call, std::chrono::nanoseconds wait) {
    const auto until = std::chrono::system_clock::now().time_since_epoch() + wait;
    const timespec deadline{until / 1s, (until % 1s) / 1ns};
    return ::sem_timedwait(&call.ended, &deadline) == 0;
}

std::chrono::nanoseconds processorTimeOf(pthread_t thread) {
    clockid_t clock = 0;
    timespec used{};
    if (::pthread_getcpuclockid(thread, &clock) == 0)
        ::clock_gettime(clock, &used);
    return used.tv_sec * 1s + used.tv_nsec * 1ns;
}

uint64_t residentMiB() {
    uint64_t mapped = 0;
    uint64_t resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    return resident * ::getpagesize() >> 20;
}

// Waits for the call's end, and brings it about past a limit. Gives that limit in words.
std::string watch(GuardedCall& call, pthread_t thread, const LibraryLimits& limits) {
    std::optional<uint64_t> memoryAtFirst;
    std::string limit;
    while (limit.empty()) {
        if (endsWithin(call, 25ms))
            return limit;
        const uint64_t memory = residentMiB();
        memoryAtFirst = memoryAtFirst.value_or(memory);
        if (memory > *memoryAtFirst + limits.memoryMiB)
            limit = fmt::format("needed more than {} MiB of memory", limits.memoryMiB);
        else if (processorTimeOf(thread) > limits.processorTime)
            limit = fmt::format("did not finish in {:g} seconds", limits.processorTime / 1.0s);
    }
    do {
        call.stopRequests++;
        ::pthread_kill(thread, stopSignal);
    } while (!endsWithin(call, 5ms));
    return limit;
}

} // namespace

std::optional<LibraryFailure> runGuarded(std::string_view library, const std::function<void()>& work,
                                         const LibraryLimits& limits) {
    static const std::vector<AddressRange> lockingCode = findLockingCode();
    const auto failure = [&](bool crashed, std::string_view what) {
        return LibraryFailure{crashed, fmt::format("{} {}", library, what)};
    };
    GuardedCall call{work, lockingCode};
    ::sem_init(&call.ended, 0, 0);
    const GuardHandlers handlers;
    const std::optional<pthread_t> thread = startThread(call);
    if (!thread)
        return failure(false, "cannot start, for want of memory or threads");
    const std::string limit = watch(call, *thread, limits);
    if (const int signal = call.endingSignal; signal != 0) {
        ::pthread_detach(*thread);
        return signal == stopSignal ? failure(false, limit)
                                    : failure(true, fmt::format("crashed ({})", ::strsignal(signal)));
    }
    ::pthread_join(*thread, nullptr);
    try {
        if (call.thrown)
            std::rethrow_exception(call.thrown);
    } catch (const std::bad_alloc&) {
        return failure(false, "ran out of memory");
    } catch (const std::logic_error& error) {
        return failure(true, fmt::format("crashed ({})", error.what()));
    }
    return std::nullopt;
}

} // namespace reticle
