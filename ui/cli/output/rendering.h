// A resource that a run left, on its way into a file.
#pragma once

#include "debugger/results.h"
#include "ui/cli/json/json.h"
#include "ui/cli/output/styled_text.h"

namespace reticle {

void saveRendering(const Rendering& rendering, const std::string& file);
// `file` and `resource`; then `width`, `height` and `format`, or `bytes`.
Json jsonOfSaved(const Rendering& rendering, const std::string& file);
// "Saved a.png: picture, 640x360", with no newline.
StyledText textOfSaved(const Rendering& rendering, const std::string& file);

} // namespace reticle
