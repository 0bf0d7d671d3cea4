// A buffer's words as a table, with those that were written marked.
#pragma once

#include "ui/window/compute/words.h"
#include "ui/window/frame_widgets/data_table.h"

namespace reticle::window {

class WordsTable {
public:
    // With `revealsWrites` it scrolls to a written element, unless one is in view.
    void draw(const Box& box, const WordsView& view, bool revealsWrites);
    // When it is next drawn.
    void scrollTo(size_t element) { wanted_ = element; }

private:
    std::optional<size_t> wanted_;
    DataTable table_;
};

} // namespace reticle::window
