// The frames of the call stack at a stop, and the variables that each can name.
#pragma once

#include "debugger/timeline/timeline.h"
#include "debugger/variables/read_value.h"

namespace reticle {

// With no call, it is the scope that is left after the end: the globals.
struct Scope {
    Handle<InlinedCall> call;
    SourceLine place;
    Handle<Symbol> newest;
};

// Innermost first.
std::vector<Scope> scopesAt(const Symbols& symbols, const StopSite& site);

// In the order of their declarations, without those that an inner one hides.
std::vector<const Symbol*> localsIn(const Symbols& symbols, const Scope& scope);
// A Shadertoy shader's output is a parameter of its entry function. The global of that name, which gets its
// value only on return, is hidden until then.
const Symbol* parameterFor(const Symbols& symbols, const Symbol& global);
bool isVisible(const Symbols& symbols, const Scope& scope, const Symbol& global);
const Symbol* findSymbol(const Symbols& symbols, const Scope& scope, std::string_view name);

// What the picked invocation sees now.
ValueSource pickedSource(Timeline& timeline);
Value readSymbol(Timeline& timeline, const Symbol& symbol, size_t limit);

} // namespace reticle
