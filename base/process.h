// Child processes, and the file descriptors that lead to them.
#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <utility>
#include <vector>

namespace reticle {

// Closes the descriptor when it goes.
class FileDescriptor {
public:
    explicit FileDescriptor(int number = -1) : number_(number) {}
    FileDescriptor(FileDescriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    FileDescriptor& operator=(FileDescriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~FileDescriptor();

    int get() const { return number_; }

private:
    int number_;
};

// A nameless file that lives in memory.
FileDescriptor memoryFile(const char* purpose);

struct ProcessState {
    enum class Kind : uint8_t { Running, Stopped, Exited, Signalled };
    Kind kind = Kind::Running;
    int number = 0; // The exit status, or the signal.

    bool hasEnded() const { return kind == Kind::Exited || kind == Kind::Signalled; }
};

// "exited with status 1", "was ended by signal 11 (Segmentation fault)".
std::string toString(const ProcessState& state);

// A child in a process group of its own, so that the terminal's Ctrl-C and Ctrl-Z do not reach it. It is
// killed when this object goes.
class ChildProcess {
public:
    // `descriptors` maps numbers in the child to ours. Standard streams that it leaves out lead nowhere.
    // A program with no slash in its name is looked for in PATH. Fails with "cannot-run".
    ChildProcess(const std::vector<std::string>& command, const std::map<int, int>& descriptors);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    pid_t id() const { return id_; }
    // Never blocks.
    ProcessState state();
    // Gives up after a moment, since a process that is inside a hung driver may never end.
    ProcessState awaitEnd();

private:
    pid_t id_ = 0;
    ProcessState state_;
};

// The folder that holds the running program.
std::string programFolder();

} // namespace reticle
