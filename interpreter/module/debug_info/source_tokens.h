// The words and signs of a source text in any C-like shading language, without comments and directives.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reticle {

struct SourceToken {
    std::string_view text;
    int line = 0; // As `#line` counts. 0 where it has named another file.

    bool isName() const;
    // `=`, `+=`, `++` and the like.
    bool assigns() const;
};

struct SourceTokens {
    std::vector<SourceToken> tokens;
    std::vector<std::string_view> assigningMacros; // Those whose body holds an assignment.
};

// The tokens point into the text.
SourceTokens splitSource(std::string_view text, std::string_view file);

} // namespace reticle
