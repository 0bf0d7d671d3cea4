#include "frontend/amber/budget.h"

#include "base/error.h"
#include "base/memory/room.h"

namespace reticle::amber {

void Budget::spend(uint64_t bytes, int line) {
    constexpr uint64_t mostScriptBytes = uint64_t{8} << 30;
    try {
        if (bytes > mostScriptBytes - spent)
            fail("too-large", "the script's data and commands would take more than {}",
                 spelledBytes(mostScriptBytes));
        spent += bytes;
        requireRoom(spent, "the script's data and commands");
    } catch (const Error& error) {
        if (line == 0)
            throw;
        failAt(error.code().c_str(), file, line, error.what());
    }
}

} // namespace reticle::amber
