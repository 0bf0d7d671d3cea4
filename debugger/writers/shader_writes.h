// Which invocations of a draw or a dispatch store to an element. The command is run on the emulator, from the
// resources that the chosen back end left before it.
#pragma once

#include "debugger/causes.h"
#include "debugger/tree/history.h"
#include "debugger/writers/store_watcher.h"

namespace reticle {

// Whether it has the element within reach of a store. Attachments do not count.
bool mayStoreTo(const HistorySource& source, size_t command, const StoredElement& element);

// By element, with the first `kept` of each. Fails with "unsupported" when the emulator cannot run it.
std::vector<ElementStores> storesOf(const HistorySource& source, size_t command,
                                    const std::vector<StoredElement>& elements, size_t kept);

// With them, an emulator of its own runs the command as the session's would.
EmulatorOptions emulatorOptionsFor(const HistorySource& source, size_t command, FrameWatcher& watcher);

// Finds the invocations of one command as picks name them.
class InvocationNamer {
public:
    InvocationNamer(const HistorySource& source, size_t command) : source_(source), command_(command) {}

    // Absent in the stages whose invocations have no id of their own.
    std::optional<Pick> pickOf(const ShaderStore& store);
    InvocationStep momentOf(const Pick& pick, uint64_t step) const;
    // Without the value.
    ElementWrite describe(const ShaderStore& store);

private:
    std::optional<Pick> fragmentOf(const ShaderStore& store);
    std::optional<Pick> vertexOf(const ShaderStore& store);

    const HistorySource& source_;
    size_t command_;
    std::map<std::pair<uint32_t, uint32_t>, std::vector<PixelFragment>> fragments_;
    std::optional<DrawMesh> mesh_;
};

} // namespace reticle
