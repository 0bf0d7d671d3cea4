#include "capture/layer/control/capture_key.h"

#include "base/error.h"
#include "capture/layer/control/background_thread.h"

#include <dlfcn.h>
#include <strings.h>
#include <xcb/xcb.h>
#include <xcb/xcbext.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace reticle::layer {
namespace {

void* xcbLibrary() {
    static void* const library = ::dlopen("libxcb.so.1", RTLD_LAZY);
    return library;
}

#define RETICLE_XCB(function)                                                                                \
    reinterpret_cast<decltype(&xcb_##function)>(::dlsym(xcbLibrary(), "xcb_" #function))
// Makes a request and waits for its reply, which is null on an error.
#define RETICLE_XCB_ASK(request, ...)                                                                        \
    owned(RETICLE_XCB(request##_reply)(connection_, RETICLE_XCB(request)(connection_, ##__VA_ARGS__),        \
                                       nullptr))

template <class Reply>
auto owned(Reply* reply) {
    return std::unique_ptr<Reply, void (*)(void*)>(reply, std::free);
}

// From the X Input Extension's protocol, version 2.
constexpr uint8_t xiSelectEvents = 46;
constexpr uint8_t xiQueryVersion = 47;
constexpr uint16_t xiAllMasterDevices = 1;
constexpr uint16_t xiRawKeyPress = 13;
constexpr uint16_t xiRawKeyRelease = 14;

struct XiVersionRequest {
    uint32_t header = 0;
    uint16_t major = 2;
    uint16_t minor = 2; // From 2.1 on, raw events come even while the program grabs the keyboard.
};

struct XiSelectRequest {
    uint32_t header = 0;
    uint32_t window = 0;
    uint16_t masks = 1;
    uint16_t unused = 0;
    uint16_t device = xiAllMasterDevices;
    uint16_t maskWords = 1;
    uint32_t mask = 1 << xiRawKeyPress | 1 << xiRawKeyRelease;
};

struct XiRawEvent {
    uint8_t responseType;
    uint8_t extension;
    uint16_t sequence;
    uint32_t length;
    uint16_t type;
    uint16_t device;
    uint32_t time;
    uint32_t keycode;
};

class XKeyboard {
public:
    XKeyboard() : connection_(RETICLE_XCB(connect)(nullptr, &screen_)) {}
    XKeyboard(const XKeyboard&) = delete;
    XKeyboard& operator=(const XKeyboard&) = delete;
    ~XKeyboard() { RETICLE_XCB(disconnect)(connection_); }

    bool listen() {
        if (RETICLE_XCB(connection_has_error)(connection_) != 0)
            return false;
        xcb_screen_iterator_t screens =
            RETICLE_XCB(setup_roots_iterator)(RETICLE_XCB(get_setup)(connection_));
        for (int passed = 0; passed < screen_; ++passed)
            RETICLE_XCB(screen_next)(&screens);
        root_ = screens.data->root;
        const unsigned version = send(xiQueryVersion, XiVersionRequest{}, true);
        if (version == 0 || !owned(RETICLE_XCB(wait_for_reply)(connection_, version, nullptr)))
            return false;
        send(xiSelectEvents, XiSelectRequest{.window = root_}, false);
        return RETICLE_XCB(flush)(connection_) > 0;
    }

    // False once the server has gone. A key that is held counts once.
    bool awaitPress(uint32_t keysym) {
        while (const auto event = owned(RETICLE_XCB(wait_for_event)(connection_))) {
            XiRawEvent raw{};
            std::memcpy(&raw, event.get(), sizeof raw);
            if (raw.responseType != XCB_GE_GENERIC || keysymOf(raw.keycode) != keysym)
                continue;
            const bool wasDown = std::exchange(isDown_, raw.type == xiRawKeyPress);
            if (isDown_ && !wasDown)
                return true;
        }
        return false;
    }

    // Whether keys go to the top-level window that holds this one.
    bool hasFocus(uint32_t window) {
        const auto focus = RETICLE_XCB_ASK(get_input_focus);
        if (!focus || focus->focus == XCB_NONE)
            return false;
        if (focus->focus != XCB_INPUT_FOCUS_POINTER_ROOT && focus->focus != root_)
            return topLevelOf(focus->focus) == topLevelOf(window);
        const auto pointer = RETICLE_XCB_ASK(query_pointer, root_);
        return pointer && pointer->child == topLevelOf(window);
    }

private:
    template <class Request>
    unsigned send(uint8_t opcode, Request request, bool hasReply) {
        static xcb_extension_t input{"XInputExtension", 0};
        std::array<iovec, 3> parts{}; // The first two are libxcb's.
        parts[2] = {&request, sizeof request};
        const xcb_protocol_request_t kind{.count = 1, .ext = &input, .opcode = opcode, .isvoid = !hasReply};
        return RETICLE_XCB(send_request)(connection_, 0, &parts[2], &kind);
    }

    uint32_t keysymOf(uint32_t keycode) {
        const auto mapping = RETICLE_XCB_ASK(get_keyboard_mapping, keycode, 1);
        return mapping && mapping->length > 0 ? *RETICLE_XCB(get_keyboard_mapping_keysyms)(mapping.get()) : 0;
    }

    uint32_t topLevelOf(uint32_t window) {
        for (;;) {
            const auto tree = RETICLE_XCB_ASK(query_tree, window);
            if (!tree || tree->parent == tree->root || tree->parent == XCB_NONE)
                return window;
            window = tree->parent;
        }
    }

    int screen_ = 0;
    xcb_connection_t* connection_;
    uint32_t root_ = 0;
    bool isDown_ = false;
};

#undef RETICLE_XCB_ASK
#undef RETICLE_XCB

// 0 for none. The numbers are those of X11's keysymdef.h.
uint32_t chosenKeysym() {
    const char* setting = std::getenv("RETICLE_CAPTURE_KEY");
    const char* name = setting != nullptr && *setting != '\0' ? setting : "F12";
    for (uint32_t number = 1; number <= 12; ++number)
        if (::strcasecmp(name, fmt::format("F{}", number).c_str()) == 0)
            return 0xffbd + number;
    for (const auto& [known, keysym] : {std::pair("Print", 0xff61U), {"Pause", 0xff13U}, {"none", 0U}})
        if (::strcasecmp(name, known) == 0)
            return keysym;
    fail("bad-argument", "RETICLE_CAPTURE_KEY is '{}'; it takes F1 to F12, Print, Pause or none", name);
}

} // namespace

void CaptureKey::watch(uint32_t window) {
    const std::scoped_lock lock(mutex_);
    if (std::ranges::find(windows_, window) != windows_.end())
        return;
    windows_.push_back(window);
    if (windows_.size() > 1)
        return;
    if (const uint32_t keysym = chosenKeysym(); keysym != 0 && xcbLibrary() != nullptr)
        startBackgroundThread("reticle-key", [this, keysym] { run(keysym); });
}

void CaptureKey::run(uint32_t keysym) {
    XKeyboard keyboard;
    if (!keyboard.listen())
        return;
    while (keyboard.awaitPress(keysym)) {
        std::unique_lock lock(mutex_);
        const std::vector<uint32_t> windows = windows_;
        lock.unlock();
        if (std::ranges::any_of(windows, [&](uint32_t window) { return keyboard.hasFocus(window); }))
            pressed_();
    }
}

} // namespace reticle::layer
