// Runs the built program as a user's shell would, in a scratch folder that holds a few small shaders.
#pragma once

#include "tests/support/scratch.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace reticle {

struct Finished {
    int status = 0;
    std::string out;
    std::string err;

    // Throws unless each line of standard output is JSON.
    std::vector<nlohmann::json> lines() const;
    // The `result` of the last command.
    nlohmann::json result() const { return lines().back().at("result"); }
};

// The absolute path of a file in shaders/.
std::string shaderPath(const std::string& name);

class RealProgram : public testing::Test {
protected:
    using Arguments = std::vector<std::string>;

    // Writes sum.comp, endless.comp and ramp.glsl.
    RealProgram();

    // With no display, and a history of its own.
    Arguments commandLine(const Arguments& arguments) const;
    Finished reticle(const Arguments& arguments, const std::string& input = {}) const;
    // A program that finds `reticle` in its PATH.
    Arguments withReticleInPath(const Arguments& command) const;
    Finished bash(const std::string& script) const;
    // Captures tests/ui/cli/planted as frame.rtrace, without its files.
    void writePlantedTrace() const;
    // `reticle debug` with a -c for each command.
    Finished debug(Arguments arguments, const std::vector<std::string>& commands) const;

    std::string textOf(const std::string& name) const;
    std::vector<float> floatsOf(const std::string& name) const;

    Scratch scratch;

private:
    Finished finish(const Arguments& command, const std::string& input) const;
};

} // namespace reticle
