// JSON for output. A Json is always valid text on one line, in ASCII. It is no tree of numbers, since a
// library's would hold a 32-bit float as a double and print digits that the shader never had.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace reticle {

class Json {
public:
    struct Member;

    Json() = default; // null
    Json(bool truth) : text_(truth ? "true" : "false") {}
    template <std::integral Integer>
    Json(Integer number) : text_(std::to_string(number)) {}
    // With the fewest digits that give the same bits back, or as "NaN", "Inf" or "-Inf".
    Json(float number);
    Json(double number);
    // Bytes that are not UTF-8 become U+FFFD.
    Json(std::string_view text);
    Json(const std::string& text) : Json(std::string_view(text)) {}
    Json(const char* text) : Json(std::string_view(text)) {}

    static Json object(std::initializer_list<Member> members = {});
    static Json array() { return ofText("[]"); }

    template <class Range, class Convert>
    static Json array(const Range& items, Convert convert) {
        Json json = array();
        for (const auto& item : items)
            json.append(convert(item));
        return json;
    }
    template <class Range>
    static Json array(const Range& items) {
        return array(items, [](const auto& item) { return Json(item); });
    }

    // To an object, which must not have that name yet.
    void add(std::string_view name, const Json& value);
    // To an array.
    void append(const Json& item) { insertLast(item.text_); }

    const std::string& text() const { return text_; }
    // Over many lines, for a document. Its numbers go through doubles.
    std::string indented() const;

private:
    static Json ofText(std::string text);
    void insertLast(std::string_view entry);

    std::string text_ = "null";
};

struct Json::Member {
    std::string_view name;
    Json value;
};

} // namespace reticle
