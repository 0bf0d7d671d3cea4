// Command buffers, and finding one from its handle in a few instructions.
#pragma once

#include "capture/layer/commands/recording.h"
#include "capture/layer/objects/device.h"

#include <unordered_set>

namespace reticle::layer {

struct CommandBufferObject : Tracked {
    // Shared with the primaries that execute it and the submissions that still wait, which outlive its reset.
    std::shared_ptr<Recording> recording = std::make_shared<Recording>();
};

struct CommandPoolObject : Tracked {
    std::unordered_set<VkCommandBuffer> buffers;
};

// All that a command's hook needs. A command buffer takes a vacant one near its handle's hash when it is
// allocated, so that recording on many threads shares no lock.
struct alignas(64) CommandShortcut {
    std::atomic<VkCommandBuffer> handle;
    CallCursor cursor; // Has room only while the command buffer is being recorded.
    const PFN_vkVoidFunction* next;
    Recording* recording;
};

constexpr unsigned commandShortcutBits = 13;
constexpr size_t commandShortcutReach = 8;
inline std::array<CommandShortcut, (1U << commandShortcutBits) + commandShortcutReach> commandShortcuts;

// Each store of a call waits for this address, so it takes no multiplication.
inline CommandShortcut& firstShortcutFor(VkCommandBuffer handle) {
    constexpr uintptr_t offsetMask = ((uintptr_t{1} << commandShortcutBits) - 1) * sizeof(CommandShortcut);
    constexpr unsigned heapBits = 19; // Threads' heaps differ only in the high bits.
    const auto bits = reinterpret_cast<uintptr_t>(handle);
    return *reinterpret_cast<CommandShortcut*>(reinterpret_cast<std::byte*>(commandShortcuts.data()) +
                                               ((bits ^ bits >> heapBits) & offsetMask));
}

// Null when all near it were taken.
inline CommandShortcut* findShortcut(VkCommandBuffer handle) {
    CommandShortcut* const first = &firstShortcutFor(handle);
    for (CommandShortcut* each = first; each != first + commandShortcutReach; ++each)
        if (each->handle.load(std::memory_order_relaxed) == handle) [[likely]]
            return each;
    return nullptr;
}

// For the command buffers that a program leaves behind when it destroys their device.
void releaseShortcuts(const Device& device);

struct CommandTarget {
    const PFN_vkVoidFunction* next;
    Recording* recording; // Null for a command buffer that the layer does not know.
};

CommandTarget lookUpCommandTarget(VkCommandBuffer handle);

inline CommandTarget commandTargetOf(VkCommandBuffer handle) {
    const CommandShortcut* shortcut = findShortcut(handle);
    return shortcut != nullptr ? CommandTarget{shortcut->next, shortcut->recording}
                               : lookUpCommandTarget(handle);
}

} // namespace reticle::layer
