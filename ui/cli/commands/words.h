// The arguments of a command, taken from the left. What is missing, malformed or left over fails with
// "bad-arguments".
#pragma once

#include "base/error.h"

#include <charconv>
#include <limits>
#include <optional>

namespace reticle {

inline constexpr std::string_view blanks = " \t\r\n";

std::string_view trimmed(std::string_view text);
// Without the quotes, if the whole of it is in a pair of them.
std::string unquoted(std::string_view text);

// In decimal. `name` is what the usage calls it.
template <class Integer>
Integer wholeNumber(std::string_view text, std::string_view name,
                    Integer least = std::numeric_limits<Integer>::min()) {
    Integer number{};
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (problem == std::errc::result_out_of_range)
        fail("bad-arguments", "{} is out of range: {}", name, text);
    if (problem != std::errc() || end != text.data() + text.size() || number < least)
        fail("bad-arguments", "{} must be a whole number{}, not '{}'", name,
             least < Integer{} ? "" : fmt::format(" from {} up", least), text);
    return number;
}

class Words {
public:
    explicit Words(std::string_view text) : rest_(trimmed(text)) {}

    bool empty() const { return rest_.empty(); }
    const std::string& peekAll() const { return rest_; }

    // Takes "--NAME VALUE" or "--NAME=VALUE" from anywhere. The value may be in quotes.
    std::optional<std::string> option(std::string_view name);
    // Those taken so far, as they were typed, each after a blank.
    const std::string& takenOptions() const { return taken_; }
    // Takes "--NAME" from anywhere, and says whether it was there.
    bool flag(std::string_view name);
    // Up to a blank or the separator, which is dropped.
    std::string word(std::string_view name, char separator = ',');
    // All that is left, as it was typed.
    std::string rest(std::string_view name);
    // All that is left, if any, without its quotes. What looks like an option there is refused.
    std::string restAsName();
    // From the right, back to a blank or a comma.
    std::string_view peekLast() const;
    std::string lastWord(std::string_view name);
    void expectEnd() const;

    template <class Integer>
    std::optional<Integer> numberOption(std::string_view name) {
        const std::optional<std::string> text = option(name);
        return text ? std::optional(wholeNumber<Integer>(*text, name)) : std::nullopt;
    }

    template <class Integer>
    Integer number(std::string_view name, Integer least = std::numeric_limits<Integer>::min()) {
        return wholeNumber(word(name), name, least);
    }

private:
    std::string rest_;
    std::string taken_;
};

} // namespace reticle
