// The ways to intercept a vkCmd function.
#pragma once

#include "capture/layer/commands/command_buffer.h"
#include "capture/layer/flatten/playback.h"
#include "capture/layer/loader/hooks.h"

namespace reticle::layer {

template <class Note>
struct NoteCommand {
    template <class Result, class... Arguments>
    [[gnu::flatten]] static void run(const HookSite& site, VkCommandBuffer handle, Arguments... arguments) {
        const auto [next, recording] = commandTargetOf(handle);
        if (recording != nullptr) {
            try {
                recording->slot = site.slot;
                Note{}(*recording, arguments...);
            } catch (...) {
                recording->isIncomplete = true;
            }
        }
        reinterpret_cast<void (*)(VkCommandBuffer, Arguments...)>(next[site.slot])(handle, arguments...);
    }
};

// note(recording, the arguments after the command buffer) copies what they point to, and adds a closure.
template <class Names, class Note>
void addCommand(Hooks& hooks, const Names& names, Note) {
    hooks.add<NoteCommand<Note>>(names);
}

template <class Play>
struct KeepArguments {
    template <class... Arguments>
    void operator()(Recording& recording, Arguments... arguments) const {
        recording.add([=](Playback& playback) {
            playback.describe(playback.site().parameters, arguments...);
            Play{}(playback, arguments...);
        });
    }
};

// For a command whose arguments are values and handles. play(playback, those arguments) runs in a capture.
// Pointers after the last of `parameters` are not listed, and `play` must not follow them.
template <class Names, class Play>
void addPlainCommand(Hooks& hooks, const Names& names, const char* parameters, Play) {
    hooks.add<NoteCommand<KeepArguments<Play>>>(names, parameters);
}

// For one that only appears in the list of calls.
template <class Names>
void addListedCommand(Hooks& hooks, const Names& names, const char* parameters) {
    addPlainCommand(hooks, names, parameters, [](const auto&...) {});
}

// Lists variables as the call's arguments, under their own names.
#define RETICLE_DESCRIBE(playback, ...) (playback).describe(#__VA_ARGS__, __VA_ARGS__)

} // namespace reticle::layer
