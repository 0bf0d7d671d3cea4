// A piece of the JSON that a client sent. What is missing or of the wrong type fails with "bad-arguments",
// and is named.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reticle::dap {

class Arguments {
public:
    Arguments() = default;
    static Arguments parse(const std::string& text);

    // False for null too, which some clients send for what they leave out.
    explicit operator bool() const { return json_ != nullptr; }
    const std::string& name() const { return name_; }
    bool isList() const;
    bool isObject() const;

    // Absent when there is no such member.
    Arguments operator[](const std::string& member) const;
    // Both are empty for what is absent.
    std::vector<Arguments> items() const;
    std::vector<Arguments> members() const;

    std::string text() const;
    int64_t integer(int64_t least = INT32_MIN, int64_t most = INT32_MAX) const;
    std::string textOr(const std::string& otherwise) const { return *this ? text() : otherwise; }
    int64_t integerOr(int64_t otherwise, int64_t least = INT32_MIN, int64_t most = INT32_MAX) const {
        return *this ? integer(least, most) : otherwise;
    }
    bool flagOr(bool otherwise) const;
    // As a command line would spell it: a list, or a list of lists, has commas between its items.
    std::string spelled(int depth = 2) const;

private:
    Arguments(const std::shared_ptr<const nlohmann::json>& owner, const nlohmann::json& json,
              std::string name);
    [[noreturn]] void reject(const std::string& wanted) const;

    std::shared_ptr<const nlohmann::json> json_;
    std::string name_;
};

} // namespace reticle::dap
