// Typed reading of a TOML file. A wrong value fails with its line, and so does a key that nothing asked for.
// Keys and choices are asked for in lower case, and may be written in any.
#pragma once

#include "base/ascii.h"
#include "base/error.h"
#include "frontend/data/scalar.h"
#include "frontend/state_names.h"

#include <toml++/toml.h>

#include <functional>

namespace reticle::project {

// "; did you mean 'NEAREST'?", or a list of them all when none is near. Empty when there are none.
std::string suggestion(std::string_view name, const std::vector<std::string>& known);

template <class Map>
std::vector<std::string> namesIn(const Map& map) {
    std::vector<std::string> names;
    names.reserve(map.size());
    for (const auto& entry : map)
        names.push_back(entry.first);
    return names;
}

class Table;

class Value {
public:
    Value(const std::string& file, std::string key, const toml::node& node);

    const std::string& key() const { return key_; }
    int line() const;

    bool isFalse() const;
    bool isText() const;
    bool isList() const;

    bool boolean() const;
    std::string text() const;
    float real() const;
    float positive() const;
    uint32_t whole(uint32_t least = 0, uint32_t most = UINT32_MAX) const;
    // A value that is no list counts as a list of one.
    std::vector<Value> list(size_t least = 0, size_t most = SIZE_MAX) const;
    // With nested lists flattened, and truth values as 0 and 1.
    std::vector<Number> numbers() const;
    // The members of a table whose keys are names that the user chose, in the file's order.
    std::vector<Value> members() const;
    // Fails afterwards if the table has a key that `reader` did not ask for.
    void read(const std::function<void(Table&)>& reader) const;

    template <size_t N>
    std::array<float, N> reals() const {
        std::array<float, N> values{};
        std::ranges::transform(list(N, N), values.begin(), &Value::real);
        return values;
    }

    template <class Enum>
    Enum choice(const EnumNames<Enum>& table) const {
        const std::optional<Enum> value = table.find(lowerCase(text()));
        if (!value)
            fail(fmt::format("unknown {} '{}'{}", table.what, text(),
                             suggestion(text(), {table.names.begin(), table.names.end()})));
        return *value;
    }

    [[noreturn]] void fail(const std::string& message) const;
    [[noreturn]] void failExpecting(std::string_view what) const;

private:
    const std::string* file_;
    std::string key_;
    const toml::node* node_;
};

class Table {
public:
    Table() = default;
    explicit Table(const Value& value) : line_(value.line()), members_(value.members()) {}

    int line() const { return line_; }
    std::optional<Value> operator[](const std::string& key);
    // For a key that is missing. Fails if another looks like a slip for it.
    void refuseKeysNear(const std::string& key) const;
    void refuseOtherKeys() const;

private:
    int line_ = 0;
    std::vector<Value> members_;
    std::vector<std::string> asked_;
};

// Calls `reader` with the whole document.
void readToml(const std::string& file, std::string_view text, const std::function<void(Table&)>& reader);

} // namespace reticle::project
