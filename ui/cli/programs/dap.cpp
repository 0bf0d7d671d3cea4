#include "ui/cli/programs/program.h"
#include "ui/dap/serve.h"

namespace reticle {
namespace {

ExitStatus serveEditor(const Call& /*call*/, const Console& /*console*/) {
    dap::serveOnStandardStreams();
    return ExitStatus::Success;
}

} // namespace

CliProgram dapProgram() {
    return {
        .name = "dap",
        .summary = "Speak the Debug Adapter Protocol on standard input and output",
        .details =
            "An editor starts it. `launch` takes `program` (a SOURCE), `pixel` [x, y], `thread` [x, y, z] or "
            "`vertex`, `size` [w, h], `stopOnEntry`, and in `args` any other option of `debug`. The picked "
            "lane is thread 1.",
        .example = "reticle dap",
        .bounds = CliProgram::Bounds::Nothing,
        .handler = serveEditor,
    };
}

} // namespace reticle
