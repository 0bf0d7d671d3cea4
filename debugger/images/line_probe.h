// Cuts a program for stepping down to what one expression at one line needs, so that it runs about as fast as
// a plain one.
#pragma once

#include "debugger/expression/compile.h"
#include "interpreter/code/code.h"

namespace reticle {

struct LineProbe {
    std::string expression;
    std::string file;
    int line = 0;
    bool afterLine = false;
    bool keepsColors = false; // They decide which fragments pass, or are read again.
};

struct ProbePlan {
    // One inlined copy of a statement on the line. Stops are numbered as in the finished program.
    struct Site {
        uint32_t stop = 0;
        Scope scope;
        std::vector<uint32_t> readAt; // The first of these that a lane comes to, from `stop` on.
        bool hasValue = false;        // False where the expression means nothing.
    };

    std::vector<Site> sites;
    std::optional<Error> error; // Why it means nothing at some site.
    // If not, what it reads has a value unless an index has been out of bounds, or shared memory unwritten.
    bool mayLackValues = false;
    bool hasEffects = false; // The shader must run on after a lane has its value.
};

// For LowerOptions::narrow. All other stops go, with the outputs and the code that nothing needs then.
ProbePlan narrowToLine(const LineProbe& probe, Code& code, Program& program);

} // namespace reticle
