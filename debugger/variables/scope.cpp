#include "debugger/variables/scope.h"

#include <algorithm>
#include <set>

namespace reticle {

std::vector<Scope> scopesAt(const Symbols& symbols, const StopSite& site) {
    std::vector<Scope> scopes{{site.call, site.place, site.visible}};
    for (const InlinedCall* call = &symbols[site.call]; call->caller; call = &symbols[call->caller])
        scopes.push_back({call->caller, call->site, call->visible});
    return scopes;
}

std::vector<const Symbol*> localsIn(const Symbols& symbols, const Scope& scope) {
    std::vector<const Symbol*> locals;
    std::set<std::string_view> seen;
    for (Handle<Symbol> local = scope.newest; local; local = symbols[local].previous)
        if (seen.insert(symbols[local].name).second)
            locals.push_back(&symbols[local]);
    std::ranges::reverse(locals);
    return locals;
}

const Symbol* parameterFor(const Symbols& symbols, const Symbol& global) {
    if (!global.isOutput || symbols.stops.empty() || symbols.calls.front().function == "main")
        return nullptr;
    const std::vector<const Symbol*> atEntry = localsIn(symbols, {.newest = symbols.stops.front().visible});
    return !atEntry.empty() && atEntry.front()->name == global.name ? atEntry.front() : nullptr;
}

bool isVisible(const Symbols& symbols, const Scope& scope, const Symbol& global) {
    return !scope.call || parameterFor(symbols, global) == nullptr;
}

const Symbol* findSymbol(const Symbols& symbols, const Scope& scope, std::string_view name) {
    if (name.starts_with('%'))
        for (const Handle<Symbol> last :
             {scope.call ? symbols[scope.call].ids : Handle<Symbol>{}, symbols.ids})
            for (Handle<Symbol> id = last; id; id = symbols[id].previous)
                if (symbols[id].name == name)
                    return &symbols[id];
    for (Handle<Symbol> local = scope.newest; local; local = symbols[local].previous)
        if (symbols[local].name == name)
            return &symbols[local];
    for (const Handle<Symbol> global : symbols.globals)
        if (symbols[global].name == name && isVisible(symbols, scope, symbols[global]))
            return &symbols[global];
    return nullptr;
}

ValueSource pickedSource(Timeline& timeline) {
    return {LaneView{&timeline.batch(), &timeline.definedness(), timeline.lane()},
            timeline.launch().bindings.get(), timeline.sharedMemory(), &timeline.sharedState(),
            spellingOf(timeline.program().symbols)};
}

Value readSymbol(Timeline& timeline, const Symbol& symbol, size_t limit) {
    return readValue(pickedSource(timeline), symbol.location, symbol.name, {limit, symbol.followsValues});
}

} // namespace reticle
