#include "capture/client/processes.h"

#include "base/error.h"
#include "base/files.h"

#include <filesystem>
#include <sstream>

namespace reticle {
namespace {

std::string processFile(pid_t process, const char* name) {
    try {
        const Bytes bytes = readFile(fmt::format("/proc/{}/{}", process, name));
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    } catch (const Error&) {
        return {};
    }
}

std::vector<std::string> textsOfProcessFile(pid_t process, const char* name) {
    std::vector<std::string> texts;
    std::istringstream file(processFile(process, name));
    for (std::string text; std::getline(file, text, '\0');)
        texts.push_back(text);
    return texts;
}

} // namespace

std::optional<ProcessFacts> factsOfProcess(pid_t process) {
    // "PID (NAME) STATE PARENT ...", where the name may hold anything.
    const std::string stat = processFile(process, "stat");
    const size_t open = stat.find('(');
    const size_t close = stat.rfind(')');
    if (open == std::string::npos || close == std::string::npos)
        return std::nullopt;
    ProcessFacts facts{.name = stat.substr(open + 1, close - open - 1)};
    char state = 0;
    std::istringstream(stat.substr(close + 1)) >> state >> facts.parent;
    facts.isStopped = state == 'T' || state == 't';
    return state == 'Z' || state == 'X' ? std::nullopt : std::optional(facts);
}

bool descendsFrom(pid_t process, pid_t ancestor) {
    while (process != ancestor) {
        const std::optional<ProcessFacts> facts = factsOfProcess(process);
        if (!facts || facts->parent <= 1)
            return false;
        process = facts->parent;
    }
    return true;
}

std::vector<std::string> commandOfProcess(pid_t process) {
    return textsOfProcessFile(process, "cmdline");
}

std::string variableOfProcess(pid_t process, const std::string& name) {
    for (const std::string& entry : textsOfProcessFile(process, "environ"))
        if (entry.starts_with(name + "="))
            return entry.substr(name.size() + 1);
    return {};
}

std::vector<pid_t> processesWithVariable(const std::string& name, const std::string& value) {
    std::vector<pid_t> found;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", missing))
        if (const pid_t process = std::atoi(entry.path().filename().c_str());
            process > 0 && variableOfProcess(process, name) == value)
            found.push_back(process);
    return found;
}

} // namespace reticle
