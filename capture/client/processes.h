// What /proc tells about this user's other processes.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

namespace reticle {

struct ProcessFacts {
    std::string name;
    pid_t parent = 0;
    bool isStopped = false; // By a signal or a debugger.
};

// None if it has ended.
std::optional<ProcessFacts> factsOfProcess(pid_t process);
bool descendsFrom(pid_t process, pid_t ancestor); // Or is it.
std::vector<std::string> commandOfProcess(pid_t process);
// As it was when the process started. Empty if it is not set, or may not be read.
std::string variableOfProcess(pid_t process, const std::string& name);
std::vector<pid_t> processesWithVariable(const std::string& name, const std::string& value);

} // namespace reticle
