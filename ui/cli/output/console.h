// Standard output and standard error. Results go to the first, as text or as one line of JSON each; notices
// and errors for people go to the second.
#pragma once

#include "base/error.h"
#include "ui/cli/json/json.h"
#include "ui/cli/output/styled_text.h"

#include <functional>

namespace reticle {

struct ConsoleStream {
    std::function<bool(const std::string&)> write; // False when it takes no more.
    bool coloured = false;
};

class Console {
public:
    explicit Console(bool json);
    // For a caller that is elsewhere.
    Console(bool json, ConsoleStream out, ConsoleStream err)
        : json_(json), out_(std::move(out)), err_(std::move(err)) {}

    bool showsJson() const { return json_; }

    // Fails with "cannot-write" when standard output takes no more.
    void show(const Json& json, const StyledText& text) const;
    void notice(std::string_view message) const;
    void notices(const std::vector<Diagnostic>& diagnostics) const;
    // As JSON, the members `ok` and `error` follow those of `line`.
    void failure(const Error& error, Json line = Json::object()) const;

private:
    void complain(const StyledText& text) const;

    bool json_;
    ConsoleStream out_;
    ConsoleStream err_;
};

// Call it in a catch block. What is no Error becomes "out-of-memory" or "internal-error".
Error currentError();

} // namespace reticle
