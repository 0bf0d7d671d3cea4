// Where each line of the sources went in an edit.
#pragma once

#include "frame/shader.h"

#include <map>

namespace reticle {

class LineMap {
public:
    LineMap(const std::vector<SourceFile>& before, const std::vector<SourceFile>& after);

    // A line that was changed goes to what replaced it, and one that was deleted to the line after.
    int operator()(const std::string& file, int line) const;

private:
    std::map<std::string, std::vector<int>> moved_; // For each changed file, by old line from 0.
};

} // namespace reticle
