// The one exception type for failures that a user can cause or mend.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace reticle {

// A message about a place in a user's file. A line of 0 means the whole file.
struct Diagnostic {
    std::string file;
    int line = 0;
    std::string message;
    bool isError = true;
};

// "FILE:LINE: error: MESSAGE", as compilers print it.
std::string toString(const Diagnostic& diagnostic);

class Error : public std::runtime_error {
public:
    // The code is a stable name for scripts, such as "unknown-name" or "unsupported".
    Error(std::string code, const std::string& message);
    Error(std::string code, std::vector<Diagnostic> diagnostics);

    const std::string& code() const { return code_; }
    // Empty when the failure belongs to no place in a file.
    const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

private:
    std::string code_;
    std::vector<Diagnostic> diagnostics_;
};

template <class... Args>
[[noreturn]] void fail(const char* code, fmt::format_string<Args...> format, Args&&... args) {
    throw Error(code, fmt::format(format, std::forward<Args>(args)...));
}

[[noreturn]] void failAt(const char* code, std::string file, int line, std::string message);

} // namespace reticle
