#include "ui/cli/arguments/option_values.h"

#include <cmath>

namespace reticle {

double OptionValue::real() const {
    double number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (problem != std::errc() || end != text.data() + text.size() ||
        !(std::abs(number) <= std::numeric_limits<float>::max()))
        fail("bad-arguments", "{} must be a number, not '{}'", option, text);
    return number;
}

double OptionValue::seconds() const {
    const double number = real();
    if (number <= 0)
        fail("bad-arguments", "{} must be a number of seconds above 0, not '{}'", option, text);
    return number;
}

NamedText OptionValue::assignment() const {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos)
        reject();
    return {text.substr(0, equals), text.substr(equals + 1)};
}

Backend OptionValue::backend() const {
    if (text != "gpu" && text != "emulator")
        reject();
    return text == "gpu" ? Backend::Gpu : Backend::Emulator;
}

std::vector<OptionValue> OptionValue::split(size_t least, size_t most) const {
    std::vector<OptionValue> parts;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find_first_of(",xX", start), text.size());
        const std::string_view part = trimmed(std::string_view(text).substr(start, end - start));
        if (part.empty())
            reject();
        parts.push_back({"each part of " + option, form, std::string(part)});
        start = end + 1;
    }
    if (parts.size() < least || parts.size() > most)
        reject();
    return parts;
}

void OptionValue::reject() const {
    fail("bad-arguments", "{} takes {}, not '{}'", option, form, text);
}

std::optional<OptionValue> takeOption(Words& words, const std::string& name, const std::string& form) {
    const std::optional<std::string> text = words.option(name);
    return text ? std::optional(OptionValue{name, form, *text}) : std::nullopt;
}

} // namespace reticle
