#include "interpreter/semantics/functions.h"

#include "base/error.h"

namespace reticle {

const std::vector<BuiltInFunction>& builtInFunctions() {
    static const std::vector<BuiltInFunction> all = [] {
        std::vector<BuiltInFunction> functions = mathFunctions();
        for (const BuiltInFunction& function : bitFunctions())
            functions.push_back(function);
        return functions;
    }();
    return all;
}

Rvalue callBuiltIn(std::string_view name, Arguments arguments) {
    for (const BuiltInFunction& function : builtInFunctions())
        if (function.arity == arguments.size() && function.name == name)
            return function.call(arguments);
    fail("type-error", "{} does not take {} arguments", name, arguments.size());
}

} // namespace reticle
