// Standard output and standard error. Results go to the first, as text or as one line of JSON each; notices
// and errors for people go to the second.
#pragma once

#include "base/error.h"
#include "ui/cli/json/json.h"
#include "ui/cli/output/styled_text.h"

namespace reticle {

class Console {
public:
    explicit Console(bool json) : json_(json) {}

    bool showsJson() const { return json_; }

    // Fails with "cannot-write" when standard output takes no more.
    void show(const Json& json, const StyledText& text) const;
    void notice(std::string_view message) const;
    void notices(const std::vector<Diagnostic>& diagnostics) const;
    // As JSON, the members `ok` and `error` follow those of `line`.
    void failure(const Error& error, Json line = Json::object()) const;

private:
    bool json_;
};

// Call it in a catch block. What is no Error becomes "out-of-memory" or "internal-error".
Error currentError();

} // namespace reticle
