// A Shadertoy shader in a file of its own does not say which of its channels are cubemaps or volumes. Only
// the way in which it reads them does.
#pragma once

#include "frontend/preprocessor/token.h"

#include <functional>
#include <optional>

namespace reticle::glsl {

// The place of the compiler's first error in the code as it is now, or nothing if it has none.
using FirstError = std::function<std::optional<Place>()>;

// Changes the generated declarations of channels for as long as that mends errors. Gives a notice for each
// guess. Its last call of `firstError` is on the code as it leaves it.
std::vector<std::string> inferChannelKinds(Tokens& code, const FirstError& firstError);

} // namespace reticle::glsl
