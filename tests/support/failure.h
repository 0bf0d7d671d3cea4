// Catches the Error that a test expects.
#pragma once

#include "base/error.h"

namespace reticle {

// "CODE: MESSAGE", or "no failure".
template <class Work>
std::string failureOf(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.code() + ": " + error.what();
    }
    return "no failure";
}

} // namespace reticle
