#include "capture/client/ready_programs.h"

#include "base/error.h"
#include "base/installation.h"
#include "capture/client/layer_environment.h"
#include "capture/client/processes.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

namespace reticle {
namespace {

std::string socketOfProgram(pid_t process) {
    return fmt::format("{}/{}", programSocketFolder(), process);
}

// It removes the sockets of programs that were killed.
std::vector<pid_t> listeningPrograms() {
    std::vector<pid_t> processes;
    for (const std::string& name : socketsIn(programSocketFolder())) {
        const pid_t process = std::atoi(name.c_str());
        if (factsOfProcess(process))
            processes.push_back(process);
        else
            ::unlink(socketOfProgram(process).c_str());
    }
    std::ranges::sort(processes);
    return processes;
}

std::optional<ProgramStatus> firstStatus(const LocalConnection& connection, Patience patience) {
    try {
        if (const std::optional<std::string> message = connection.receive(patience))
            if (const ControlEvent event = decodeEvent(*message); event.index() == 0)
                return std::get<ProgramStatus>(event);
    } catch (const Error&) {
        // Its layer is of another version. Trying to capture it says so.
    }
    return std::nullopt;
}

bool willLoadLayer(pid_t process) {
    const std::vector<std::string> command = commandOfProcess(process);
    if (command.size() > 1 && command[0].find("reticle") != std::string::npos && command[1] == "launch")
        return true;
    return std::ranges::any_of(
        std::array{"VK_INSTANCE_LAYERS", "VK_LOADER_LAYERS_ENABLE"}, [&](const char* name) {
            return variableOfProcess(process, name).find("RETICLE") != std::string::npos;
        });
}

} // namespace

std::vector<ReadyProgram> findReadyPrograms(std::chrono::milliseconds patience) {
    std::vector<ReadyProgram> programs;
    for (const pid_t process : listeningPrograms()) {
        const std::optional<ProcessFacts> facts = factsOfProcess(process);
        if (!facts)
            continue;
        ReadyProgram program{process, facts->name, commandOfProcess(process)};
        if (patience.count() > 0 && !facts->isStopped) {
            const std::optional<LocalConnection> connection = connectLocal(socketOfProgram(process));
            if (!connection)
                continue;
            program.status = firstStatus(*connection, patience);
        }
        if (program.status)
            program.name = program.status->program;
        programs.push_back(std::move(program));
    }
    return programs;
}

std::vector<LocalConnection> connectToPrograms(pid_t process) {
    std::vector<LocalConnection> connections;
    if (std::optional<LocalConnection> own = connectLocal(socketOfProgram(process))) {
        connections.push_back(std::move(*own));
        return connections;
    }
    for (const pid_t other : listeningPrograms())
        if (descendsFrom(other, process))
            if (std::optional<LocalConnection> connection = connectLocal(socketOfProgram(other)))
                connections.push_back(std::move(*connection));
    return connections;
}

void checkCanBeCaptured(pid_t process) {
    // A script may ask so soon that the process is still between two programs.
    for (int tries = 0; tries < 10; ++tries) {
        if (!factsOfProcess(process))
            fail("no-such-process", "there is no process {}", process);
        if (::kill(process, 0) != 0)
            fail("not-ready", "process {} belongs to another user; only your own can be captured", process);
        if (willLoadLayer(process) || std::ranges::any_of(listeningPrograms(), [&](pid_t other) {
                return descendsFrom(other, process);
            }))
            return;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    fail("not-ready",
         "process {} ({}) runs without the capture layer, which cannot be added to a running program.\n"
         "Start it again with\n    reticle launch -- PROGRAM [ARGS]\nor with this in its environment:\n"
         "    VK_ADD_LAYER_PATH={} VK_INSTANCE_LAYERS={}",
         process, factsOfProcess(process).value_or(ProcessFacts{}).name,
         findInstalled(InstalledPart::LayerFolder), captureLayerName);
}

} // namespace reticle
