// The life of command buffers, their nesting, and their labelled groups.
#include "capture/layer/commands/command_buffer.h"

#include "capture/layer/commands/command_hooks.h"

namespace reticle::layer {
namespace {

void takeShortcut(Device& device, VkCommandBuffer handle, Recording* recording) {
    for (CommandShortcut& shortcut : std::span(&firstShortcutFor(handle), commandShortcutReach)) {
        if (VkCommandBuffer vacant = VK_NULL_HANDLE;
            shortcut.handle.compare_exchange_strong(vacant, handle)) {
            shortcut.cursor = {};
            shortcut.next = device.next.data();
            shortcut.recording = recording;
            return;
        }
    }
}

void noteCommandBuffers(Device& device, const VkCommandBufferAllocateInfo* info,
                        const VkCommandBuffer* made) {
    const auto pool = device.commandPools.require(info->commandPool);
    for (VkCommandBuffer handle : std::span(made, info->commandBufferCount)) {
        auto buffer = std::make_shared<CommandBufferObject>();
        buffer->recording->device = &device;
        pool->buffers.insert(handle);
        device.commandBuffers.add(handle, buffer);
        takeShortcut(device, handle, buffer->recording.get());
    }
}

void forgetCommandBuffer(Device& device, VkCommandBuffer handle) {
    if (CommandShortcut* shortcut = findShortcut(handle))
        shortcut->handle = VK_NULL_HANDLE;
    device.commandBuffers.remove(handle);
}

void forgetCommandBuffers(Device& device, VkCommandPool handle, uint32_t count,
                          const VkCommandBuffer* buffers) {
    const auto pool = device.commandPools.require(handle);
    for (VkCommandBuffer buffer : std::span(buffers, count))
        if (pool->buffers.erase(buffer) != 0)
            forgetCommandBuffer(device, buffer);
}

void forgetCommandPool(Device& device, VkCommandPool handle, const VkAllocationCallbacks*) {
    if (const auto pool = device.commandPools.remove(handle))
        for (VkCommandBuffer buffer : pool->buffers)
            forgetCommandBuffer(device, buffer);
}

void noteBeginning(Device& device, VkCommandBuffer handle) {
    const auto buffer = device.commandBuffers.require(handle);
    if (buffer->recording.use_count() > 1) {
        buffer->recording = std::make_shared<Recording>();
        buffer->recording->device = &device;
    }
    buffer->recording->clear();
    if (CommandShortcut* shortcut = findShortcut(handle)) {
        shortcut->recording = buffer->recording.get();
        buffer->recording->lendCursor(shortcut->cursor);
    }
}

void noteEnd(VkCommandBuffer handle) {
    if (CommandShortcut* shortcut = findShortcut(handle))
        shortcut->recording->takeCursorBack();
}

template <class Item>
void appendAll(std::vector<Item>& items, const std::vector<Item>& more) {
    items.insert(items.end(), more.begin(), more.end());
}

void noteExecution(Recording& recording, uint32_t count, const VkCommandBuffer* handles) {
    const std::span<const Recording*> secondaries = recording.reserve<const Recording*>(count);
    for (uint32_t i = 0; i < count; ++i) {
        const std::shared_ptr<const Recording> secondary =
            recording.device->commandBuffers.require(handles[i])->recording;
        appendAll(recording.layoutChanges, secondary->layoutChanges);
        appendAll(recording.regions, secondary->regions);
        appendAll(recording.pipelines, secondary->pipelines);
        recording.secondaries.push_back(secondary);
        secondaries[i] = secondary.get();
    }
    recording.add([=, pCommandBuffers = recording.keep(handles, count)](Playback& playback) {
        RETICLE_DESCRIBE(playback, pCommandBuffers);
        for (const Recording* secondary : secondaries)
            playback.playSecondary(*secondary);
    });
}

std::string_view keepText(Recording& recording, const char* text) {
    const std::span<const char> kept = recording.keep(text, text != nullptr ? std::strlen(text) : 0);
    return {kept.data(), kept.size()};
}

void noteGroup(Recording& recording, const char* text) {
    const std::string_view label = keepText(recording, text);
    recording.regions.emplace_back(label);
    recording.add([=](Playback& playback) {
        RETICLE_DESCRIBE(playback, label);
        playback.openGroup(labelFrom(label));
    });
}

void noteGroupEnd(Recording& recording) {
    recording.regions.emplace_back();
    recording.add([](Playback& playback) { playback.closeGroup(); });
}

void noteMarker(Recording& recording, const char* text) {
    recording.add(
        [label = keepText(recording, text)](Playback& playback) { RETICLE_DESCRIBE(playback, label); });
}

void addGroupCommands(Hooks& hooks) {
    addCommand(hooks, RETICLE_VK(vkCmdBeginDebugUtilsLabelEXT),
               [](Recording& recording, const auto* info) { noteGroup(recording, info->pLabelName); });
    addCommand(hooks, RETICLE_VK(vkCmdDebugMarkerBeginEXT),
               [](Recording& recording, const auto* info) { noteGroup(recording, info->pMarkerName); });
    addCommand(hooks, RETICLE_VK(vkCmdEndDebugUtilsLabelEXT), Calling<noteGroupEnd>());
    addCommand(hooks, RETICLE_VK(vkCmdDebugMarkerEndEXT), Calling<noteGroupEnd>());
    addCommand(hooks, RETICLE_VK(vkCmdInsertDebugUtilsLabelEXT),
               [](Recording& recording, const auto* info) { noteMarker(recording, info->pLabelName); });
    addCommand(hooks, RETICLE_VK(vkCmdDebugMarkerInsertEXT),
               [](Recording& recording, const auto* info) { noteMarker(recording, info->pMarkerName); });
}

} // namespace

CommandTarget lookUpCommandTarget(VkCommandBuffer handle) {
    const Device& device = deviceOf(handle);
    const auto buffer = device.commandBuffers.find(handle);
    return {device.next.data(), buffer ? buffer->recording.get() : nullptr};
}

void releaseShortcuts(const Device& device) {
    for (const auto& pool : device.commandPools.all())
        for (VkCommandBuffer buffer : pool->buffers)
            if (CommandShortcut* shortcut = findShortcut(buffer))
                shortcut->handle = VK_NULL_HANDLE;
}

void addCommandBufferHooks(Hooks& hooks) {
    hooks.after(RETICLE_VK(vkCreateCommandPool), [](Device& device, auto, auto, const VkCommandPool* made) {
        device.commandPools.add(*made, std::make_shared<CommandPoolObject>());
    });
    hooks.before(RETICLE_VK(vkDestroyCommandPool), Calling<forgetCommandPool>());
    hooks.after(RETICLE_VK(vkAllocateCommandBuffers), Calling<noteCommandBuffers>());
    hooks.before(RETICLE_VK(vkFreeCommandBuffers), Calling<forgetCommandBuffers>());
    hooks.instead(RETICLE_VK(vkBeginCommandBuffer),
                  [](Device& device, auto next, VkCommandBuffer handle, const auto* info) {
                      shielded([&] { noteBeginning(device, handle); });
                      return next(handle, info);
                  });
    hooks.instead(RETICLE_VK(vkEndCommandBuffer), [](Device&, auto next, VkCommandBuffer handle) {
        noteEnd(handle);
        return next(handle);
    });
    addCommand(hooks, RETICLE_VK(vkCmdExecuteCommands), Calling<noteExecution>());
    addGroupCommands(hooks);
}

} // namespace reticle::layer
