// SPIRV-Tools and SPIRV-Cross can crash or hang on a broken module.
#pragma once

#include "base/error.h"
#include "base/guard/library_guard.h"

namespace reticle {

// Gives what `work` returns. If the library breaks down, fails with "compile-error" or "too-large".
template <class Work>
auto guardedOnModule(std::string_view library, const std::string& name, const Work& work) {
    decltype(work()) result;
    if (const std::optional<LibraryFailure> failure = runGuarded(library, [&] { result = work(); }))
        failAt(failure->crashed ? "compile-error" : "too-large", name, 0,
               failure->message + " on this module");
    return result;
}

} // namespace reticle
