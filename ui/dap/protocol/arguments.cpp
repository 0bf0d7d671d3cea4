#include "ui/dap/protocol/arguments.h"

#include "base/error.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace reticle::dap {

// Parts share their message, since copying one would recurse as deep as a client cares to nest.
Arguments::Arguments(const std::shared_ptr<const nlohmann::json>& owner, const nlohmann::json& json,
                     std::string name)
    : name_(std::move(name)) {
    if (!json.is_null())
        json_ = {owner, &json};
}

Arguments Arguments::parse(const std::string& text) {
    const auto json = std::make_shared<const nlohmann::json>(nlohmann::json::parse(text, nullptr, false));
    if (!json->is_object())
        fail("bad-arguments", "it is not a JSON object");
    return {json, *json, "message"};
}

void Arguments::reject(const std::string& wanted) const {
    fail("bad-arguments", "'{}' {} {}", name_, json_ ? "must be" : "is missing; it is", wanted);
}

bool Arguments::isList() const {
    return json_ && json_->is_array();
}

bool Arguments::isObject() const {
    return json_ && json_->is_object();
}

Arguments Arguments::operator[](const std::string& member) const {
    if (json_ && !isObject())
        reject("an object");
    if (json_ && json_->contains(member))
        return {json_, json_->at(member), member};
    return {nullptr, nullptr, member};
}

std::vector<Arguments> Arguments::items() const {
    // Lua and Lisp cannot tell an empty list from an empty object.
    if (!json_ || (isObject() && json_->empty()))
        return {};
    if (!isList())
        reject("a list");
    std::vector<Arguments> items;
    for (const nlohmann::json& item : *json_)
        items.push_back({json_, item, fmt::format("{}[{}]", name_, items.size())});
    return items;
}

std::vector<Arguments> Arguments::members() const {
    if (!json_ || (isList() && json_->empty()))
        return {};
    if (!isObject())
        reject("an object");
    std::vector<Arguments> members;
    for (auto member = json_->begin(); member != json_->end(); ++member)
        members.push_back({json_, member.value(), member.key()});
    return members;
}

std::string Arguments::text() const {
    if (!json_ || !json_->is_string())
        reject("a string");
    std::string text = json_->get<std::string>();
    if (text.find('\0') != std::string::npos)
        reject("free of NUL characters");
    return text;
}

int64_t Arguments::integer(int64_t least, int64_t most) const {
    const double number = json_ && json_->is_number() ? json_->get<double>() : 0.5;
    if (number != std::floor(number))
        reject("a whole number");
    if (number < static_cast<double>(least) || number > static_cast<double>(most))
        reject(fmt::format("from {} to {}", least, most));
    return static_cast<int64_t>(number);
}

bool Arguments::flagOr(bool otherwise) const {
    if (json_ && !json_->is_boolean())
        reject("true or false");
    return json_ ? json_->get<bool>() : otherwise;
}

std::string Arguments::spelled(int depth) const {
    if (!json_ || isObject() || (isList() && depth == 0))
        reject("a string, a number or a list of those");
    if (!isList())
        return json_->is_string() ? text() : json_->dump();
    std::string list;
    for (const Arguments& item : items())
        list += (list.empty() ? "" : ",") + item.spelled(depth - 1);
    return list;
}

} // namespace reticle::dap
