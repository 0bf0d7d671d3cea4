// Everything that the window knows of a Session at one moment. It is never changed once published, and
// its large parts are shared with the snapshot before.
#pragma once

#include "debugger/results.h"
#include "debugger/stop.h"
#include "frontend/source.h"

#include <map>

namespace reticle::window {

// The last source that loaded.
struct SourceView {
    std::vector<SourceFile> files;
    std::vector<std::string> editable; // As LoadedSource::editable.
    std::vector<std::string> paths;    // Everything that was read.
    std::vector<Input> inputs;
    std::vector<Diagnostic> notices;
    bool animated = false;
    bool feedsBack = false;               // Each frame reads what the one before left.
    bool bottomUp = false;                // The shaders count the picture's rows from the bottom.
    std::vector<std::string> givenInputs; // Those that the user has set.
    bool draws = false;
    bool structured = false; // It has passes or meshes to find one's way in.
    std::optional<ThreadGrid> grid;
};

// All that differs between the frames of an animation.
struct FrameMoment {
    uint64_t serial = 0;       // Moments with the same serial are the same.
    std::optional<float> time; // Absent while the source's own applies.
    std::optional<float> timeDelta;
    uint32_t frame = 0;
    std::array<float, 4> mouse{};    // As iMouse.
    std::optional<std::string> keys; // As iKeyboard, once the user has pressed any.
    std::optional<Feedback> before;
};

// The last result that rendered.
struct Preview {
    Rendering rendering;
    Bytes rgba8; // Of a picture.
    float time = 0;
    FrameMoment moment;
    Feedback left; // For the next frame.
};

struct Evaluation {
    std::string expression;
    std::optional<Value> value;
    std::string error; // Why there is no value.
};

struct Target {
    enum class Kind { Pixel, Thread, Vertex, Invocation };
    Kind kind = Kind::Pixel;
    std::array<int64_t, 3> id{};
    std::string command;              // Its path. By default the one that makes the result.
    std::optional<uint32_t> fragment; // By default the one that is seen.
    uint32_t instance = 0;
    std::string stage; // Of a tessellation or geometry invocation, whose id is its primitive and its number.

    bool operator==(const Target&) const = default;
};

// Where the picked invocation stands, and what the selected frame sees.
struct Inspection {
    Target target;
    Stop stop;
    std::vector<StackFrame> frames;
    size_t selectedFrame = 0;
    std::vector<Value> locals;
    std::vector<Value> globals;
    std::vector<Evaluation> watches;

    const StackFrame& place() const {
        return selectedFrame < frames.size() ? frames[selectedFrame] : stop.place;
    }
};

// A breakpoint as the user asked for it: on a line, or on a change of `watched`.
struct Mark {
    int id = 0;
    std::string file;
    int line = 0;
    std::string condition;
    std::string watched;
    bool enabled = true;

    bool operator==(const Mark&) const = default;
};

// What the Session made of a Mark.
struct Placement {
    Mark mark;
    Breakpoint breakpoint;
    std::string error;
};

struct Problem {
    enum class Stage { Load, Render, Command };
    Stage stage = Stage::Load;
    std::string code;
    std::vector<Diagnostic> diagnostics; // Never empty. One that has no place has no file.
};

struct Snapshot {
    std::shared_ptr<const SourceView> source;
    std::shared_ptr<const Preview> preview;
    std::shared_ptr<const Inspection> inspection;
    std::shared_ptr<const Inspection> previous; // To show what changed.
    std::map<int, Placement> placements;        // By Mark::id.
    uint64_t arrivals = 0; // Counts the picks and moves, after each of which the source shows the place.
    std::optional<Evaluation> hover;
    std::optional<Problem> problem;        // Why the preview is out of date.
    std::optional<Problem> commandProblem; // Why the last command failed.
    std::vector<std::string> notices;      // The Session's, since the text last changed.

    // Whether the Session holds an older source than the user's.
    bool outdated() const { return problem && problem->stage == Problem::Stage::Load; }
    bool structured() const { return source && source->structured; }
    // The problem's, then the source's notices, then the preview's.
    std::vector<Diagnostic> diagnostics() const;
    // Why the Session refused it, if it did.
    std::string errorOf(const Mark& mark) const;
};

} // namespace reticle::window
