#include "debugger/timeline/write_journal.h"

namespace reticle {

void WriteJournal::willWrite(std::span<std::byte> bytes) {
    while (!bytes.empty()) {
        const size_t first = reinterpret_cast<uintptr_t>(bytes.data()) % pageBytes;
        const size_t count = std::min(bytes.size(), pageBytes - first);
        std::byte* const start = bytes.data() - first;
        Page& original = originals_[start];
        changed_.insert(start);
        for (size_t at = first; at < first + count; ++at)
            if (!original.written[at]) {
                original.bytes[at] = start[at];
                original.written.set(at);
            }
        bytes = bytes.subspan(count);
    }
}

const WriteJournal::Snapshot& WriteJournal::snapshot() {
    for (std::byte* const start : changed_) {
        auto page = std::make_shared<Page>(originals_.at(start));
        for (size_t at = 0; at < pageBytes; ++at)
            if (page->written[at])
                page->bytes[at] = start[at];
        latest_[start] = std::move(page);
    }
    changed_.clear();
    return latest_;
}

void WriteJournal::restore(const Snapshot& snapshot) {
    const auto pageIn = [](const Snapshot& pages, std::byte* start) {
        const auto found = pages.find(start);
        return found == pages.end() ? nullptr : found->second.get();
    };
    for (const auto& [start, original] : originals_) {
        const Page* const wanted = pageIn(snapshot, start);
        if (wanted == pageIn(latest_, start) && !changed_.contains(start))
            continue;
        for (size_t at = 0; at < pageBytes; ++at)
            if (original.written[at])
                start[at] = wanted != nullptr && wanted->written[at] ? wanted->bytes[at] : original.bytes[at];
    }
    latest_ = snapshot;
    changed_.clear();
}

} // namespace reticle
