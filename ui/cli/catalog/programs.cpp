// Every program. Each is declared in its own file.
#include "ui/cli/arguments/declaration.h"

namespace reticle {

CliProgram windowProgram();
CliProgram debugProgram();
CliProgram startSessionProgram();
CliProgram reuseSessionProgram();
CliProgram listSessionsProgram();
CliProgram terminateSessionsProgram();
CliProgram renderProgram();
CliProgram checkProgram();
CliProgram compareProgram();
CliProgram testProgram();
CliProgram profileProgram();
CliProgram captureProgram();
CliProgram launchProgram();
CliProgram dapProgram();
CliProgram initProgram();
CliProgram doctorProgram();
CliProgram manualProgram();
CliProgram schemaProgram();
CliProgram completionsProgram();

const std::vector<CliProgram>& cliPrograms() {
    // clang-format off
    static const std::vector<CliProgram> programs{
        windowProgram(),
        debugProgram(),
        startSessionProgram(),
        reuseSessionProgram(),
        listSessionsProgram(),
        terminateSessionsProgram(),
        renderProgram(),
        checkProgram(),
        compareProgram(),
        testProgram(),
        profileProgram(),
        captureProgram(),
        launchProgram(),
        dapProgram(),
        initProgram(),
        doctorProgram(),
        manualProgram(),
        schemaProgram(),
        completionsProgram(),
    };
    // clang-format on
    return programs;
}

} // namespace reticle
