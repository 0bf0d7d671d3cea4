// Books the tallies of commands to source lines, functions and call stacks.
#pragma once

#include "debugger/counting/frame_counter.h"

namespace reticle {

using ActivityCosts = std::array<Cost, activityNames.size()>;
using LineKey = std::pair<uint32_t, int>; // A file of the report, and a line.

// What a command, or all those of a pass, came to.
struct WorkCosts {
    std::map<LineKey, Cost> byLine;
    std::map<spv::ExecutionModel, Cost> byStage;

    Cost total() const;
    WorkCosts& operator+=(const WorkCosts& other);
};

class Ledger {
public:
    explicit Ledger(const Frame& frame) : frame_(frame) {}

    WorkCosts book(const CommandTally& command, const std::string& passName);
    double shareOf(Cost cost) const;
    // Fills in the files, lines, functions and flame graph.
    void close(ProfileReport& report) const;

private:
    struct Account {
        LineKey place;
        uint64_t hits = 0;
        uint64_t lanes = 0;
        uint64_t warps = 0;
        ActivityCosts own{};
        Cost called = 0;
    };
    struct Stack {
        Cost cost = 0;
        std::optional<LineKey> place;
        std::map<std::string, Stack> children;
    };
    class StageBooking;

    uint32_t fileNumber(const Shader& shader, const std::string& name);
    SourceCost costOf(const Account& account) const;
    FlameNode flameOf(const std::string& name, const Stack& stack) const;

    const Frame& frame_;
    std::vector<SourceFile> files_;
    std::map<std::pair<const Shader*, std::string>, uint32_t> fileNumbers_;
    std::map<LineKey, Account> lines_;
    std::map<std::pair<uint32_t, std::string>, Account> functions_; // By file and name.
    Stack root_;
};

} // namespace reticle
