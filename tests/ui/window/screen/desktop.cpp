#include "tests/ui/window/screen/desktop.h"

#include "tests/ui/window/eventually.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <sstream>

namespace reticle {
namespace {

std::string contentsOf(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

} // namespace

Desktop::Desktop(const std::vector<std::string>& arguments, const DesktopLook& look) {
    const FileDescriptor number(::open(scratch_.write("display", "").c_str(), O_WRONLY | O_CLOEXEC));
    server_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "3", "-screen", "0",
                                             fmt::format("{}x{}x24", 1280 * look.scale, 720 * look.scale),
                                             "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir",
                                             scratch_.folder()},
                    std::map<int, int>{{3, number.get()}});
    if (!eventually([&] { return contentsOf(scratch_.path("display")).ends_with('\n'); }))
        giveUp("Xvfb to start");
    display_ = fmt::format("DISPLAY=:{}", std::stoi(contentsOf(scratch_.path("display"))));

    std::vector<std::string> command{
        "env",
        "-u",
        "WAYLAND_DISPLAY",
        "-u",
        "XDG_SESSION_TYPE",
        display_,
        fmt::format("RETICLE_SCALE={}", look.scale),
        "XDG_CONFIG_HOME=" + (look.settings.empty() ? scratch_.path("config") : look.settings),
        "XDG_STATE_HOME=" + (look.state.empty() ? scratch_.path("state") : look.state),
        "RETICLE_WINDOW_REPORT=" + scratch_.path("report"),
        programFolder() + "/reticle"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    program_.emplace(command, std::map<int, int>{{STDERR_FILENO, STDERR_FILENO}});
    moveTo(pointIn("state"));
}

Desktop::~Desktop() {
    program_.reset();
    // Asked politely, it removes its socket.
    ::kill(server_->id(), SIGTERM);
    server_->awaitEnd();
}

std::optional<pid_t> Desktop::gpuWorker() const {
    for (const auto& process : std::filesystem::directory_iterator("/proc")) {
        std::istringstream fields(contentsOf(process.path() / "stat"));
        pid_t id = 0;
        std::string name;
        char state = 0;
        pid_t parent = 0;
        fields >> id >> name >> state >> parent;
        if (parent == program_->id() && name.starts_with("(reticle-gpu") && state != 'Z')
            return id;
    }
    return std::nullopt;
}

std::string Desktop::report() const {
    return contentsOf(scratch_.path("report"));
}

void Desktop::giveUp(const std::string& what) const {
    fail("timeout", "gave up waiting for {}. The window shows:\n{}", what, report());
}

std::optional<Drawn> Desktop::find(const std::string& name) const {
    const std::vector<Drawn> all = findAll(name);
    return all.empty() ? std::nullopt : std::optional(all.front());
}

std::vector<Drawn> Desktop::findAll(const std::string& name) const {
    std::vector<Drawn> all;
    std::istringstream lines(report());
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(name + '\t')) {
            Drawn drawn{.text = line.substr(line.rfind('\t') + 1)};
            std::istringstream(line.substr(name.size())) >> drawn.x >> drawn.y >> drawn.width >> drawn.height;
            all.push_back(drawn);
        }
    }
    return all;
}

// Xvfb keeps its screen as an XWD file: a big-endian header, a colour map, then pixels as B, G, R and
// padding.
Desktop::Colour Desktop::colourAt(Point point) const {
    std::ifstream file(scratch_.path("Xvfb_screen0"), std::ios::binary);
    std::array<uint32_t, 25> header{};
    file.read(reinterpret_cast<char*>(header.data()), sizeof header);
    const size_t headerBytes = ntohl(header[0]);
    const size_t rowBytes = ntohl(header[12]);
    const size_t mapBytes = size_t{12} * ntohl(header[19]);
    file.seekg(
        static_cast<std::streamoff>(headerBytes + mapBytes + rowBytes * point[1] + size_t{4} * point[0]));
    const int blue = file.get();
    const int green = file.get();
    return {file.get(), green, blue};
}

Drawn Desktop::await(const std::string& name) const {
    std::optional<Drawn> drawn;
    if (!eventually([&] { return (drawn = find(name)).has_value(); }))
        giveUp(name);
    return *drawn;
}

void Desktop::awaitText(const std::string& name, const std::string& text) const {
    if (!eventually([&] { return find(name).value_or(Drawn()).text == text; }))
        giveUp(name + " to read " + text);
}

void Desktop::awaitGone(const std::string& name) const {
    if (!eventually([&] { return !find(name); }))
        giveUp(name + " to go");
}

void Desktop::awaitColour(Point point, Colour colour) const {
    if (!eventually([&] { return colourAt(point) == colour; })) {
        const auto [red, green, blue] = colourAt(point);
        giveUp(fmt::format("the colour {} {} {} in place of {} {} {}", colour[0], colour[1], colour[2], red,
                           green, blue));
    }
}

Desktop::Point Desktop::pointIn(const std::string& name, double across, double down) const {
    const Drawn drawn = await(name);
    return {drawn.x + static_cast<int>(drawn.width * across),
            drawn.y + static_cast<int>(drawn.height * down)};
}

void Desktop::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"env", display_, "xdotool"});
    ChildProcess tool(arguments, {{STDERR_FILENO, STDERR_FILENO}});
    if (!eventually([&] { return tool.state().hasEnded(); }) || tool.state().number != 0)
        giveUp("xdotool to succeed");
}

void Desktop::moveTo(Point point) const {
    xdotool({"mousemove", std::to_string(point[0]), std::to_string(point[1])});
}

void Desktop::click(const std::string& name, int button) const {
    moveTo(pointIn(name));
    xdotool({"click", std::to_string(button)});
}

} // namespace reticle
