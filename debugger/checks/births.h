// Where the bad values of one group were made. A value that depends on several has a node that joins them.
#pragma once

#include "debugger/checks/detector.h"

namespace reticle {

struct Birth {
    Finding::Kind kind = Finding::Kind::Nan;
    // An infinity is weak: it is followed only for as long as it stays one, and counts only when it is
    // stored.
    bool isWeak = false;
    bool isOnlyLarge = false; // It is finite, and a fault only if the format that it goes into is too narrow.
    bool isSilent = false;    // It is a constant infinity, or an earlier command has answered for it.
    bool isInHelper = false;
    bool isIdentified = false; // Else `place` still lacks its invocation.
    uint32_t invocation = 0;   // In the group: where it was made, or which took it from an earlier stage.
    FaultPlace place;

    // These are for its message.
    const Op* op = nullptr;
    const Bindings* bindings = nullptr;
    const std::string* subject = nullptr; // A resource's label. Without an operation, an output's name.
    std::array<uint32_t, 12> operands{};
};

std::string describeBirth(const Birth& birth);
// For a number that a format, such as "R16_SFLOAT", cannot hold.
std::string describeNarrowing(float number, const FormatInfo& format, float largest);

using BirthId = uint32_t;
constexpr BirthId noBirth = 0;

class BirthTable {
public:
    BirthTable() : nodes_(1) {}

    BirthId add(const Birth& birth);
    // Either may be `noBirth`, and neither weak.
    BirthId join(BirthId first, BirthId second);
    // Null for a join.
    Birth* single(BirthId id) { return nodes_[id].left == noBirth ? &births_[nodes_[id].birth] : nullptr; }
    bool isWeak(BirthId id) const { return nodes_[id].isWeak; }
    // What was never set may be a NaN on a GPU, which a factor of zero does not remove.
    bool mayBeAnything(BirthId id) const { return nodes_[id].mayBeAnything; }

    // Those that no earlier call has visited.
    void visitNew(BirthId id, const std::function<void(Birth&)>& visit);
    std::vector<Birth> listed(BirthId id) const;

    void clear();
    bool isCrowded() const { return nodes_.size() > room_; }
    // Drops what is no longer in use. `forEachUse` passes each id that is to a function, which may change it.
    void compact(const std::function<void(const std::function<void(BirthId&)>&)>& forEachUse);

private:
    static constexpr size_t leastRoom = 1 << 16;

    // A node comes after those that it joins.
    struct BirthNode {
        BirthId left = noBirth;
        BirthId right = noBirth;
        uint32_t birth = 0;
        uint32_t size = 1;    // At least as many as its births.
        uint64_t origins = 0; // A bit for each of theirs, by its hash.
        bool isWeak = false;
        bool mayBeAnything = false;
        bool isVisited = false;
    };

    // It looks only at the nearest nodes.
    bool covers(BirthId whole, BirthId part, int& patience) const;

    std::vector<BirthNode> nodes_;
    std::vector<Birth> births_;
    size_t room_ = leastRoom;
};

} // namespace reticle
