// Lets buffers and images go back in time. It hears of each write, and keeps only the pages that were
// written, so its cost does not depend on the size of the resources. Snapshots share unchanged pages.
#pragma once

#include "interpreter/run/bindings.h"

#include <bitset>
#include <map>
#include <memory>
#include <set>

namespace reticle {

class WriteJournal : public WriteListener {
public:
    static constexpr size_t pageBytes = 512;

    // A page may reach past the end of a resource, so only the bytes that were written are ever touched.
    struct Page {
        std::array<std::byte, pageBytes> bytes{};
        std::bitset<pageBytes> written;
    };
    using Snapshot = std::map<std::byte*, std::shared_ptr<const Page>>;

    void willWrite(std::span<std::byte> bytes) override;

    const Snapshot& snapshot();
    void restore(const Snapshot& snapshot);

private:
    std::map<std::byte*, Page> originals_;
    Snapshot latest_;
    std::set<std::byte*> changed_; // Since `latest_`.
};

} // namespace reticle
