// Runs Reticle and the example programs as a user's shell would, in a scratch folder with sockets of its own.
#pragma once

#include "base/process.h"
#include "frame/trace/trace_file.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace reticle {

struct ShellOutcome {
    int status = 0;
    std::string out;
    std::string err;

    std::vector<nlohmann::json> lines() const;
};

class CaptureStage : public testing::Test {
protected:
    ~CaptureStage() override;

    // The built programs are in the PATH.
    ShellOutcome shell(const std::string& script);
    // Its output and errors go to the file NAME.log.
    std::unique_ptr<ChildProcess> start(const std::string& name, const std::string& script);
    // For the programs that are started from now on.
    void startDisplay();

    // Fails the test, with every log, unless it comes true within minutes.
    void await(const std::string& what, const std::function<bool()>& holds) const;
    // Gives its entry in `reticle capture --list`.
    nlohmann::json awaitFrames(int least);
    bool exists(const std::string& name) const { return std::filesystem::exists(scratch.path(name)); }
    std::string textOf(const std::string& name) const;
    Frame trace(const std::string& name = "a.rtrace") const { return loadTrace(scratch.path(name)); }

    Scratch scratch;

private:
    std::vector<std::string> commandFor(const std::string& script) const;

    std::string display_ = "--unset=DISPLAY";
    std::unique_ptr<ChildProcess> server_;
};

// The pinwheel turns by 1/64 in each frame, so the angles in a trace tell which frames it holds.
std::vector<int> pinwheelFramesIn(const Frame& frame);
// The pipeline of each dispatch.
std::vector<std::string> kernelsIn(const Frame& frame);

} // namespace reticle
