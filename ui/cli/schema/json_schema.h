// The JSON Schema of a line that any program prints with --json.
#pragma once

#include "ui/cli/json/json.h"

namespace reticle {

Json publishedSchema();

} // namespace reticle
