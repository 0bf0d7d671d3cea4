// What `reticle doctor` finds out. Each examination adds its remarks, and none of them throws.
#pragma once

#include "debugger/health/health.h"

#include <cstdint>

namespace reticle {

struct Remark {
    enum class Status : uint8_t {
        Ok,
        Missing, // Something optional.
        Warning, // Reticle works, with a loss.
        Broken,
    };
    Status status = Status::Ok;
    std::string topic;
    std::string found;
    std::string cost; // To the user.
    std::string mend; // A command, where there is one.
};

struct TriedDevice {
    SurveyedDevice device;
    bool works = false;
};

struct Checkup {
    std::vector<Remark> remarks;
    std::vector<TriedDevice> devices;

    void ok(std::string topic, std::string found) {
        remarks.push_back({Remark::Status::Ok, std::move(topic), std::move(found)});
    }
    void add(Remark remark) { remarks.push_back(std::move(remark)); }
};

inline constexpr const char* installAgain = "install Reticle again; in a checkout, cmake --build build";

// The version, the compilers, the emulator and the samples.
void examineEngine(Checkup& checkup);
// The worker, the loader and each device.
void examineVulkan(Checkup& checkup);
// After examineVulkan.
void examineLayer(Checkup& checkup);
// The display, OpenGL and the fonts.
void examineDesktop(Checkup& checkup);
void examineFolders(Checkup& checkup);

} // namespace reticle
