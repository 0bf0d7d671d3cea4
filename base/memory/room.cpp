#include "base/memory/room.h"

#include "base/error.h"

#include <sys/resource.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>

namespace reticle {
namespace {

uint64_t roomOfMachine() {
    uint64_t room = UINT64_MAX;
    if (struct sysinfo machine{}; ::sysinfo(&machine) == 0)
        room = (uint64_t{machine.totalram} + machine.totalswap) * machine.mem_unit;
    if (uint64_t container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container)
        room = std::min(room, container);
    for (const auto kind : {RLIMIT_AS, RLIMIT_DATA})
        if (rlimit limit{}; ::getrlimit(kind, &limit) == 0)
            room = std::min<uint64_t>(room, limit.rlim_cur);
    return room;
}

uint64_t roomOfProcess() {
    static const uint64_t ofMachine = roomOfMachine();
    const char* const chosen = std::getenv("RETICLE_MEMORY_MIB");
    const uint64_t mebibytes = chosen == nullptr ? 0 : std::strtoull(chosen, nullptr, 10);
    return mebibytes == 0 ? ofMachine : std::min(mebibytes, UINT64_MAX >> 20) << 20;
}

} // namespace

std::string spelledBytes(uint64_t bytes) {
    if (bytes < 1024)
        return fmt::format("{} bytes", bytes);
    constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = static_cast<double>(bytes) / 1024;
    size_t unit = 0;
    for (; amount >= 1024; ++unit)
        amount /= 1024;
    return fmt::format("{:.4g} {}", amount, units.at(unit));
}

void requireRoom(uint64_t bytes, std::string_view what) {
    constexpr uint64_t alwaysThere = 1 << 20;
    if (bytes > alwaysThere && bytes > roomOfProcess())
        fail("out-of-memory", "{} would take {} of memory, and Reticle may use only {} here", what,
             spelledBytes(bytes), spelledBytes(roomOfProcess()));
}

} // namespace reticle
