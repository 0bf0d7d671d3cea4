// The real program on an X server of its own, seen through its report and the screen's pixels, and worked
// with xdotool's mouse and keyboard.
#pragma once

#include "base/process.h"
#include "tests/support/scratch.h"

#include <array>
#include <optional>

namespace reticle {

// One line of the window's report.
struct Drawn {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
    std::string text;
};

struct DesktopLook {
    int scale = 1;        // The screen has that many times 1280x720 pixels.
    std::string settings; // A folder for XDG_CONFIG_HOME, if not a new one.
    std::string state;    // Likewise for XDG_STATE_HOME.
};

class Desktop {
public:
    using Point = std::array<int, 2>;
    using Colour = std::array<int, 3>;

    explicit Desktop(const std::vector<std::string>& arguments, const DesktopLook& look = {});
    ~Desktop();

    ChildProcess& program() { return *program_; }
    std::optional<pid_t> gpuWorker() const;

    std::optional<Drawn> find(const std::string& name) const;
    std::vector<Drawn> findAll(const std::string& name) const;
    Colour colourAt(Point point) const;

    // These wait until they can answer, and throw with the whole report if they never can.
    Drawn await(const std::string& name) const;
    void awaitText(const std::string& name, const std::string& text) const;
    void awaitGone(const std::string& name) const;
    void awaitColour(Point point, Colour colour) const;
    // As shares of its width and height.
    Point pointIn(const std::string& name, double across = 0.5, double down = 0.5) const;

    void xdotool(std::vector<std::string> arguments) const;
    void moveTo(Point point) const;
    void click(const std::string& name, int button = 1) const;
    void press(const std::string& keys) const { xdotool({"key", keys}); }
    void type(const std::string& text) const { xdotool({"type", text}); }
    void enter(const std::string& text) const {
        type(text);
        press("Return");
    }

private:
    std::string report() const;
    [[noreturn]] void giveUp(const std::string& what) const;

    Scratch scratch_;
    std::optional<ChildProcess> server_;
    std::string display_;
    std::optional<ChildProcess> program_;
};

} // namespace reticle
