// Which rows of a long result a command shows.
#pragma once

#include "ui/cli/commands/command.h"

namespace reticle {

class RowRange {
public:
    // Takes "--all", or a last word "N-M", which includes M. With neither, the request's limit holds.
    explicit RowRange(Request& request);

    bool wasGiven() const { return wasGiven_; }
    uint64_t first() const { return first_; }
    // 0 for all.
    uint64_t count() const { return count_; }
    // One past the last row to show. Fails with "bad-arguments" when the range starts past them all.
    uint64_t end(uint64_t total) const;
    // Says in both forms that rows were left out, if any were.
    void markIfPart(Reply& reply, uint64_t total) const;

private:
    void takeFrom(Request& request);

    std::string command_; // Without the range.
    uint64_t first_ = 0;
    uint64_t count_ = 0;
    bool wasGiven_ = false;
};

} // namespace reticle
