// What the Probe operations of a program for checking stand for. A probe takes a word, a boolean that is true
// in the lanes where something is wrong with it, and then the words of its details. It gives the word back,
// so whatever depends on the fault depends on the probe.
//
// Such a program also ends its first block, and each that branches or waits at a barrier, with a Produce,
// whose immediate is the block. That of a branch takes its condition.
#pragma once

#include "interpreter/program/location.h"

#include <map>

namespace reticle {

struct Probe {
    enum class Kind : uint8_t {
        Domain,
        DivisionByZero,
        Overflow,
        OutOfBounds,
        Unset,       // A variable is read.
        UnsetOutput, // The shader ends, or emits a vertex.
        ConstantNan,
        // The text of these two is only a name. They are of a float that is not finite.
        Attribute,
        Loaded, // Its last two operands are no details, but a descriptor and an offset, or an address.
        Stored, // The float is not finite, or may be too large for where it goes.
    };
    Kind kind = Kind::Domain;
    std::string text;                 // Each "{}" stands for one detail.
    std::vector<const Type*> details; // Scalars and vectors.
    uint32_t bits = 32;               // Of the number whose highest word it takes.
    Space space = Space::Registers;   // That it was loaded from.
};

struct Probes {
    struct NamedVariable {
        std::string name;
        const Type* type = nullptr;
    };

    bool staysInPlace = false;
    bool keepsUnused = false;
    std::vector<Probe> all;                      // By the operation's immediate.
    std::map<uint32_t, std::string> functions;   // The names of those of GLSL.std.450 that it calls.
    std::map<uint32_t, NamedVariable> variables; // By first cell.
};

} // namespace reticle
