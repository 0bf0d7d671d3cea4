// The debugger's commands, made up from their own declarations.
#pragma once

#include "tests/fuzz/harness/target.h"

namespace reticle::fuzz {

template <class Range>
const auto& oneOf(const Range& choices, Random& random) {
    return choices[random() % std::size(choices)];
}

// Opening a source costs more than a command does, so each run should try several new ones.
template <void (*change)(Bytes&, Random&)>
void changeRepeatedly(Bytes& bytes, Random& random) {
    for (size_t changes = 1 + random() % 6; changes > 0; --changes)
        change(bytes, random);
}

std::string madeUpCommand(Random& random);
// With one word added, dropped or replaced.
std::string changedCommand(const std::string& line, Random& random);

} // namespace reticle::fuzz
