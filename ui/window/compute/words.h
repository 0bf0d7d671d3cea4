// A buffer's words, made ready to be drawn as a table, an image or a plot. It is made on the session's
// thread.
#pragma once

#include "debugger/live_memory.h"
#include "debugger/results.h"
#include "ui/window/insight/plot.h"

namespace reticle::window {

struct WordsView {
    // With 0 columns, the image is about square.
    WordsView(LiveMemory contents, uint32_t wantedColumns);

    size_t elements() const { return memory.words.size() / memory.element.size(); }
    std::string wordText(size_t word) const;
    // "[12] = 0.5, 1"
    std::string elementText(size_t element) const;

    LiveMemory memory;
    std::vector<size_t> written; // The first few thousand such elements.
    Plot plot;
    size_t elementsInPoint = 1;
    uint32_t columns = 1;
    uint32_t rows = 1;
    std::vector<ImU32> paints; // Of the first elements, if there are more than a texture holds.
};

// What differs from `before`, which may be null, counts as written.
LiveMemory wordsOfResult(const Rendering& result, const Rendering* before);

} // namespace reticle::window
