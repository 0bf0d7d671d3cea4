#include "bench/targets/measuring.h"

#include "base/error.h"
#include "base/process.h"

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <future>
#include <sstream>

namespace reticle::bench {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> entriesOf(const std::string& folder) {
    std::vector<fs::path> entries;
    std::error_code gone;
    for (fs::directory_iterator entry(folder, gone), end; !gone && entry != end; entry.increment(gone))
        entries.push_back(entry->path());
    return entries;
}

// Libraries count in each process that has them. Files in memory count once, by their inode.
uint64_t privateBytes(pid_t process, std::map<ino_t, uint64_t>& memoryFiles) {
    const std::string folder = fmt::format("/proc/{}", process);
    uint64_t bytes = 0;
    std::ifstream status(folder + "/status");
    for (std::string word; status >> word;)
        if (uint64_t kibibytes = 0; (word == "RssAnon:" || word == "RssFile:") && status >> kibibytes)
            bytes += kibibytes << 10;
    for (const fs::path& link : entriesOf(folder + "/fd")) {
        std::error_code gone;
        if (struct stat file{};
            fs::read_symlink(link, gone).string().starts_with("/memfd:") && ::stat(link.c_str(), &file) == 0)
            memoryFiles[file.st_ino] = file.st_blocks * 512;
    }
    for (const fs::path& thread : entriesOf(folder + "/task")) {
        std::ifstream children(thread / "children");
        for (pid_t child = 0; children >> child;)
            bytes += privateBytes(child, memoryFiles);
    }
    return bytes;
}

uint64_t bytesInUse(pid_t process) {
    std::map<ino_t, uint64_t> memoryFiles;
    uint64_t bytes = privateBytes(process, memoryFiles);
    for (const auto& [inode, size] : memoryFiles)
        bytes += size;
    return bytes;
}

} // namespace

double timeOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

std::vector<double> bestOf(int rounds, const std::vector<std::function<double()>>& measures) {
    std::vector<double> best(measures.size(), INFINITY);
    for (int round = 0; round < rounds; ++round)
        for (size_t i = 0; i < measures.size(); ++i)
            best[i] = std::min(best[i], measures[i]());
    return best;
}

ProcessCost costOf(const Words& command) {
    const FileDescriptor output = memoryFile("output");
    ProcessCost cost;
    ProcessState state;
    std::promise<void> ended;
    std::future<uint64_t> peak;
    cost.milliseconds = timeOf([&] {
        ChildProcess child(command, {{STDOUT_FILENO, output.get()}, {STDERR_FILENO, output.get()}});
        peak = std::async(std::launch::async, [id = child.id(), end = ended.get_future()] {
            uint64_t most = 0;
            while (end.wait_for(std::chrono::milliseconds(5)) == std::future_status::timeout)
                most = std::max(most, bytesInUse(id));
            return most;
        });
        siginfo_t how{};
        ::waitid(P_PID, child.id(), &how, WEXITED | WNOWAIT);
        state = child.state();
    });
    ended.set_value();
    cost.mebibytes = static_cast<double>(peak.get()) / (1 << 20);
    std::ostringstream text;
    text << std::ifstream(fmt::format("/proc/self/fd/{}", output.get())).rdbuf();
    cost.output = text.str();
    if (state.kind != ProcessState::Kind::Exited || state.number != 0)
        fail("cannot-run", "{} {}: {}", command.front(), toString(state), cost.output);
    return cost;
}

ProcessCost costOfReticle(Words arguments) {
    arguments.insert(arguments.begin(), programFolder() + "/reticle");
    return costOf(arguments);
}

std::string projectPath(const std::string& relative) {
    return programFolder() + "/../" + relative;
}

std::string workloadPath(const std::string& name) {
    return projectPath("shaders/workloads/" + name);
}

} // namespace reticle::bench
