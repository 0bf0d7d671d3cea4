#include "ui/cli/schema/shape.h"

#include "base/error.h"

#include <algorithm>
#include <array>

namespace reticle {
namespace {

class ShapeReader {
public:
    explicit ShapeReader(std::string_view text) : whole_(text), rest_(text) {}

    Json all() {
        Json schema = choice();
        if (!take("") || !rest_.empty())
            reject();
        return schema;
    }

private:
    struct Members {
        Json properties = Json::object();
        std::vector<std::string_view> required;
    };

    Json choice() {
        std::vector<Json> choices;
        std::vector<std::string_view> words;
        do {
            if (take("'"))
                words.push_back(upTo('\''));
            else
                choices.push_back(single());
        } while (take("|"));
        if (!words.empty())
            choices.push_back(Json::object({{"enum", Json::array(words)}}));
        return choices.size() == 1 ? choices[0] : Json::object({{"anyOf", Json::array(choices)}});
    }

    Json single() {
        if (take("[")) {
            const Json items = choice();
            expect("]");
            return Json::object({{"type", "array"}, {"items", items}});
        }
        if (take("{")) {
            Members members;
            readMembers(members);
            return Json::object({{"type", "object"},
                                 {"properties", members.properties},
                                 {"required", Json::array(members.required)}});
        }
        const std::string_view word = name();
        constexpr std::array<std::string_view, 5> types{"string", "integer", "number", "boolean", "null"};
        if (std::ranges::count(types, word) > 0)
            return Json::object({{"type", word}});
        if (word == "any")
            return Json::object();
        return Json::object({{"$ref", fmt::format("#/$defs/{}", named(word).name)}});
    }

    // Up to and with the closing brace.
    void readMembers(Members& members) {
        if (take("}"))
            return;
        do {
            if (take("...")) {
                ShapeReader other(named(name()).shape);
                other.expect("{");
                other.readMembers(members);
                continue;
            }
            const std::string_view member = name();
            if (!take("?"))
                members.required.push_back(member);
            expect(":");
            Json schema = choice();
            if (take("("))
                schema.add("description", upTo(')'));
            members.properties.add(member, schema);
        } while (take(","));
        expect("}");
    }

    bool take(std::string_view token) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \n"), rest_.size()));
        const bool isThere = rest_.starts_with(token);
        rest_.remove_prefix(isThere ? token.size() : 0);
        return isThere;
    }

    void expect(std::string_view token) {
        if (!take(token))
            reject();
    }

    std::string_view name() {
        take("");
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \n,:?|(){}[]'"));
        if (word.empty())
            reject();
        rest_.remove_prefix(word.size());
        return word;
    }

    std::string_view upTo(char end) {
        const std::string_view text = rest_.substr(0, rest_.find(end));
        rest_.remove_prefix(text.size());
        expect({&end, 1});
        return text;
    }

    const NamedShape& named(std::string_view word) const {
        const auto found = std::ranges::find(namedShapes(), word, &NamedShape::name);
        if (found == namedShapes().end())
            fail("internal-error", "no shape is named '{}', in: {}", word, whole_);
        return *found;
    }

    [[noreturn]] void reject() const {
        fail("internal-error", "a malformed shape, before '{}' in: {}", rest_, whole_);
    }

    std::string_view whole_;
    std::string_view rest_;
};

} // namespace

Json schemaOfShape(std::string_view shape) {
    return ShapeReader(shape).all();
}

} // namespace reticle
