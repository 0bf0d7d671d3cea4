#include "ui/window/model/marks.h"

#include "debugger/stepping/line_map.h"

#include <algorithm>

namespace reticle::window {

const Mark* Marks::at(const std::string& file, int line) const {
    const auto found = std::ranges::find_if(
        marks_, [&](const Mark& mark) { return mark.line == line && mark.file == file; });
    return found == marks_.end() ? nullptr : &*found;
}

void Marks::toggle(const std::string& file, int line) {
    if (const Mark* mark = at(file, line))
        remove(mark->id);
    else
        put({.file = file, .line = line});
}

void Marks::put(Mark mark) {
    if (const auto old = std::ranges::find(marks_, mark.id, &Mark::id); old != marks_.end()) {
        *old = std::move(mark);
        return;
    }
    mark.id = ++lastId_;
    if (mark.watched.empty())
        unsettled_.insert(mark.id);
    marks_.push_back(std::move(mark));
}

void Marks::remove(int id) {
    std::erase_if(marks_, [id](const Mark& mark) { return mark.id == id; });
}

void Marks::follow(const SourceFile& before, const SourceFile& after) {
    if (std::ranges::count(marks_, before.name, &Mark::file) == 0)
        return;
    const LineMap moved({before}, {after});
    const int lastLine = static_cast<int>(std::ranges::count(after.text, '\n')) + 1;
    for (Mark& mark : marks_) {
        if (mark.file == before.name)
            mark.line = std::min(moved(mark.file, mark.line), lastLine);
    }
    dropDuplicates();
}

void Marks::settle(const std::map<int, Placement>& placements) {
    for (Mark& mark : marks_) {
        const auto found = placements.find(mark.id);
        if (found == placements.end() || found->second.mark != mark || unsettled_.erase(mark.id) == 0)
            continue;
        if (found->second.error.empty())
            mark.line = found->second.breakpoint.line;
    }
    dropDuplicates();
}

void Marks::dropDuplicates() {
    std::set<std::pair<std::string, int>> places;
    std::erase_if(marks_, [&](const Mark& mark) {
        return mark.watched.empty() && !places.emplace(mark.file, mark.line).second;
    });
}

} // namespace reticle::window
