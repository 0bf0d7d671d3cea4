// A buffer's bytes as rows of typed values. Only the rows that are asked for are read.
#pragma once

#include "debugger/resources/usage.h"
#include "debugger/tree/frame_tree.h"

namespace reticle {

// `command` is the one through whose eyes it is seen, if any.
BufferRows bufferRowsOf(const Frame& frame, const Access& access, std::optional<size_t> command,
                        const Blob& contents, const BufferRequest& request, EmulatedReplay& emulator);

} // namespace reticle
