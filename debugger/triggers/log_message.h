// A log point's text, in which each {EXPR} stands for a value, and {{ and }} for braces.
#pragma once

#include "debugger/expression/expression.h"

namespace reticle {

// Fails with "syntax-error".
void checkLogMessage(const std::string& text);

class LogMessage {
public:
    // For the stop at which the timeline stands.
    LogMessage(const std::string& text, const Timeline& timeline);

    // An expression that has no value here gives the reason in its place.
    std::string format(Timeline& timeline) const;

private:
    struct Piece {
        std::string text;
        std::unique_ptr<Expression> value; // It follows the text.
    };
    std::vector<Piece> pieces_;
};

} // namespace reticle
