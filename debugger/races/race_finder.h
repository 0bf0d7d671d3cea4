// Compares each access with the earlier ones to the same bytes. Two race when they are of different
// invocations, one writes, one is not atomic, and nothing orders them.
#pragma once

#include "debugger/races/barrier_roll.h"
#include "debugger/races/group_order.h"
#include "debugger/races/memory_operation.h"
#include "debugger/races/shadow_memory.h"
#include "debugger/races/shared_screen.h"

namespace reticle {

// What all threads share while one stage of one command runs.
struct StageAccesses {
    StageAccesses(const Program& program, const Bindings& bindings) : shadow(program, bindings) {}

    ResourceShadow shadow;
    AccessLog log;
    std::atomic<uint32_t> runs = 0;
    HandOffs handOffs; // Only on one thread.
};

class RaceFinder {
public:
    RaceFinder(const Program& program, StageAccesses& stage, CheckedGroup& group, const BarrierRoll& roll,
               const RaceOptions& options);

    bool wants(const Op& op) const;
    void restart(size_t batches);
    void observe(const Op& op, size_t batch, const Lanes& lanes);
    void passBarrier();

private:
    // Shared memory has one, and buffers and images another.
    struct Ledger {
        AccessLog& log;
        AccessLog::Cursor cursor;
        // The marks from here to the cursor are of one batch, since the last barrier.
        AccessMark turnStart = 0;
        size_t turnBatch = 0;
    };
    struct Site {
        AccessKind kind = AccessKind::Read;
        bool acquires = false;
    };
    // The last event of one operation in one batch.
    struct Recent {
        AccessMark mark = 0;
        uint32_t run = 0;
        uint32_t time = 0;
        LaneMask lanes = 0;
        std::unique_ptr<std::array<uintptr_t, maxLanes>> stored; // Where each lane of a store last wrote.
    };
    // One operation's turn at one page.
    struct Visit {
        const Op& op;
        const Lanes& lanes;
        Ledger& ledger;
        size_t batch;
        AccessKind kind;
        AccessMark mark; // Lane 0's.
        ShadowRegion* region = nullptr;
        ShadowPage* page = nullptr;
    };
    struct Cell {
        uint32_t index = 0; // In the page.
        uint32_t lane = 0;
        uintptr_t address = 0;
    };

    Recent& recentOf(const Op& op, size_t batch);
    AccessMark markFor(const Op& op, size_t batch, const Lanes& lanes, Ledger& ledger);
    void forgetShared();
    void visitCells(Visit& visit, const Site& site);
    template <AccessKind kind>
    LaneMask touchUncontested(const Visit& visit, LaneMask lanes, uintptr_t pageStart);

    // In conflicts.cpp.
    void touch(const Visit& visit, const Cell& cell);
    void remember(const Visit& visit, const Cell& cell);
    bool isOrdered(const Visit& visit, const Cell& cell, AccessMark earlier) const;
    bool lacksCoherence(const Visit& visit, const AccessEvent& earlier) const;
    AccessMark rivalOfKind(const Visit& visit, const Cell& cell, AccessKind kind) const;
    bool storesSameValue(const Visit& visit, const Cell& cell) const;
    bool readsOwnValue(const Visit& visit, const Cell& cell);
    void report(const Visit& visit, const Cell& cell, AccessMark rival);
    std::string describe(const Visit& visit, const Cell& cell, AccessMark rival, const Fault& fault) const;

    const Program& program_;
    StageAccesses& stage_;
    CheckedGroup& group_;
    const BarrierRoll& roll_;
    RaceOptions options_;

    static constexpr uint32_t noSite = UINT32_MAX;
    std::vector<uint32_t> siteOfOp_;
    std::vector<Site> sites_;
    bool hasHandOffs_ = false;
    bool seesOrderOfAtomics_ = false; // It uses the result of one on a buffer or an image.
    HandOffs ownHandOffs_;
    GroupOrder order_;

    std::optional<SharedScreen> screen_; // In the place of the next three.
    AccessLog sharedLog_;
    std::optional<ShadowRegion> sharedShadow_;
    Ledger shared_{sharedLog_};
    Ledger resources_{stage_.log};
    std::vector<Recent> recent_; // By batch, then site.
    std::vector<BatchRoster> rosters_;
    std::vector<uint32_t> rosterRuns_;
    LaneAddresses now_;
};

} // namespace reticle
