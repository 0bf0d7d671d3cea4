#include "ui/dap/model/breakpoint_set.h"

#include <algorithm>

namespace reticle::dap {

Breakpoint BreakpointSet::add(Session& session, const WantedBreakpoint& wanted) const {
    if (wanted.kind == WantedBreakpoint::Kind::Function)
        return session.addBreakpoint(wanted.name, wanted.condition, wanted.hits, wanted.message);
    if (wanted.kind == WantedBreakpoint::Kind::Data) {
        if (!wanted.condition.empty() || !wanted.hits.empty())
            fail("unsupported",
                 "a data breakpoint takes no condition or hit count; watch the condition itself");
        const size_t frame = frames_.contains(wanted.name) ? frames_.at(wanted.name) : 0;
        if (frame < session.backtrace().size())
            session.selectFrame(frame);
        return session.addWatchpoint(wanted.name);
    }
    const SourceFile* const file = sources_.find(wanted.source);
    if (file == nullptr)
        fail("no-such-file", "this file is no source of {}", session.path());
    if (isStale_ && !file->path.empty())
        fail("compile-error", "it will be set once the saved files compile");
    return session.addBreakpoint(fmt::format("{}:{}", file->name, wanted.line), wanted.condition, wanted.hits,
                                 wanted.message);
}

void BreakpointSet::place(Session& session, Entry& entry) {
    try {
        if (!entry.placed)
            entry.placed = add(session, entry.wanted);
    } catch (const Error& error) {
        entry.problem = error.what();
    }
}

Json BreakpointSet::describe(const Entry& entry) const {
    Json json = Json::object({{"id", entry.id}, {"verified", entry.placed.has_value()}});
    if (!entry.placed) {
        json.add("reason", entry.problem.empty() ? "pending" : "failed");
        json.add("message", entry.problem.empty() ? "it will be set at the launch" : entry.problem);
        if (entry.wanted.kind == WantedBreakpoint::Kind::Line)
            json.add("line", style_.lineToClient(entry.wanted.line));
    } else if (entry.wanted.kind != WantedBreakpoint::Kind::Data) {
        json.add("source", sources_.describe(entry.placed->file));
        json.add("line", style_.lineToClient(entry.placed->line));
    }
    return json;
}

void BreakpointSet::tell(const char* reason, Entry& entry) {
    const Json json = describe(entry);
    entry.told = json.text();
    channel_.event("breakpoint", Json::object({{"reason", reason}, {"breakpoint", json}}));
}

Json BreakpointSet::replace(Session* session, WantedBreakpoint::Kind kind, const SourceKey& source,
                            const std::vector<WantedBreakpoint>& wanted) {
    const auto isReplaced = [&](const Entry& entry) {
        return entry.wanted.kind == kind && entry.wanted.source == source;
    };
    std::vector<Entry> old;
    std::ranges::copy_if(entries_, std::back_inserter(old), isReplaced);
    std::erase_if(entries_, isReplaced);

    Json list = Json::array();
    for (const WantedBreakpoint& one : wanted) {
        const bool mayHaveMoved = isStale_ && kind == WantedBreakpoint::Kind::Line;
        const auto same = mayHaveMoved ? old.end() : std::ranges::find(old, one, &Entry::wanted);
        Entry& entry = entries_.emplace_back(same == old.end() ? Entry{one, ++lastId_} : *same);
        if (same != old.end())
            old.erase(same);
        if (session != nullptr)
            place(*session, entry);
        entry.told = describe(entry).text();
        list.append(describe(entry));
    }
    for (const Entry& entry : old)
        if (entry.placed && session != nullptr)
            session->deleteBreakpoint(entry.placed->id);
    return list;
}

void BreakpointSet::update(Session& session) {
    const std::vector<Breakpoint> actual = session.breakpoints();
    for (auto entry = entries_.begin(); entry != entries_.end();) {
        if (entry->placed) {
            const auto found = std::ranges::find(actual, entry->placed->id, &Breakpoint::id);
            if (found == actual.end()) {
                tell("removed", *entry);
                entry = entries_.erase(entry);
                continue;
            }
            if (entry->wanted.kind == WantedBreakpoint::Kind::Line && found->line != entry->placed->line)
                entry->wanted.line = found->line;
            entry->placed = *found;
        }
        place(session, *entry);
        if (describe(*entry).text() != entry->told)
            tell("changed", *entry);
        ++entry;
    }
    // The protocol cannot tell a client of a condition, and the client would then send it back without one.
    for (const Breakpoint& made : actual)
        if (find(made.id) == nullptr && (made.watched + made.condition + made.hits + made.message).empty())
            tell("new", entries_.emplace_back(Entry{
                            {.source = sources_.keyOf(made.file), .line = made.line}, ++lastId_, made}));
}

void BreakpointSet::unplace() {
    isStale_ = false;
    for (Entry& entry : entries_)
        entry.placed.reset();
}

const BreakpointSet::Entry* BreakpointSet::find(int sessionId) const {
    const auto found = std::ranges::find_if(
        entries_, [&](const Entry& entry) { return entry.placed && entry.placed->id == sessionId; });
    return found == entries_.end() ? nullptr : &*found;
}

bool BreakpointSet::canStop() const {
    return std::ranges::any_of(
        entries_, [](const Entry& entry) { return entry.placed && entry.wanted.message.empty(); });
}

} // namespace reticle::dap
