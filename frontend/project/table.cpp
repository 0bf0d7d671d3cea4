#include "frontend/project/table.h"

#include "base/edit_distance.h"
#include "frontend/project/plain_toml.h"

#include <fmt/format.h>

#include <cmath>

namespace reticle::project {
namespace {

constexpr size_t mostTomlMiB = 16;

} // namespace

std::string suggestion(std::string_view name, const std::vector<std::string>& known) {
    constexpr size_t mostListed = 60;
    if (known.empty())
        return "";
    const std::string& nearest = *std::ranges::min_element(
        known, {}, [&](const std::string& other) { return editDistance(name, other); });
    // As "frag" or "fragment_shader" for "fragment".
    const std::string lower = lowerCase(name);
    const auto overlapping = std::ranges::find_if(known, [&](const std::string& other) {
        return std::min(lower.size(), other.size()) >= 3 &&
               (other.starts_with(lower) || lower.starts_with(other + "_"));
    });
    const size_t distance = editDistance(name, nearest);
    const bool isNear = distance <= std::max(name.size(), nearest.size()) / 2;
    if (overlapping != known.end() && (distance > 1 || !isNear))
        return fmt::format("; did you mean '{}'?", *overlapping);
    if (isNear)
        return fmt::format("; did you mean '{}'?", nearest);
    return fmt::format("; the nearest is '{}', and the choices are: {}{}", nearest,
                       fmt::join(std::span(known).first(std::min(known.size(), mostListed)), ", "),
                       known.size() > mostListed ? " and more" : "");
}

Value::Value(const std::string& file, std::string key, const toml::node& node)
    : file_(&file), key_(std::move(key)), node_(&node) {}

int Value::line() const {
    return static_cast<int>(node_->source().begin.line);
}

bool Value::isFalse() const {
    return node_->is_boolean() && !boolean();
}

bool Value::isText() const {
    return node_->is_string();
}

bool Value::isList() const {
    return node_->is_array();
}

bool Value::boolean() const {
    if (!node_->is_boolean())
        failExpecting("true or false");
    return node_->as_boolean()->get();
}

std::string Value::text() const {
    if (!isText())
        failExpecting("text in quotes");
    return node_->as_string()->get();
}

float Value::real() const {
    if (!node_->is_number() || !std::isfinite(static_cast<float>(numbers().front())))
        failExpecting("a number");
    return static_cast<float>(numbers().front());
}

float Value::positive() const {
    if (real() <= 0)
        failExpecting("above 0");
    return real();
}

uint32_t Value::whole(uint32_t least, uint32_t most) const {
    const Number value = node_->is_number() ? numbers().front() : -1;
    if (value != std::floor(value) || value < least || value > most)
        failExpecting(most == UINT32_MAX && value <= most
                          ? fmt::format("a whole number from {} up", least)
                          : fmt::format("a whole number from {} to {}", least, most));
    return static_cast<uint32_t>(value);
}

std::vector<Value> Value::list(size_t least, size_t most) const {
    std::vector<Value> items;
    if (!isList())
        items.push_back(*this);
    else
        for (const toml::node& item : *node_->as_array())
            items.emplace_back(*file_, key_, item);
    if (items.size() < least || items.size() > most)
        failExpecting(least == most ? fmt::format("a list of {} values", least)
                                    : fmt::format("a list of {} to {} values", least, most));
    return items;
}

std::vector<Number> Value::numbers() const {
    if (node_->is_boolean())
        return {boolean() ? 1.0L : 0.0L};
    if (node_->is_integer())
        return {static_cast<Number>(node_->as_integer()->get())};
    if (node_->is_floating_point())
        return {node_->as_floating_point()->get()};
    if (!isList() || node_->as_array()->empty())
        failExpecting("a number, or a list of numbers");
    std::vector<Number> all;
    for (const Value& item : list())
        std::ranges::copy(item.numbers(), std::back_inserter(all));
    return all;
}

std::vector<Value> Value::members() const {
    if (!node_->is_table())
        failExpecting("a table");
    std::vector<Value> found;
    for (const auto& [key, node] : *node_->as_table())
        found.emplace_back(*file_, std::string(key.str()), node);
    std::ranges::stable_sort(found, {}, &Value::line);
    return found;
}

void Value::read(const std::function<void(Table&)>& reader) const {
    Table table(*this);
    reader(table);
    table.refuseOtherKeys();
}

void Value::fail(const std::string& message) const {
    failAt("bad-input", *file_, line(), message);
}

void Value::failExpecting(std::string_view what) const {
    const bool isQuotedNumber = isText() && parseNumber(text());
    fail(fmt::format("'{}' must be {}{}", key_, what, isQuotedNumber ? ", with no quotes" : ""));
}

std::optional<Value> Table::operator[](const std::string& key) {
    if (std::ranges::count(asked_, key) == 0)
        asked_.push_back(key);
    std::optional<Value> found;
    for (const Value& member : members_) {
        if (member.key().size() != key.size() || lowerCase(member.key()) != key)
            continue;
        if (found)
            member.fail(fmt::format("'{}' is already given in line {}, as '{}'", member.key(), found->line(),
                                    found->key()));
        found = member;
    }
    return found;
}

void Table::refuseKeysNear(const std::string& key) const {
    for (const Value& member : members_)
        if (editDistance(member.key(), key) <= 2)
            member.fail(fmt::format("unknown key '{}'; did you mean '{}'?", member.key(), key));
}

void Table::refuseOtherKeys() const {
    for (const Value& member : members_)
        if (std::ranges::count(asked_, lowerCase(member.key())) == 0)
            member.fail(fmt::format("unknown key '{}'{}", member.key(), suggestion(member.key(), asked_)));
}

void readToml(const std::string& file, std::string_view text, const std::function<void(Table&)>& reader) {
    if (text.size() > mostTomlMiB << 20)
        failAt("too-large", file, 0,
               fmt::format("a project may have {} MiB; put long lists of numbers into files", mostTomlMiB));
    toml::table document;
    try {
        document = toml::parse(plainToml(file, text));
    } catch (const toml::parse_error& error) {
        failAt("bad-input", file, static_cast<int>(error.source().begin.line),
               std::string(error.description()));
    }
    Value(file, "", document).read(reader);
}

} // namespace reticle::project
