#include "ui/dap/model/variable_tree.h"

#include "base/error.h"
#include "base/escaping/printable.h"

#include <algorithm>

namespace reticle::dap {
namespace {

constexpr uint64_t largestPage = 10000;
constexpr size_t previewedElements = 8;

// For one line beside its name.
Value previewOf(Value value, bool hex) {
    if (value.shape == Value::Shape::Array && value.parts.size() > previewedElements)
        value.parts.resize(previewedElements);
    for (Value& part : value.parts)
        part = previewOf(std::move(part), hex);
    const auto inHex = [&]<class T>(const T& number) -> Value::Scalar {
        if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
            return fmt::format("{:#x}", static_cast<std::make_unsigned_t<T>>(number));
        else
            return number;
    };
    if (hex)
        value.scalar = std::visit(inHex, value.scalar);
    return value;
}

std::string expressionOfPart(const std::string& whole, const std::string& part) {
    if (whole.empty() || part.empty())
        return {};
    const bool isPath = std::ranges::all_of(whole, [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '.' || c == '[' || c == ']';
    });
    return (isPath ? whole : "(" + whole + ")") + (part.starts_with('[') ? "" : ".") + part;
}

} // namespace

void VariableTree::clear() {
    first_ = first_ > INT32_MAX / 2 ? 1 : first_ + static_cast<int>(nodes_.size());
    nodes_.clear();
}

int VariableTree::add(Node node) {
    nodes_.push_back(std::move(node));
    return first_ + static_cast<int>(nodes_.size()) - 1;
}

const VariableTree::Node& VariableTree::at(int64_t reference) const {
    if (reference < first_ || reference - first_ >= std::ssize(nodes_))
        fail("no-such-reference", "there are no variables with the reference {} at this stop", reference);
    return nodes_[reference - first_];
}

std::vector<Variable> VariableTree::children(const Node& node, uint64_t start, uint64_t count,
                                             const Evaluate& evaluate) {
    const std::vector<Variable> scope = node.readScope ? node.readScope() : std::vector<Variable>();
    const Value& whole = node.variable.value;
    const uint64_t total = node.readScope ? scope.size() : whole.total;
    const uint64_t wantedEnd = count == 0 ? total : std::min(total, start + count);
    const uint64_t end = std::min(wantedEnd, start + largestPage);

    std::vector<Variable> page;
    for (uint64_t index = start; index < end; ++index) {
        if (node.readScope) {
            page.push_back(scope[index]);
            continue;
        }
        const bool wasRead = index < whole.parts.size();
        const std::string name = wasRead ? whole.parts[index].name : fmt::format("[{}]", index);
        const std::string expression = expressionOfPart(node.variable.expression, name);
        if (!wasRead && expression.empty())
            fail("unknown-name", "no expression names '{}' here, so only its first {} elements can be shown",
                 whole.name, whole.parts.size());
        page.push_back({wasRead ? whole.parts[index] : evaluate(node.view, expression), expression});
        page.back().value.name = name;
    }
    if (end < wantedEnd)
        page.push_back({{.name = "...", .scalar = fmt::format("{} more", wantedEnd - end)}});
    return page;
}

std::string VariableTree::expressionOf(const Node& node, const std::string& child) {
    if (!node.readScope)
        return expressionOfPart(node.variable.expression, child);
    for (const Variable& variable : node.readScope())
        if (variable.value.name == child)
            return variable.expression;
    return {};
}

void VariableTree::describe(Json& json, const char* textName, const Viewpoint& view, const Variable& variable,
                            bool hex) {
    const Value& value = variable.value;
    json.add(textName, printable(toString(previewOf(value, hex))));
    json.add("type", value.type);
    json.add("variablesReference", value.total == 0 ? 0 : add({view, variable}));
    if (value.total > 0)
        json.add(value.shape == Value::Shape::Array ? "indexedVariables" : "namedVariables",
                 std::min<uint64_t>(value.total, INT32_MAX));
    if (!variable.isSettable)
        json.add("presentationHint", Json::object({{"attributes", Json::array(std::array{"readOnly"})}}));
}

} // namespace reticle::dap
