// The command and the invocation that a pick stands for.
#pragma once

#include "debugger/session/state.h"

namespace reticle {

struct PickTarget {
    size_t command = 0;
    Pick pick;
};

// Fails with "no-such-invocation".
PickTarget targetOfPick(const Frame& frame, const TreeNode& node, const PickRequest& request,
                        Replayer& replayer, Backend backend, Progress& progress);

} // namespace reticle
