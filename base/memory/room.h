// How much memory this process may use. Linux grants far more than it has and then kills whoever touches it,
// so work whose size a file dictates asks here first.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace reticle {

// Such as "512 bytes" or "1.5 GiB".
std::string spelledBytes(uint64_t bytes);

// Fails with "out-of-memory" if `what` needs more than RETICLE_MEMORY_MIB or, without that, than the least of
// the machine's memory and swap, its container's limit and the process's own.
void requireRoom(uint64_t bytes, std::string_view what);

} // namespace reticle
