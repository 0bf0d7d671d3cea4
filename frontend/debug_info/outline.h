// What the source says about a shader's functions, scopes, statements and variables. Marker calls carry
// indices into these lists through the compiler, to the places in the module where they belong.
#pragma once

#include "frontend/preprocessor/macros.h"

namespace reticle::glsl {

// A marker is debugPrintfEXT with the text "PREFIX KIND INDEX", and for a variable that variable as well.
constexpr std::string_view markerPrefix = "reticle_marker";
enum class MarkerKind : char {
    Function = 'f',
    Stop = 's',
    Variable = 'v',
    Constants = 'c', // In a generated function that only mentions the global constants.
};

struct Outline {
    static constexpr int noScope = -1;

    struct Scope {
        int parent = noScope;
        Place place;
    };
    struct Parameter {
        std::string name; // Empty when it has none.
        Place place;
        bool isOut = false;
    };
    struct Function {
        std::string name;
        int scope = 0;
        std::vector<Parameter> parameters;
    };
    struct Stop {
        int scope = 0;
        Place place;
        int lastLine = 0; // Of the statement, or of its header if it has a body.
    };
    struct Variable {
        std::string name;
        int scope = noScope; // None for a global constant.
        Place place;
        bool initialized = false;
    };

    std::vector<Scope> scopes;
    std::vector<Function> functions;
    std::vector<Stop> stops;
    std::vector<Variable> variables;
};

} // namespace reticle::glsl
