#include "debugger/variables/read_value.h"

#include "base/texel/half.h"

#include <algorithm>
#include <cstring>

namespace reticle {
namespace {

using WordState = ConstantSlot::State;

Value::Shape shapeOf(const Type& type) {
    switch (type.kind) {
    case Type::Kind::Vector: return Value::Shape::Vector;
    case Type::Kind::Matrix: return Value::Shape::Matrix;
    case Type::Kind::Struct: return Value::Shape::Struct;
    default:
        return type.isArray()    ? Value::Shape::Array
               : type.isOpaque() ? Value::Shape::Opaque
                                 : Value::Shape::Scalar;
    }
}

std::string partName(const Type& type, uint32_t index) {
    if (type.kind == Type::Kind::Struct)
        return type.members[index].name;
    return type.kind == Type::Kind::Vector ? std::string(1, "xyzw"[index]) : fmt::format("[{}]", index);
}

class ValueReader {
public:
    ValueReader(const ValueSource& source, const ReadOptions& options) : source_(source), options_(options) {}

    Value read(const Location& location, std::string name) {
        const Type& type = *location.type;
        Value value{
            .name = std::move(name), .type = toString(type, source_.spelling), .shape = shapeOf(type)};
        if (!type.hasParts()) {
            readLeaf(location, value);
            return value;
        }
        value.total = type.isArray() ? elementCount(location, bufferOf(location).size()) : type.partCount();
        leaves_ += value.total == 0 ? 1 : 0;
        const bool isCut = type.isArray() && options_.limit != 0;
        for (uint32_t index = 0; index < value.total; ++index) {
            // Arrays of arrays would multiply the limit.
            if (isCut && (index >= options_.limit || leaves_ / 256 > options_.limit))
                break;
            const Value& part = value.parts.emplace_back(read(location.part(index), partName(type, index)));
            if (value.state == Value::State::Known)
                value.state = part.state;
        }
        return value;
    }

private:
    std::span<std::byte> bufferOf(const Location& location) const {
        const bool isBuffer = location.space == Space::Storage || location.space == Space::Uniform;
        if (!isBuffer || location.descriptor >= source_.bindings->descriptors.size())
            return {};
        return source_.bindings->descriptors[location.descriptor].buffer;
    }

    std::pair<uint64_t, WordState> readBits(const Location& location) const {
        if (location.space == Space::Descriptors)
            return {location.descriptor, WordState::Known};
        if (location.space == Space::Registers || location.space == Space::HostRegisters) {
            const StoredWord low = source_.registers(location.offset / 4);
            const StoredWord high =
                location.type->words == 2 ? source_.registers(location.offset / 4 + 1) : StoredWord{};
            return {low.bits | uint64_t{high.bits} << 32,
                    low.state == WordState::Known ? high.state : low.state};
        }
        const auto bytes = memoryAt(*source_.bindings, source_.shared, location.space, location.descriptor,
                                    location.offset, location.bytes());
        if (bytes.empty() ||
            (location.space == Space::Shared && (*source_.sharedState)[location.offset] != 0))
            return {0, WordState::Undefined};
        uint64_t bits = 0;
        std::memcpy(&bits, bytes.data(), bytes.size());
        return {bits, WordState::Known};
    }

    std::string describe(const Type& type, uint32_t descriptor) const {
        if (type.kind == Type::Kind::Sampler)
            return "sampler";
        const std::vector<BoundDescriptor>& bound = source_.bindings->descriptors;
        if (descriptor >= bound.size() || bound[descriptor].texture.format == nullptr)
            return "unbound";
        const Texture& texture = bound[descriptor].texture;
        return fmt::format("{}x{} {}", texture.levels.front().width, texture.levels.front().height,
                           texture.format->name);
    }

    void readLeaf(const Location& location, Value& value) {
        ++leaves_;
        const Type& type = *location.type;
        const auto [bits, state] = readBits(location);
        if (state != WordState::Known)
            value.state = options_.followsValues ? Value::State::OptimizedOut : Value::State::Uninitialized;
        if (state != WordState::Undefined)
            value.scalar =
                type.isOpaque() ? describe(type, static_cast<uint32_t>(bits)) : scalarFromBits(type, bits);
    }

    const ValueSource& source_;
    const ReadOptions& options_;
    size_t leaves_ = 0;
};

} // namespace

StoredWord LaneView::operator()(Slot slot) const {
    const SlotState state = (*definedness)[slot];
    const bool isUnset = (state.unset & laneBit(lane)) != 0;
    return {batch->row(slot)[lane], (state.undefined & laneBit(lane)) != 0 ? WordState::Undefined
                                    : isUnset                              ? WordState::Unset
                                                                           : WordState::Known};
}

Value readValue(const ValueSource& source, const Location& location, std::string name,
                const ReadOptions& options) {
    return ValueReader(source, options).read(location, std::move(name));
}

uint64_t elementCount(const Location& array, uint64_t bufferBytes) {
    if (array.type->kind != Type::Kind::RuntimeArray)
        return array.type->count;
    return (std::max(bufferBytes, array.offset) - array.offset) / std::max(array.stride(), 1U);
}

Value::Scalar scalarFromBits(const Type& type, uint64_t bits) {
    const auto low = static_cast<uint32_t>(bits);
    switch (type.kind) {
    case Type::Kind::Bool: return low != 0;
    case Type::Kind::Float:
        if (type.bits == 64)
            return std::bit_cast<double>(bits);
        return type.bits == 16 ? halfToFloat(low) : std::bit_cast<float>(low);
    case Type::Kind::Signed:
        if (type.bits == 64)
            return static_cast<int64_t>(bits);
        return static_cast<int32_t>(low << (32 - type.bits)) >> (32 - type.bits);
    default: return type.words == 2 ? Value::Scalar(bits) : Value::Scalar(low);
    }
}

} // namespace reticle
