// The user's breakpoints. They belong to the window, so that they can be set in text that does not compile,
// and follow their lines through edits.
#pragma once

#include "ui/window/model/snapshot.h"

#include <set>

namespace reticle::window {

class Marks {
public:
    const std::vector<Mark>& all() const { return marks_; }
    const Mark* at(const std::string& file, int line) const;

    void toggle(const std::string& file, int line);
    // Adds a mark that has no id, and replaces one that has.
    void put(Mark mark);
    void remove(int id);

    void follow(const SourceFile& before, const SourceFile& after);
    // Moves each new mark to the line where the Session put it: the next one with code.
    void settle(const std::map<int, Placement>& placements);

private:
    void dropDuplicates();

    std::vector<Mark> marks_;
    std::set<int> unsettled_;
    int lastId_ = 0;
};

} // namespace reticle::window
