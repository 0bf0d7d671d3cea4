// The breakpoints that the client has asked for. They may come before the Session and outlive it, so each is
// placed when it can be, and the client hears of every change.
#pragma once

#include "debugger/session.h"
#include "ui/dap/model/sources.h"
#include "ui/dap/protocol/channel.h"

namespace reticle::dap {

struct WantedBreakpoint {
    enum class Kind { Line, Function, Data };
    Kind kind = Kind::Line;
    SourceKey source;
    int line = 0;
    std::string name; // A function, or a watched expression.
    std::string condition;
    std::string hits;
    std::string message;

    bool operator==(const WantedBreakpoint&) const = default;
};

class BreakpointSet {
public:
    struct Entry {
        WantedBreakpoint wanted;
        int id = 0;
        std::optional<Breakpoint> placed;
        std::string problem; // Empty while it has not been tried.
        std::string told;    // What the client last heard.
    };

    BreakpointSet(Channel& channel, const Sources& sources, const ClientStyle& style)
        : channel_(channel), sources_(sources), style_(style) {}

    // Takes the place of all of one kind and source, and gives the list for the response. The session may be
    // null. Those that were there already are left alone, so that a watch keeps to its variable.
    Json replace(Session* session, WantedBreakpoint::Kind kind, const SourceKey& source,
                 const std::vector<WantedBreakpoint>& wanted);
    // The frame in which a watched expression is to be read.
    void setFrameOf(const std::string& expression, size_t frame) { frames_[expression] = frame; }
    // While the files are ahead of the session, lines wait.
    void setStale(bool isStale) { isStale_ = isStale; }

    // Catches up with an edit, a new place, or the debug console's `break` and `delete`.
    void update(Session& session);
    // For a new Session.
    void unplace();

    // By the Session's id. Null for one that the client does not know.
    const Entry* find(int sessionId) const;
    bool canStop() const;

private:
    void place(Session& session, Entry& entry);
    Breakpoint add(Session& session, const WantedBreakpoint& wanted) const;
    Json describe(const Entry& entry) const;
    void tell(const char* reason, Entry& entry);

    Channel& channel_;
    const Sources& sources_;
    const ClientStyle& style_;
    std::vector<Entry> entries_;
    std::map<std::string, size_t> frames_;
    int lastId_ = 0;
    bool isStale_ = false;
};

} // namespace reticle::dap
