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
        initProgram(),
    };
    // clang-format on
    return programs;
}

} // namespace reticle
