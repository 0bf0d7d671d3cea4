#include "ui/cli/json/json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace reticle {
namespace {

template <class Real>
std::string spellReal(Real number) {
    if (std::isnan(number))
        return R"("NaN")";
    if (std::isinf(number))
        return number > 0 ? R"("Inf")" : R"("-Inf")";
    std::string text = fmt::to_string(number);
    // Most readers parse a double first. Rounding twice changes the shortest form of one pair of floats.
    if (static_cast<Real>(std::strtod(text.c_str(), nullptr)) != number)
        text = fmt::format("{:.9g}", number);
    // A reader would take "-0" for the integer 0.
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

} // namespace

Json::Json(float number) : text_(spellReal(number)) {}

Json::Json(double number) : text_(spellReal(number)) {}

Json::Json(std::string_view text)
    : text_(nlohmann::json(text).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace)) {}

Json Json::object(std::initializer_list<Member> members) {
    Json json = ofText("{}");
    for (const Member& member : members)
        json.add(member.name, member.value);
    return json;
}

void Json::add(std::string_view name, const Json& value) {
    insertLast(Json(name).text_ + ": " + value.text_);
}

std::string Json::indented() const {
    return nlohmann::ordered_json::parse(text_).dump(2);
}

Json Json::ofText(std::string text) {
    Json json;
    json.text_ = std::move(text);
    return json;
}

void Json::insertLast(std::string_view entry) {
    const char closer = text_.back();
    text_.pop_back();
    if (text_.size() > 1)
        text_ += ", ";
    text_ += entry;
    text_ += closer;
}

} // namespace reticle
