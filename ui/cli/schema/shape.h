// A short notation for the shape of JSON. People read it in `help` and the manual page, and the JSON Schema
// is made from it.
//
//   string  integer  number  boolean  null  any    JSON's own
//   'entry'                                        That very string
//   [SHAPE]                                        An array
//   {file: string, line?: integer}                 An object. A member with ? may be missing
//   {ms: number (milliseconds), ...cut}            A note on a member; all the members of a named shape
//   SHAPE | SHAPE                                  Either
//   value  stop  cut  real                         Named shapes, which named_shapes.cpp declares
#pragma once

#include "ui/cli/json/json.h"

#include <vector>

namespace reticle {

struct NamedShape {
    std::string_view name;
    std::string_view meaning;
    std::string_view shape;
};

const std::vector<NamedShape>& namedShapes();

// Named shapes become references into $defs. Fails with "internal-error" if the notation is malformed.
Json schemaOfShape(std::string_view shape);

} // namespace reticle
