// How a device's functions are intercepted. Each is declared once, with its aliases and a function that takes
// note of the call; the code that finds the device, calls the next layer and stops exceptions is made here.
//
//     hooks.after(RETICLE_VK(vkBindBufferMemory2, "KHR"), [](Device& device, uint32_t count, ...) { ... });
#pragma once

#include "capture/layer/loader/newer_vulkan.h"
#include "capture/layer/objects/device.h"
#include "capture/layer/shielded.h"

#include <map>

namespace reticle::layer {

// One name of one intercepted function.
struct HookSite {
    uint16_t slot = 0; // In Device::next.
    const char* name = nullptr;
    const char* parameters = nullptr; // Their names, where the call is recorded as it is.
};

// `Tag` is a type of its own for each declaration, which gives each its own code and sites.
template <class Function, class Tag, size_t NameCount>
struct HookNames {
    const char* name;
    std::array<const char*, NameCount> suffixes;
};

template <class Function, class Tag, class... Suffixes>
HookNames<Function, Tag, 1 + sizeof...(Suffixes)> hookNames(Tag, const char* name, Suffixes... suffixes) {
    return {name, {"", suffixes...}};
}

#define RETICLE_VK(name, ...) hookNames<PFN_##name>([] {}, #name __VA_OPT__(, ) __VA_ARGS__)
#define RETICLE_NEWER_VK(name, ...) hookNames<newer::PFN_##name>([] {}, #name __VA_OPT__(, ) __VA_ARGS__)

// A named function, where a hook takes a lambda.
template <auto Function>
struct Calling {
    template <class... Arguments>
    auto operator()(Arguments&&... arguments) const {
        return Function(std::forward<Arguments>(arguments)...);
    }
};

// The note of a vkDestroy function.
template <auto Table>
struct Forget {
    template <class Handle>
    void operator()(Device& device, Handle handle, const VkAllocationCallbacks*) const {
        (device.*Table).remove(handle);
    }
};

// When the next layer has succeeded: note(device, the arguments after the handle).
template <class Note>
struct NoteAfter {
    template <class Result, const HookSite& Site, class Handle, class... Arguments>
    static Result run(Handle handle, Arguments... arguments) {
        Device& device = deviceOf(handle);
        const auto next = reinterpret_cast<Result (*)(Handle, Arguments...)>(device.next[Site.slot]);
        if constexpr (std::is_void_v<Result>) {
            next(handle, arguments...);
            shielded([&] { Note{}(device, arguments...); });
        } else {
            const VkResult result = next(handle, arguments...);
            if (result >= VK_SUCCESS)
                shielded([&] { Note{}(device, arguments...); });
            return device.checked(result);
        }
    }
};

// The same, but first. An object is forgotten before the driver can give its handle to another.
template <class Note>
struct NoteBefore {
    template <class Result, const HookSite& Site, class Handle, class... Arguments>
    static Result run(Handle handle, Arguments... arguments) {
        Device& device = deviceOf(handle);
        shielded([&] { Note{}(device, arguments...); });
        return reinterpret_cast<Result (*)(Handle, Arguments...)>(device.next[Site.slot])(handle,
                                                                                          arguments...);
    }
};

// body(device, the next layer's function, all the arguments) makes the call itself, and must not throw.
template <class Body>
struct CallInstead {
    template <class Result, const HookSite& Site, class Handle, class... Arguments>
    static Result run(Handle handle, Arguments... arguments) {
        Device& device = deviceOf(handle);
        return Body{}(device, reinterpret_cast<Result (*)(Handle, Arguments...)>(device.next[Site.slot]),
                      handle, arguments...);
    }
};

class Hooks {
public:
    struct Hook {
        PFN_vkVoidFunction function = nullptr;
        uint16_t slot = 0;
    };

    template <class Names, class Note>
    void after(const Names& names, Note) {
        add<NoteAfter<Note>>(names);
    }
    template <class Names, class Note>
    void before(const Names& names, Note) {
        add<NoteBefore<Note>>(names);
    }
    template <class Names, class Body>
    void instead(const Names& names, Body) {
        add<CallInstead<Body>>(names);
    }

    template <class Style, class Function, class Tag, size_t NameCount>
    void add(const HookNames<Function, Tag, NameCount>& names, const char* parameters = nullptr) {
        addAliases<Style, Function, Tag>(names.name, names.suffixes.data(), parameters,
                                         std::make_index_sequence<NameCount>());
    }

    const std::map<std::string, Hook, std::less<>>& byName() const { return byName_; }
    const HookSite& site(uint16_t slot) const { return *sites_[slot]; }

private:
    template <class Style, class Function, class Tag, size_t Alias>
    struct Thunk;

    template <class Style, class Tag, size_t Alias, class Result, class... Arguments>
    struct Thunk<Style, Result (*)(Arguments...), Tag, Alias> {
        static inline HookSite site;
        static Result call(Arguments... arguments) { return Style::template run<Result, site>(arguments...); }
    };

    template <class Style, class Function, class Tag, size_t... Alias>
    void addAliases(const char* name, const char* const* suffixes, const char* parameters,
                    std::index_sequence<Alias...>) {
        (enter(Thunk<Style, Function, Tag, Alias>::site, name, suffixes[Alias], parameters,
               reinterpret_cast<PFN_vkVoidFunction>(&Thunk<Style, Function, Tag, Alias>::call)),
         ...);
    }

    void enter(HookSite& site, const char* name, const char* suffix, const char* parameters,
               PFN_vkVoidFunction function);

    std::map<std::string, Hook, std::less<>> byName_;
    std::vector<const HookSite*> sites_;
};

const Hooks& deviceHooks();

// Each is defined in the file that it is named after.
void addDeviceLifeHooks(Hooks& hooks);
void addMemoryHooks(Hooks& hooks);
void addResourceHooks(Hooks& hooks);
void addViewHooks(Hooks& hooks);
void addSwapchainHooks(Hooks& hooks);
void addDescriptorHooks(Hooks& hooks);
void addRenderPassHooks(Hooks& hooks);
void addLabelHooks(Hooks& hooks);
void addPipelineHooks(Hooks& hooks);
void addCommandBufferHooks(Hooks& hooks);
void addBindingCommands(Hooks& hooks);
void addDynamicStateCommands(Hooks& hooks);
void addWorkCommands(Hooks& hooks);
void addPassCommands(Hooks& hooks);
void addTransferCommands(Hooks& hooks);
void addBarrierCommands(Hooks& hooks);
void addQueryCommands(Hooks& hooks);
void addUnsupportedCommands(Hooks& hooks);
void addQueueHooks(Hooks& hooks);
void addSubmitHooks(Hooks& hooks);

} // namespace reticle::layer
