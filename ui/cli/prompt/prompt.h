// Line editing on a terminal, with completion, and a history that lasts from one run to the next.
#pragma once

#include "ui/cli/commands/completion.h"
#include "ui/cli/output/console.h"

#include <cstdio>
#include <functional>

namespace reticle {

class Prompt {
public:
    using Completer = std::function<Completions(const std::string& beforeCursor)>;

    // It reads standard input, and draws on `screen`.
    Prompt(FILE* screen, Completer completer);
    ~Prompt();

    // Absent at the end of input. A caught SIGINT drops what was typed and starts again.
    std::optional<std::string> read(std::string prompt);

private:
    struct Editor;
    std::unique_ptr<Editor> editor_;
};

// Standard output, unless that is for JSON or is no terminal.
FILE* promptScreen(const Console& console);

} // namespace reticle
