// Reads a script word by word. A statement ends with its line, unless a backslash continues it. Comments,
// commas and parentheses count as spaces. Every failure names the line that is being read.
#pragma once

#include "base/error.h"
#include "frontend/data/scalar.h"
#include "frontend/state_names.h"

#include <fmt/format.h>

namespace reticle::amber {

// Lines of a file that are taken as they are, such as a shader's.
struct Passage {
    std::string_view text;
    int firstLine = 1;
};

class Words {
public:
    Words(std::string file, Passage passage);

    int line() const { return line_; }
    size_t bytesLeft() const { return rest_.size(); }

    // Moves to the next word on any line. False at the end of the text.
    bool nextStatement();
    // The same within the block that `opener` began on line `opened`. False once its END is read.
    bool nextInBlock(std::string_view opener, int opened);
    void endStatement();
    // The lines after this statement, up to one that starts with END.
    Passage passageUntilEnd(std::string_view opener);

    // Empty at the end of the statement.
    std::string_view peek();
    bool atEnd() { return peek().empty(); }
    bool atNumber() { return parseNumber(peek()).has_value(); }
    bool accept(std::string_view keyword);
    void expect(std::string_view keyword);

    // `what` completes the message "expected ...".
    std::string_view word(std::string_view what);
    Number number(std::string_view what);
    float real(std::string_view what) { return static_cast<float>(number(what)); }
    uint32_t whole(std::string_view what, uint32_t least = 0, uint32_t most = UINT32_MAX);

    // In either letter case, and with or without the prefix that Vulkan gives the name.
    template <class Enum>
    Enum choice(const EnumNames<Enum>& table, std::string_view prefix = {}) {
        const std::string_view name = word(fmt::format("a {}", table.what));
        if (const auto value = table.find(plainName(name, prefix)))
            return *value;
        fail("unknown {} '{}'; it is one of: {}", table.what, name, fmt::join(table.names, ", "));
    }
    static std::string plainName(std::string_view name, std::string_view prefix);

    template <class... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
        failAt("bad-input", file_, line_, fmt::format(format, std::forward<Args>(args)...));
    }
    [[noreturn]] void failExpecting(std::string_view what);
    [[noreturn]] void refuse(std::string_view feature) const;

private:
    void skipSpaces();
    void skipLine();

    std::string file_;
    std::string_view rest_;
    int line_;
};

} // namespace reticle::amber
