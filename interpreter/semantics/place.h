// A pointer: a Location that is known while lowering, plus whatever is known only while running.
#pragma once

#include "interpreter/semantics/rvalue.h"

namespace reticle {

struct Place {
    Builder* builder = nullptr;
    Location location;
    // Added to the location's own. In Space::Address they are an address's low and high words instead.
    Word descriptor;
    Word offset;

    const Type& type() const { return *location.type; }
};

Place placeAt(Builder& builder, const Location& location);
Place newVariable(Builder& builder, const Type& type, Variable::Role role);

// An index that is out of bounds gives a place that reads as zero and ignores writes.
Place partOf(const Place& place, uint32_t index);
Place partOf(const Place& place, const Rvalue& index);
// As if the place were an element of an array with this stride. The count may be negative.
Place advance(const Place& place, const Rvalue& count, uint32_t stride);

Rvalue load(const Place& place);
void store(const Place& place, const Rvalue& value);
// The length of a runtime array that ends its buffer.
Rvalue runtimeLength(const Place& array);

// The two operands by which memory operations find a place, with its whole offset in them.
std::array<Word, 2> addressOf(const Place& place);
// What a pointer that is held as a value points to.
Place dereference(const Rvalue& pointer);

} // namespace reticle
