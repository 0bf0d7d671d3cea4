// The answer to --help.
#pragma once

#include "ui/cli/arguments/declaration.h"
#include "ui/cli/output/console.h"

namespace reticle {

// The window's lists the other programs too.
void showUsage(const CliProgram& program, const Console& console);

// "-o, --output FILE"
std::string usageOf(const CliOption& option);

} // namespace reticle
