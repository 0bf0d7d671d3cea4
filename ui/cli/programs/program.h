// All that a program's file needs: its declaration, its Call, and the options that several programs share.
#pragma once

#include "debugger/session.h"
#include "ui/cli/arguments/call.h"
#include "ui/cli/output/console.h"
#include "ui/cli/programs/interrupt.h"

namespace reticle {

// `more`, and then the options of any SOURCE.
std::vector<const OptionGroup*> sourceOptionGroups(std::initializer_list<const OptionGroup*> more = {});
// From those options, and from --on.
SessionOptions sessionOptionsOf(const Call& call);
// Shows the source's notices. Fails with a WrongCall.
std::unique_ptr<Session> openSession(const std::string& path, const Call& call, const Console& console);

struct CallPick {
    std::optional<std::array<int64_t, 2>> pixel;
    std::optional<std::array<int64_t, 3>> thread;
    std::optional<int64_t> vertex;
};

// --pixel, --thread and --vertex.
const OptionGroup& pickOptions();
CallPick pickOf(const Call& call);

} // namespace reticle
