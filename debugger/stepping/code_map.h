// The lines on which a frame's shaders can stop, for placing breakpoints before anything runs.
#pragma once

#include "frame/frame.h"

namespace reticle {

struct CodePlace {
    std::string file;
    int line = 0;
    std::string function; // Set when the place was given as a function: it means each entry to it.
    std::string note;     // Says so when it is not the line that was asked for.
};

class CodeMap {
public:
    explicit CodeMap(const Frame& frame);

    // LINE, FILE:LINE or FUNCTION. Fails with "no-such-line", "no-such-file" or "unknown-name".
    CodePlace resolve(const std::string& place, const std::string& currentFile) const;
    // The statement that holds the line, or else the next one.
    std::optional<int> nearestLine(const std::string& file, int line) const;

private:
    std::string fileNamed(const std::string& name) const;

    std::vector<SourceFile> files_;                        // Without their text.
    std::map<std::string, std::map<int, int>> statements_; // By file: first line to last.
    std::map<std::string, CodePlace> functions_;
};

} // namespace reticle
