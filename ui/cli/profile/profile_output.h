// A profile as text, as JSON and as files. A `limit` cuts each list to that many rows; 0 keeps all.
#pragma once

#include "debugger/profile/profile.h"
#include "ui/cli/commands/command.h"

namespace reticle {

// The passes, the functions, and the costliest functions' source with each line's figures beside it.
StyledText textOfProfile(const ProfileReport& report, size_t limit);
StyledText textOfCounters(const ProfileReport& report, size_t limit);
// One line for each pass that an edit changed.
StyledText textOfEditTimes(const ProfileReport& report);
Json jsonOfProfile(const ProfileReport& report, size_t limit);
Json jsonOfEditTimes(const ProfileReport& report);

// `what` is "timeline", "lines", "counters", "cost" or "overdraw", or empty for the extension's usual one.
// Fails with "bad-arguments" if that cannot be saved under this name.
std::string checkedExport(const std::string& path, const std::string& what);
void exportProfile(const ProfileReport& report, const std::string& path, const std::string& what);

template <class Row>
std::span<const Row> firstRows(const std::vector<Row>& rows, size_t limit) {
    return {rows.data(), limit == 0 ? rows.size() : std::min(limit, rows.size())};
}

} // namespace reticle
