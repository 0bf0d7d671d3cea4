// A variable that is known only through DebugValue. It gets a place of its own, which each DebugValue stores
// to. An optimizer drops the DebugValue of an assignment that it removes, and would so leave an old value on
// show; therefore what an assignment in the text has no DebugValue for is forgotten when its line is passed.
#pragma once

#include "interpreter/lower/lowering.h"

namespace reticle {

bool isHeldAsValue(const Type& type);
// Null when neither its values nor the debug info tell.
const Type* followedType(Lowering& lowering, const DebugLocal& local);

class FollowedLocal {
public:
    FollowedLocal(Lowering& lowering, const DebugLocal& local, const Place& place);

    // When it says that a part lies in a variable from here on, this gives that variable and the part.
    std::optional<std::pair<Place, Place>> apply(const DebugUpdate& update);
    void pass(const PassedLines& lines);
    void forget();

private:
    using WordCounts = std::vector<int>; // For each word of the variable.

    WordCounts wordsOf(const DebugUpdate& update) const;
    std::optional<Pointer> partFor(const DebugUpdate& update) const;
    void forget(const WordCounts& words);
    void forgetWhatItHides(const DebugUpdate& update);

    Lowering& lowering_;
    const DebugLocal& local_;
    Place place_;
    std::map<int, WordCounts> assigned_; // By line, as the text has it,
    std::map<int, WordCounts> lost_;     // and less what the DebugValues there describe.
};

} // namespace reticle
