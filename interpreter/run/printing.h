// The messages of debugPrintfEXT.
#pragma once

#include "interpreter/run/definedness.h"

#include <mutex>

namespace reticle {

// What a Print operation writes in one lane. With `definedness`, an argument that has no value says so.
std::string formatPrint(const Op& op, const Lanes& lanes, uint32_t lane,
                        const Definedness* definedness = nullptr);

// The first messages of a whole run, by command, stage and invocation, whichever threads ran them.
class PrintLog {
public:
    static constexpr size_t mostMessages = 100;

    // What is printed from now on comes after all that was printed before.
    void beginCommand() { ++command_; }
    void add(const Op& op, const Lanes& lanes);
    // Each with its place and its invocation; then how many were left out, if any were.
    std::vector<std::string> lines() const;

private:
    using Order = std::array<uint32_t, 5>;

    std::mutex mutex_;
    std::multimap<Order, std::string> messages_;
    uint64_t total_ = 0;
    uint32_t command_ = 0;
};

} // namespace reticle
