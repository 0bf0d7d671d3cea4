#include "ui/window/frame_model/outline.h"

#include "ui/window/frame_model/selection.h"

#include <algorithm>

namespace reticle::window {
namespace {

using RowKind = TreeRow::Kind;

constexpr size_t fewSiblings = 2;

TreeRow withAbsolutePath(TreeRow row) {
    row.path = absolutePath(row.path);
    return row;
}

bool holdsCommands(const TreeRow& row) {
    return row.kind == RowKind::CommandBuffer || row.kind == RowKind::Pass || row.kind == RowKind::Group;
}

bool startsOpen(const TreeRow& row, size_t siblings) {
    return row.path == "/commands" || (holdsCommands(row) && siblings <= fewSiblings);
}

void addChildren(Session& session, const OutlineRequest& request, const std::string& path, int depth,
                 std::vector<OutlineRow>& rows) {
    std::vector<TreeRow> children = session.list(path).children;
    // It has a panel of its own.
    std::erase_if(children, [](const TreeRow& child) { return child.path == "performance"; });
    const size_t holders = std::ranges::count_if(children, holdsCommands);
    for (TreeRow& child : children) {
        OutlineRow row{withAbsolutePath(std::move(child)), depth};
        const auto choice = request.opened.find(row.node.path);
        row.open = row.node.hasChildren &&
                   (choice == request.opened.end() ? startsOpen(row.node, holders) : choice->second);
        rows.push_back(row);
        if (row.open)
            addChildren(session, request, row.node.path, depth + 1, rows);
    }
}

bool belongsToParent(RowKind kind) {
    return kind == RowKind::Image || kind == RowKind::Buffer || kind == RowKind::Pipeline ||
           kind == RowKind::Shader;
}

void gatherResources(Session& session, const Listing& listing, Subject& subject) {
    for (const TreeRow& child : listing.children) {
        if (child.kind == RowKind::Image)
            subject.images.push_back(withAbsolutePath(child));
        else if (child.kind == RowKind::Buffer)
            subject.buffers.push_back(withAbsolutePath(child));
        else if (child.kind == RowKind::Folder && child.name == "resources")
            gatherResources(session, session.list(absolutePath(child.path)), subject);
    }
}

} // namespace

std::vector<OutlineRow> outlineOf(Session& session, const OutlineRequest& request) {
    std::vector<OutlineRow> rows;
    if (request.search.empty()) {
        addChildren(session, request, "/", 0, rows);
        return rows;
    }
    for (TreeRow& found : session.find(request.search)) {
        found.hasChildren = false;
        rows.push_back({withAbsolutePath(std::move(found))});
    }
    return rows;
}

Subject subjectAt(Session& session, const std::string& path) {
    Listing listing = session.list(path);
    Subject subject{.selected = withAbsolutePath(listing.self)};
    while (belongsToParent(listing.self.kind))
        listing = session.list(parentPath(absolutePath(listing.self.path)));
    subject.owner = withAbsolutePath(listing.self);
    gatherResources(session, listing, subject);
    if (subject.owner.kind == RowKind::Dispatch) {
        try {
            subject.grid = session.threadGrid(subject.owner.path);
        } catch (const Error& error) {
            // A shader that cannot be stepped still has resources to show.
            if (error.code() == "cancelled")
                throw;
        }
    }
    return subject;
}

const TreeRow* chosenAmong(const std::vector<TreeRow>& resources, const Subject& subject) {
    const auto found = std::ranges::find(resources, subject.selected.path, &TreeRow::path);
    if (found != resources.end())
        return &*found;
    return resources.empty() ? nullptr : &resources.front();
}

const std::string& titleOf(const TreeRow& row) {
    return row.label.empty() ? row.name : row.label;
}

} // namespace reticle::window
