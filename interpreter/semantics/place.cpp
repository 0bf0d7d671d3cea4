#include "interpreter/semantics/place.h"

#include "base/error.h"
#include "interpreter/semantics/arithmetic.h"

namespace reticle {
namespace {

Place displaceAddress(Place place, const Rvalue& bytes) {
    const Rvalue address = Rvalue{place.builder, bytes.type, {place.descriptor, place.offset}} + bytes;
    place.descriptor = address.words[0];
    place.offset = address.words[1];
    return place;
}

Word descriptorOf(const Place& place) {
    return place.builder->compute(Opcode::AddSaturated,
                                  {place.builder->constant(place.location.descriptor), place.descriptor});
}

// Calls `visit` for each word of a value in memory, with its number and the operation that reaches it.
template <class Visit>
void forEachMemoryWord(const Location& location, uint32_t firstWord, const Visit& visit) {
    const Type& type = *location.type;
    if (type.words == 0)
        return;
    if (type.hasParts()) {
        for (uint32_t index = 0; index < type.partCount(); ++index)
            forEachMemoryWord(location.part(index), firstWord + type.firstWordOf(index), visit);
        return;
    }
    // Memory that is reached by address has no layout, so only this tells where its floats are.
    const Domain domain =
        location.space == Space::Address && &type == &floatType() ? Domain::F32 : Domain::U32;
    for (uint32_t word = 0; word < type.words; ++word)
        visit(firstWord + word, Operation{.domain = domain,
                                          .space = location.space,
                                          .bytes = static_cast<uint8_t>(std::min(location.bytes(), 4U)),
                                          .immediate = static_cast<uint32_t>(
                                              std::min<uint64_t>(location.offset + 4 * word, outOfBounds))});
}

// In a block, any word but zero is true.
void settleBools(Builder& builder, const Type& type, std::span<Word> words) {
    if (type.kind == Type::Kind::Bool)
        words[0] = convert(unsignedValue(builder, words[0]), boolType()).words[0];
    for (uint32_t index = 0; type.hasParts() && type.words != 0 && index < type.partCount(); ++index)
        settleBools(builder, type.part(index), words.subspan(type.firstWordOf(index)));
}

Rvalue loadDescriptors(const Place& place) {
    Rvalue value = filled(*place.builder, place.type(), descriptorOf(place));
    if (!place.type().isArray() || value.words.empty())
        return value;
    return generate(place.type(), place.type().count,
                    [&](uint32_t index) { return load(partOf(place, index)); });
}

} // namespace

Place placeAt(Builder& builder, const Location& location) {
    return {&builder, location, builder.constant(0), builder.constant(0)};
}

Place newVariable(Builder& builder, const Type& type, Variable::Role role) {
    requireHoldable(type);
    return placeAt(builder, {.type = &type, .offset = uint64_t{builder.addVariable(type.words, role)} * 4});
}

Place partOf(const Place& place, uint32_t index) {
    return partOf(place, fromBits(*place.builder, uintType(), index));
}

Place partOf(const Place& place, const Rvalue& index) {
    Builder& builder = *place.builder;
    const Location& location = place.location;
    if (!index.type->isInteger())
        fail("type-error", "an index must be an integer, not {}", toString(*index.type));
    const Word number = convert(index, uintType()).words[0];
    const std::optional<uint32_t> known = builder.knownBits(number);
    Place inner = place;
    if (known && (place.type().kind == Type::Kind::Struct || *known < place.type().count)) {
        inner.location = location.part(*known);
        return inner;
    }
    if (place.type().kind == Type::Kind::Struct)
        fail("type-error", "a member of {} must be chosen by a constant", toString(place.type()));

    inner.location = location.part(0);
    const uint32_t stride = location.stride();
    if (location.space == Space::Address) {
        const Rvalue count = convert(index, numericType(Type::Kind::Signed, 64));
        return displaceAddress(inner, stride * count);
    }
    // Shaders index past the end of a buffer's last array, such as `float data[1]`, and drivers let them.
    const bool boundedByBuffer =
        place.type().isArray() && (location.space == Space::Storage || location.space == Space::Uniform);
    const uint32_t length = boundedByBuffer ? outOfBounds / std::max(stride, 1U) : place.type().count;
    Word& moved = location.space == Space::Descriptors ? inner.descriptor : inner.offset;
    moved = builder.compute(Opcode::AddSaturated,
                            {moved, builder.compute(Opcode::ScaleIndex, {number, builder.constant(length),
                                                                         builder.constant(stride)})});
    return inner;
}

Place advance(const Place& place, const Rvalue& count, uint32_t stride) {
    if (!count.type->isInteger())
        fail("type-error", "an index must be an integer, not {}", toString(*count.type));
    const Rvalue signedCount = withSign(count, Type::Kind::Signed);
    if (count.knownBits() == 0)
        return place;
    if (place.location.space == Space::Address)
        return displaceAddress(place, stride * convert(signedCount, numericType(Type::Kind::Signed, 64)));
    Place moved = place;
    moved.offset = place.builder->compute(
        Opcode::Add, {addressOf(place)[1], (stride * convert(signedCount, intType())).words[0]});
    moved.location.offset = 0;
    return moved;
}

Rvalue load(const Place& place) {
    Builder& builder = *place.builder;
    const Location& location = place.location;
    if (location.space == Space::Descriptors)
        return loadDescriptors(place);
    Rvalue value = filled(builder, place.type(), builder.undefined());
    if (location.space != Space::Registers && location.space != Space::HostRegisters) {
        const Word descriptor = descriptorOf(place);
        forEachMemoryWord(location, 0, [&](uint32_t word, Operation operation) {
            operation.opcode = Opcode::LoadMemory;
            value.words[word] = builder.emit(operation, {descriptor, place.offset});
        });
        if (location.explicitLayout)
            settleBools(builder, place.type(), value.words);
        return value;
    }
    const bool isHost = location.space == Space::HostRegisters;
    for (uint32_t word = 0; word < value.words.size(); ++word) {
        const uint32_t cell = location.offset / 4 + word;
        value.words[word] =
            !isHost && builder.knownBits(place.offset) == 0
                ? builder.emit({.opcode = Opcode::LoadCell, .immediate = cell}, {})
                : builder.emit({.opcode = isHost ? Opcode::LoadHost : Opcode::LoadIndexed, .immediate = cell},
                               {place.offset});
    }
    return value;
}

void store(const Place& place, const Rvalue& value) {
    Builder& builder = *place.builder;
    const Location& location = place.location;
    const std::vector<Word> words = value.as(place.type()).words;
    if (location.space == Space::Storage || location.space == Space::Shared ||
        location.space == Space::Address) {
        const Word descriptor = descriptorOf(place);
        forEachMemoryWord(location, 0, [&](uint32_t word, Operation operation) {
            operation.opcode = Opcode::StoreMemory;
            builder.emit(operation, {descriptor, place.offset, words[word]}, 0);
        });
        return;
    }
    if (location.space != Space::Registers)
        fail("type-error", "this {} is read-only", toString(place.type()));
    for (uint32_t word = 0; word < words.size(); ++word) {
        const uint32_t cell = location.offset / 4 + word;
        if (builder.knownBits(place.offset) == 0)
            builder.emit({.opcode = Opcode::StoreCell, .immediate = cell}, {words[word]}, 0);
        else
            builder.emit({.opcode = Opcode::StoreIndexed, .immediate = cell}, {place.offset, words[word]}, 0);
    }
}

Rvalue runtimeLength(const Place& array) {
    Builder& builder = *array.builder;
    const std::array<Word, 2> address = addressOf(array);
    const Rvalue start = unsignedValue(builder, address[1]);
    const Rvalue size = unsignedValue(
        builder, builder.emit({.opcode = Opcode::BufferSize, .space = array.location.space}, {address[0]}));
    return (maximum(size, start) - start) / numberLike(size, std::max(array.location.stride(), 1U));
}

std::array<Word, 2> addressOf(const Place& place) {
    Builder& builder = *place.builder;
    const Location& location = place.location;
    if (location.space == Space::Registers || location.space == Space::HostRegisters)
        fail("unsupported", "a pointer to a function's or a private variable cannot be held as a value");
    if (location.space == Space::Address) {
        const Place whole =
            displaceAddress(place, fromBits(builder, numericType(Type::Kind::Unsigned, 64), location.offset));
        return {whole.descriptor, whole.offset};
    }
    const Word fixed = builder.constant(std::min<uint64_t>(location.offset, outOfBounds));
    return {descriptorOf(place), builder.compute(Opcode::AddSaturated, {fixed, place.offset})};
}

Place dereference(const Rvalue& pointer) {
    if (pointer.type->kind != Type::Kind::Pointer || pointer.type->element == nullptr)
        fail("type-error", "a pointer is needed, not {}", toString(*pointer.type));
    Location location{.type = pointer.type->element, .explicitLayout = true};
    switch (pointer.type->storage) {
    case spv::StorageClassPhysicalStorageBuffer: location.space = Space::Address; break;
    case spv::StorageClassUniform:
    case spv::StorageClassStorageBuffer: location.space = Space::Storage; break;
    case spv::StorageClassUniformConstant: location.space = Space::Descriptors; break;
    case spv::StorageClassWorkgroup:
        location.space = Space::Shared;
        location.explicitLayout = false;
        break;
    default: fail("unsupported", "a pointer to a function's or a private variable cannot be held as a value");
    }
    return {pointer.builder, location, pointer.words[0], pointer.words[1]};
}

} // namespace reticle
