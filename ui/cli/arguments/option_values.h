// The values of options, from the way users spell them. Each fails with "bad-arguments", naming the option.
#pragma once

#include "debugger/results.h"
#include "frontend/source.h"
#include "ui/cli/commands/words.h"

#include <array>

namespace reticle {

struct OptionValue {
    std::string option; // "--size"
    std::string form;   // "WxH"
    std::string text;

    template <class Integer>
    Integer integer(Integer least = std::numeric_limits<Integer>::min()) const {
        return wholeNumber(text, option, least);
    }

    // At least `needed` of them, with commas or an x between. The others keep the value in `numbers`.
    template <class Integer, size_t count>
    std::array<Integer, count> integers(std::array<Integer, count> numbers, size_t needed,
                                        Integer least = std::numeric_limits<Integer>::min()) const {
        const std::vector<OptionValue> parts = split(needed, count);
        for (size_t index = 0; index < parts.size(); ++index)
            numbers[index] = parts[index].integer(least);
        return numbers;
    }

    // Finite, as a 32-bit float too.
    double real() const;
    // Above 0.
    double seconds() const;
    NamedText assignment() const;
    Backend backend() const;
    std::vector<OptionValue> split(size_t least, size_t most) const;
    [[noreturn]] void reject() const;
};

// From among a command's words.
std::optional<OptionValue> takeOption(Words& words, const std::string& name, const std::string& form);

} // namespace reticle
