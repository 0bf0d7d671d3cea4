#include "ui/cli/output/values.h"

#include "base/overloaded.h"
#include "debugger/slices/slice.h"

#include <fmt/core.h>

namespace reticle {
namespace {

struct CutArray {
    const Value* value = nullptr;
    std::string expression;
};

// The value itself or the first of its parts, at any depth, that lacks some of its elements.
CutArray firstCut(const Value& value, const std::string& expression) {
    if (value.total > value.parts.size())
        return {&value, expression};
    for (const Value& part : value.parts) {
        if (part.total == 0)
            continue;
        CutArray cut = firstCut(part, expression + (part.name.starts_with('[') ? "" : ".") + part.name);
        if (cut.value != nullptr)
            return cut;
    }
    return {};
}

CutArray firstCut(const Value& value) {
    const std::optional<SliceText> slice = sliceIn(value.name);
    return firstCut(value, slice ? slice->array : value.name);
}

// As many again, from where the cut was.
std::string commandForRest(const CutArray& cut) {
    const std::vector<Value>& parts = cut.value->parts;
    if (parts.empty() || !parts.back().name.starts_with('['))
        return fmt::format("print {} --limit 0", cut.expression);
    const uint64_t next = std::strtoull(parts.back().name.c_str() + 1, nullptr, 10) + 1;
    const uint64_t more = std::min(parts.size(), cut.value->total - parts.size());
    return fmt::format("print {}[{}:{}]", cut.expression, next, next + more);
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
    if (const CutArray cut = firstCut(value); cut.value != nullptr) {
        json.add("truncated", true);
        json.add("total", cut.value->total);
        json.add("rest", commandForRest(cut));
    }
    return json;
}

Json jsonOfValues(const std::vector<Value>& values) {
    return Json::array(values, jsonOfValue);
}

StyledText textOfValue(const Value& value) {
    StyledText text(value.type + " ", Style::Faint);
    text.add(value.name, Style::Name).add(" = " + toString(value));
    if (const CutArray cut = firstCut(value); cut.value != nullptr)
        text.add(fmt::format("  (the first {} of {}; '{}' shows more)", cut.value->parts.size(),
                             cut.value->total, commandForRest(cut)),
                 Style::Faint);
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
