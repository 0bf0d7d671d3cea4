// Short ways to build the Values that describe state.
#pragma once

#include "base/texel/format.h"
#include "debugger/value.h"
#include "frontend/state_names.h"

#include <fmt/core.h>

namespace reticle {

template <class T>
Value property(std::string name, const T& scalar) {
    if constexpr (std::is_convertible_v<T, std::string_view>)
        return {.name = std::move(name), .type = "string", .scalar = std::string(scalar)};
    else if constexpr (std::is_same_v<T, uint64_t>)
        return scalar > UINT32_MAX ? Value{.name = std::move(name), .type = "uint64_t", .scalar = scalar}
                                   : property(std::move(name), static_cast<uint32_t>(scalar));
    else
        return {.name = std::move(name),
                .type = std::is_same_v<T, bool>    ? "bool"
                        : std::is_same_v<T, float> ? "float"
                        : std::is_signed_v<T>      ? "int"
                                                   : "uint",
                .scalar = scalar};
}

template <class Enum>
Value property(std::string name, const EnumNames<Enum>& names, uint32_t value) {
    return property(std::move(name),
                    value < names.names.size() ? std::string(names.names[value]) : std::to_string(value));
}

inline Value formatProperty(VkFormat format) {
    return property("format", formatInfo(format).name);
}

inline Value propertyGroup(std::string name, std::vector<Value> parts,
                           Value::Shape shape = Value::Shape::Struct) {
    const uint64_t total = parts.size();
    return {.name = std::move(name),
            .type = shape == Value::Shape::Struct ? "struct" : "array",
            .shape = shape,
            .parts = std::move(parts),
            .total = total};
}

// `describe` gives each item's Value.
template <class Items, class Describe>
Value propertyList(std::string name, const Items& items, const Describe& describe) {
    std::vector<Value> parts;
    for (const auto& item : items) {
        parts.push_back(describe(item));
        parts.back().name = fmt::format("[{}]", parts.size() - 1);
    }
    return propertyGroup(std::move(name), std::move(parts), Value::Shape::Array);
}

template <class Items>
Value propertyList(std::string name, const Items& items) {
    return propertyList(std::move(name), items, [](const auto& item) { return property("", item); });
}

inline Value rectangleProperty(std::string name, const VkRect2D& area) {
    return propertyGroup(std::move(name),
                         {property("x", area.offset.x), property("y", area.offset.y),
                          property("width", area.extent.width), property("height", area.extent.height)});
}

} // namespace reticle
