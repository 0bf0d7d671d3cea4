#include "base/file_watcher.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <utility>

namespace reticle {

FileWatcher::FileWatcher(std::function<void()> wake)
    : wake_(std::move(wake)), events_(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK)),
      closing_(::eventfd(0, EFD_CLOEXEC)), thread_([this] { listen(); }) {}

FileWatcher::~FileWatcher() {
    ::eventfd_write(closing_, 1);
    thread_.join();
    ::close(events_);
    ::close(closing_);
}

bool FileWatcher::watch(const std::string& path) {
    namespace fs = std::filesystem;
    const std::lock_guard lock(mutex_);
    std::error_code ignored;
    bool watched = false;
    // A symbolic link can be replaced, and so can the file that it leads to.
    const fs::path link = fs::absolute(path, ignored);
    for (const fs::path& file : {link, fs::weakly_canonical(link, ignored)}) {
        const int folder = ::inotify_add_watch(events_, file.parent_path().c_str(),
                                               IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE);
        if (folder >= 0)
            entries_.push_back({folder, file.filename().string(), path});
        watched = watched || folder >= 0;
    }
    return watched;
}

std::set<std::string> FileWatcher::takeChanges() {
    const std::lock_guard lock(mutex_);
    return std::exchange(changes_, {});
}

void FileWatcher::listen() {
    std::array<pollfd, 2> sources{{{events_, POLLIN}, {closing_, POLLIN}}};
    alignas(inotify_event) std::array<char, 16384> bytes{};
    while (sources[1].revents == 0) {
        ::poll(sources.data(), sources.size(), -1);
        const ssize_t size = ::read(events_, bytes.data(), bytes.size());
        const std::lock_guard lock(mutex_);
        for (ssize_t at = 0; at < size;) {
            const auto* event = reinterpret_cast<const inotify_event*>(&bytes[at]);
            at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
            const bool eventsWereLost = (event->mask & IN_Q_OVERFLOW) != 0;
            for (const Entry& entry : entries_) {
                if (eventsWereLost ||
                    (event->len > 0 && event->wd == entry.folder && entry.name == event->name))
                    changes_.insert(entry.path);
            }
        }
        if (!changes_.empty())
            wake_();
    }
}

} // namespace reticle
