#include "base/leftovers.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <filesystem>

namespace reticle {
namespace {

// A signal handler can take no lock and must not meet freed memory, so the tables are fixed. What does not
// fit is still cleared by its owner, unless the process ends abruptly.
struct LeftoverSlot {
    enum class State : uint8_t { Free, Taken, Ready };
    std::atomic<State> state = State::Free;
    std::array<char, PATH_MAX> path{};
};
constinit std::array<LeftoverSlot, 16> leftoverSlots;
constinit std::array<std::atomic<pid_t>, 64> leftoverChildren{};

void replaceLeftoverChild(pid_t old, pid_t next) {
    for (std::atomic<pid_t>& slot : leftoverChildren)
        if (pid_t expected = old; slot.compare_exchange_strong(expected, next))
            return;
}

// opendir would allocate.
void removeFolderOfFiles(const char* path) {
    const int folder = ::open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder < 0)
        return;
    alignas(dirent64) std::array<char, 2048> entries{};
    for (ssize_t size = 0; (size = ::getdents64(folder, entries.data(), entries.size())) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
            ::unlinkat(folder, entry->d_name, 0);
            at += entry->d_reclen;
        }
    }
    ::close(folder);
    ::rmdir(path);
}

} // namespace

LeftoverPath::LeftoverPath(const std::string& path) {
    std::error_code ignored;
    const std::string whole = std::filesystem::absolute(path, ignored);
    for (size_t index = 0; index < leftoverSlots.size() && whole.size() < PATH_MAX; ++index) {
        LeftoverSlot& slot = leftoverSlots[index];
        auto expected = LeftoverSlot::State::Free;
        if (slot.state.compare_exchange_strong(expected, LeftoverSlot::State::Taken)) {
            slot.path[whole.copy(slot.path.data(), whole.size())] = '\0';
            slot.state = LeftoverSlot::State::Ready;
            slot_ = static_cast<int>(index);
            return;
        }
    }
}

LeftoverPath::~LeftoverPath() {
    auto expected = LeftoverSlot::State::Ready;
    if (slot_ >= 0)
        leftoverSlots[slot_].state.compare_exchange_strong(expected, LeftoverSlot::State::Free);
}

void addLeftoverChild(pid_t child) {
    replaceLeftoverChild(0, child);
}

void dropLeftoverChild(pid_t child) {
    replaceLeftoverChild(child, 0);
}

void clearLeftovers() {
    for (std::atomic<pid_t>& slot : leftoverChildren)
        if (const pid_t child = slot.exchange(0); child > 0)
            ::kill(-child, SIGKILL);
    for (LeftoverSlot& slot : leftoverSlots) {
        // It stays taken, so that no other thread can write another path into it meanwhile.
        auto expected = LeftoverSlot::State::Ready;
        if (slot.state.compare_exchange_strong(expected, LeftoverSlot::State::Taken) &&
            ::unlink(slot.path.data()) != 0)
            removeFolderOfFiles(slot.path.data());
    }
}

} // namespace reticle
