#include "ui/window/model/value_text.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace reticle::window {
namespace {

constexpr size_t briefLength = 160;

bool isNamedLikeColour(std::string name) {
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    constexpr std::array hints{"col", "rgb", "tint", "albedo", "diffuse", "ambient", "emissi", "radiance"};
    return std::ranges::any_of(hints, [&](const char* hint) { return name.find(hint) != std::string::npos; });
}

} // namespace

std::string briefText(const Value& value) {
    if (value.parts.empty()) {
        const float* number = std::get_if<float>(&value.scalar);
        if (number == nullptr || !std::isfinite(*number) || value.state != Value::State::Known)
            return toString(value);
        return fmt::format("{:.6g}", *number);
    }
    const auto isUnset = [](const Value& part) {
        return part.parts.empty() && part.state == Value::State::Uninitialized;
    };
    if (value.parts.size() == value.total && std::ranges::all_of(value.parts, isUnset))
        return briefText(value.parts.front());

    const bool isStruct = value.shape == Value::Shape::Struct;
    std::string text;
    size_t shown = 0;
    for (; shown < value.parts.size() && text.size() < briefLength; ++shown) {
        const Value& part = value.parts[shown];
        text += (shown > 0 ? ", " : "") + (isStruct ? part.name + ": " : "") + briefText(part);
    }
    if (shown < std::max<uint64_t>(value.total, value.parts.size()))
        text += ", …";
    return isStruct                             ? "{" + text + "}"
           : value.shape == Value::Shape::Array ? "[" + text + "]"
                                                : "(" + text + ")";
}

std::optional<std::array<float, 3>> colourOf(const Value& value) {
    if (value.shape != Value::Shape::Vector || value.parts.size() < 3 || value.state != Value::State::Known)
        return std::nullopt;
    const bool anyRange = isNamedLikeColour(value.name);
    std::array<float, 3> colour{};
    for (size_t i = 0; i < colour.size(); ++i) {
        const float* channel = std::get_if<float>(&value.parts[i].scalar);
        if (channel == nullptr || std::isnan(*channel) || (!anyRange && (*channel < 0 || *channel > 1)))
            return std::nullopt;
        colour[i] = std::clamp(*channel, 0.0F, 1.0F);
    }
    return colour;
}

std::string describe(const Target& target) {
    const auto [x, y, z] = target.id;
    switch (target.kind) {
    case Target::Kind::Pixel: return fmt::format("Pixel {}, {}", x, y);
    case Target::Kind::Thread: return fmt::format("Thread {}, {}, {}", x, y, z);
    case Target::Kind::Vertex:
        return target.instance > 0 ? fmt::format("Vertex {} of instance {}", x, target.instance)
                                   : fmt::format("Vertex {}", x);
    case Target::Kind::Invocation: return fmt::format("Invocation {} of primitive {}", y, x);
    }
    return {};
}

std::string describe(const Stop& stop) {
    switch (stop.reason) {
    case Stop::Reason::Entry:
    case Stop::Reason::Start: return "At the start";
    case Stop::Reason::Step: return "Paused";
    case Stop::Reason::Breakpoint: return "Breakpoint";
    case Stop::Reason::Watchpoint:
        if (stop.change.size() == 2)
            return fmt::format("Changed from {} to {}", briefText(stop.change[0]), briefText(stop.change[1]));
        return "Changed";
    case Stop::Reason::Discard: return "Discarded";
    case Stop::Reason::End: return "Finished";
    case Stop::Reason::Limit: return "Step limit";
    }
    return {};
}

std::string briefPlace(const std::string& file, int line) {
    const std::string name = std::filesystem::path(file).filename().string();
    return line > 0 && !name.empty() ? fmt::format("{}:{}", name, line) : name;
}

} // namespace reticle::window
