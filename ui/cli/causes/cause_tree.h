// An explanation as a tree of text, with each cause below what it led to.
#pragma once

#include "debugger/causes.h"
#include "frame/shader.h"
#include "ui/cli/output/styled_text.h"

namespace reticle {

StyledText textOfCauses(const Explanation& explanation, const std::vector<SourceFile>& files);

} // namespace reticle
