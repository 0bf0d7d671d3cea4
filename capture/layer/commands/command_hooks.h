// The ways to intercept a vkCmd function.
#pragma once

#include "capture/layer/commands/command_buffer.h"
#include "capture/layer/flatten/playback.h"
#include "capture/layer/loader/hooks.h"

namespace reticle::layer {

// A driver records a draw in a few nanoseconds, so even saving registers for a call would show. The commonest
// commands therefore have a quick form, which only writes a closure, and returns false if it cannot.
template <class Quick, class Note>
struct NoteCommand {
    template <class... Arguments>
    using Next = void (*)(VkCommandBuffer, Arguments...);

    template <class Result, const HookSite& Site, class... Arguments>
    [[gnu::flatten]] static void run(VkCommandBuffer handle, Arguments... arguments) {
        CommandShortcut& shortcut = firstShortcutFor(handle);
        const uint16_t slot = Site.slot;
        if (shortcut.handle.load(std::memory_order_relaxed) == handle && shortcut.cursor.hasRoom())
            [[likely]] {
            const auto next = reinterpret_cast<Next<Arguments...>>(shortcut.next[slot]);
            if (Quick{}(CallWriter{shortcut.cursor, slot}, arguments...)) [[likely]]
                return next(handle, arguments...);
        }
        runInFull<Site>(handle, arguments...);
    }

    template <const HookSite& Site, class... Arguments>
    [[gnu::noinline]] static void runInFull(VkCommandBuffer handle, Arguments... arguments) {
        const auto [next, recording] = commandTargetOf(handle);
        if (recording != nullptr) {
            try {
                recording->slot = Site.slot;
                if (!Quick{}(recording->writer(), arguments...))
                    Note{}(*recording, arguments...);
            } catch (...) {
                recording->isIncomplete = true;
            }
        }
        reinterpret_cast<Next<Arguments...>>(next[Site.slot])(handle, arguments...);
    }
};

// In the place of either form.
struct NoNote {
    bool operator()(const auto&...) const { return false; }
};

// note(recording, the arguments after the command buffer) copies what they point to, and adds a closure.
// quick(writer, the same) is tried first.
template <class Names, class Note, class Quick = NoNote>
void addCommand(Hooks& hooks, const Names& names, Note, Quick = {}) {
    hooks.add<NoteCommand<Quick, Note>>(names);
}

template <class Play>
struct KeepArguments {
    template <class... Arguments>
    bool operator()(CallWriter writer, Arguments... arguments) const {
        writer.add([=](Playback& playback) {
            playback.describe(playback.site().parameters, arguments...);
            Play{}(playback, arguments...);
        });
        return true;
    }
};

// For a command whose arguments are values and handles. play(playback, those arguments) runs in a capture.
// Pointers after the last of `parameters` are not listed, and `play` must not follow them.
template <class Names, class Play>
void addPlainCommand(Hooks& hooks, const Names& names, const char* parameters, Play) {
    hooks.add<NoteCommand<KeepArguments<Play>, NoNote>>(names, parameters);
}

// For one that only appears in the list of calls.
template <class Names>
void addListedCommand(Hooks& hooks, const Names& names, const char* parameters) {
    addPlainCommand(hooks, names, parameters, [](const auto&...) {});
}

// Lists variables as the call's arguments, under their own names.
#define RETICLE_DESCRIBE(playback, ...) (playback).describe(#__VA_ARGS__, __VA_ARGS__)

} // namespace reticle::layer
