#include "ui/cli/output/values.h"

#include "base/overloaded.h"

#include <fmt/core.h>

namespace reticle {
namespace {

// The value itself or the first of its parts, at any depth, that lacks some of its elements.
const Value* firstCut(const Value& value) {
    if (value.total > value.parts.size())
        return &value;
    for (const Value& part : value.parts)
        if (const Value* cut = firstCut(part))
            return cut;
    return nullptr;
}

Json jsonOfScalar(const Value::Scalar& scalar) {
    // Many readers of JSON keep only 53 bits of a number.
    return std::visit(Overloaded{[](std::monostate) { return Json(); },
                                 [](int64_t wide) { return Json(std::to_string(wide)); },
                                 [](uint64_t wide) { return Json(std::to_string(wide)); },
                                 [](const auto& plain) { return Json(plain); }},
                      scalar);
}

} // namespace

Json jsonOfContents(const Value& value) {
    if (value.shape == Value::Shape::Scalar || value.shape == Value::Shape::Opaque)
        return jsonOfScalar(value.scalar);
    if (value.parts.empty() && value.state != Value::State::Known)
        return {};
    if (value.shape != Value::Shape::Struct)
        return Json::array(value.parts, jsonOfContents);
    Json members = Json::object();
    for (const Value& member : value.parts)
        members.add(member.name, jsonOfContents(member));
    return members;
}

Json jsonOfValue(const Value& value) {
    Json json = Json::object({{"name", value.name}, {"type", value.type}, {"value", jsonOfContents(value)}});
    if (value.state != Value::State::Known)
        json.add("state", value.state == Value::State::Uninitialized ? "uninitialized" : "optimized-out");
    if (const Value* cut = firstCut(value)) {
        json.add("truncated", true);
        json.add("total", cut->total);
    }
    return json;
}

Json jsonOfValues(const std::vector<Value>& values) {
    return Json::array(values, jsonOfValue);
}

StyledText textOfValue(const Value& value) {
    StyledText text(value.type + " ", Style::Faint);
    text.add(value.name, Style::Name).add(" = " + toString(value));
    if (const Value* cut = firstCut(value))
        text.add("  " + cutRemark(cut->parts.size(), cut->total), Style::Faint);
    return text;
}

StyledText textOfValues(const std::vector<Value>& values, std::string_view indent) {
    StyledText text;
    for (const Value& value : values)
        text.add(indent).add(textOfValue(value)).line();
    return text;
}

std::string cutRemark(uint64_t shown, uint64_t total) {
    return fmt::format("(the first {} of {}; --limit 0 shows all)", shown, total);
}

} // namespace reticle
