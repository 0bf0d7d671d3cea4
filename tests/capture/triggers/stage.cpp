#include "tests/capture/triggers/stage.h"

#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>

namespace reticle {

std::vector<nlohmann::json> ShellOutcome::lines() const {
    std::vector<nlohmann::json> parsed;
    std::istringstream stream(out);
    for (std::string line; std::getline(stream, line);)
        parsed.push_back(nlohmann::json::parse(line));
    return parsed;
}

CaptureStage::~CaptureStage() {
    // Asked politely, it removes its socket.
    if (server_ && ::kill(server_->id(), SIGTERM) == 0)
        server_->awaitEnd();
}

std::vector<std::string> CaptureStage::commandFor(const std::string& script) const {
    return {"env",
            "--chdir=" + scratch.folder(),
            "--unset=WAYLAND_DISPLAY",
            "--unset=XDG_SESSION_TYPE",
            display_,
            "XDG_RUNTIME_DIR=" + scratch.folder(),
            "XDG_CACHE_HOME=" + scratch.folder(),
            fmt::format("PATH={}:{}", programFolder(), std::getenv("PATH")),
            "/bin/sh",
            "-c",
            script};
}

std::unique_ptr<ChildProcess> CaptureStage::start(const std::string& name, const std::string& script) {
    return std::make_unique<ChildProcess>(commandFor(fmt::format("exec >{}.log 2>&1; {}", name, script)),
                                          std::map<int, int>{});
}

ShellOutcome CaptureStage::shell(const std::string& script) {
    ChildProcess child(commandFor("exec >out.log 2>err.log; " + script), {});
    await(script, [&] { return child.state().hasEnded(); });
    return {child.state().number, textOf("out.log"), textOf("err.log")};
}

void CaptureStage::startDisplay() {
    server_ =
        start("server", "exec Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>display");
    await("Xvfb", [&] { return textOf("display").ends_with('\n'); });
    display_ = fmt::format("DISPLAY=:{}", std::stoi(textOf("display")));
}

void CaptureStage::await(const std::string& what, const std::function<bool()>& holds) const {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    while (std::chrono::steady_clock::now() < deadline) {
        if (holds())
            return;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    std::string logs;
    for (const auto& entry : std::filesystem::directory_iterator(scratch.folder()))
        if (entry.path().extension() == ".log")
            logs +=
                fmt::format("\n{}:\n{}", entry.path().filename().string(), textOf(entry.path().filename()));
    fail("timeout", "gave up waiting for {}{}", what, logs);
}

nlohmann::json CaptureStage::awaitFrames(int least) {
    std::vector<nlohmann::json> ready;
    await("the program's frames", [&] {
        ready = shell("reticle capture --list --json").lines();
        return ready.size() == 1 && ready[0].at("frame") >= least;
    });
    return ready[0];
}

std::string CaptureStage::textOf(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(scratch.path(name)).rdbuf();
    return text.str();
}

std::vector<int> pinwheelFramesIn(const Frame& frame) {
    std::vector<int> frames;
    for (const Command& command : frame.commands) {
        if (const auto* draw = std::get_if<Draw>(&command.action); draw != nullptr && draw->instances == 6) {
            float angle = 0;
            std::memcpy(&angle, &draw->inputs.pushConstants.at(0), sizeof angle);
            frames.push_back(static_cast<int>(angle * 64));
        }
    }
    return frames;
}

std::vector<std::string> kernelsIn(const Frame& frame) {
    std::vector<std::string> labels;
    for (const Command& command : frame.commands)
        if (const auto* dispatch = std::get_if<Dispatch>(&command.action))
            labels.push_back(frame[dispatch->pipeline].label);
    return labels;
}

} // namespace reticle
