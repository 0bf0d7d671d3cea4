// The code of a Shadertoy export, tab by tab, for an editor.
#pragma once

#include "frame/shader.h"

namespace reticle::shadertoy {

// In the site's order: Common, the buffers, then Image. `wanted` and the failures are as for readExport.
std::vector<SourceFile> readTabs(const SourceFile& file, const std::string& wanted);
// The export's text with other code in one tab. No other byte of it changes.
std::string replaceTab(const SourceFile& file, const std::string& wanted, const SourceFile& tab);

} // namespace reticle::shadertoy
