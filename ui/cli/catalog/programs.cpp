// Every program. Each is declared in its own file.
#include "ui/cli/arguments/declaration.h"

namespace reticle {

CliProgram windowProgram();
CliProgram debugProgram();
CliProgram renderProgram();
CliProgram compareProgram();
CliProgram testProgram();
CliProgram captureProgram();
CliProgram launchProgram();
CliProgram dapProgram();
CliProgram initProgram();

const std::vector<CliProgram>& cliPrograms() {
    // clang-format off
    static const std::vector<CliProgram> programs{
        windowProgram(),
        debugProgram(),
        renderProgram(),
        compareProgram(),
        testProgram(),
        captureProgram(),
        launchProgram(),
        dapProgram(),
        initProgram(),
    };
    // clang-format on
    return programs;
}

} // namespace reticle
