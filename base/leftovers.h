// What would outlive a process that ends with no unwinding, as by a signal: temporary files and children.
#pragma once

#include <sys/types.h>

#include <string>

namespace reticle {

// While it lives, clearLeftovers removes that file, or that folder with the files in it.
class LeftoverPath {
public:
    explicit LeftoverPath(const std::string& path);
    LeftoverPath(const LeftoverPath&) = delete;
    LeftoverPath& operator=(const LeftoverPath&) = delete;
    ~LeftoverPath();

private:
    int slot_ = -1;
};

// Between these two, clearLeftovers kills the child's process group.
void addLeftoverChild(pid_t child);
void dropLeftoverChild(pid_t child);

// Safe in a signal handler. Call it only on the way out.
void clearLeftovers();

} // namespace reticle
