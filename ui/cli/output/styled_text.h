// Text for people. Styles are kept beside the characters, so that escape sequences reach the terminal only
// from here, and never from a file name, a label or a line of source. Nor can those start a line: all text
// that is added is made printable, its newlines too.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace reticle {

enum class Style { Plain, Faint, Strong, Name, Place, Good, Warning, Bad };

class StyledText {
public:
    StyledText() = default;
    explicit StyledText(std::string_view text, Style style = Style::Plain) { add(text, style); }

    StyledText& add(std::string_view text, Style style = Style::Plain);
    StyledText& add(const StyledText& other);
    StyledText& line(std::string_view text = {}, Style style = Style::Plain);

    std::string render(bool coloured) const;

private:
    struct Span {
        std::string text;
        Style style = Style::Plain;
    };
    std::vector<Span> spans_;
};

// "1 pixel", "2 pixels".
std::string counted(unsigned long long count, std::string_view noun);

} // namespace reticle
