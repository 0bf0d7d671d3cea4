// The frame's tree as the panels list it. These run on the session's thread.
#pragma once

#include "debugger/session.h"

#include <map>

namespace reticle::window {

struct OutlineRow {
    TreeRow node; // Its path is absolute.
    int depth = 0;
    bool open = false;
};

struct OutlineRequest {
    std::map<std::string, bool> opened; // What the user has opened or closed, by path.
    std::string search;

    bool operator==(const OutlineRequest&) const = default;
};

// The rows under open nodes, or those that a search finds. Passes start open where there are few.
std::vector<OutlineRow> outlineOf(Session& session, const OutlineRequest& request);

// What the views show for a selected path. Its paths are absolute.
struct Subject {
    TreeRow selected;
    TreeRow owner; // The command, pass or folder that it is, or that it lies in.
    std::vector<TreeRow> images;
    std::vector<TreeRow> buffers;
    std::optional<ThreadGrid> grid;
};

Subject subjectAt(Session& session, const std::string& path);
// The selected one if it is among them, or else the first. Null when there is none.
const TreeRow* chosenAmong(const std::vector<TreeRow>& resources, const Subject& subject);
// Its label, or else its name.
const std::string& titleOf(const TreeRow& row);

} // namespace reticle::window
