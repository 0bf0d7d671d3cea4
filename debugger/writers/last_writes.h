// The write that left an element as it is at some place in the frame.
#pragma once

#include "debugger/writers/shader_writes.h"

namespace reticle {

struct LastWrite {
    size_t command = 0;
    ElementWrite write;       // Without the value.
    std::optional<Pick> pick; // Of an invocation.
    // Of a fragment that was drawn to it. Its statement is then not known yet.
    bool isDrawn = false;
    std::optional<uint32_t> color;
    bool isBlended = false;
    std::optional<StoredElement> source; // As TransferWrite has it.
};

// By element, among the first `commandCount` commands. Absent where the first contents are left.
std::vector<std::optional<LastWrite>>
lastWritesOf(const HistorySource& source, const std::vector<StoredElement>& elements, size_t commandCount);

// The thread whose store is seen at a pixel of the picture that a node leaves, if it is a thread's.
std::optional<InvocationStep> threadAtPixel(const HistorySource& source, const TreeNode& node, int64_t x,
                                            int64_t y, uint32_t layer);

// Whether a channel is a NaN or an infinity.
bool hasNonFiniteChannel(const FormatInfo& format, const Texel& texel);

} // namespace reticle
