#include "ui/cli/causes/cause_tree.h"

#include "ui/cli/causes/moments.h"
#include "ui/cli/commands/words.h"

#include <algorithm>
#include <deque>
#include <map>

namespace reticle {
namespace {

constexpr size_t deepestIndent = 12;
constexpr size_t widestValue = 90;
constexpr size_t noEffect = SIZE_MAX;

std::string shortenedTo(std::string text, size_t width) {
    if (text.size() <= width)
        return text;
    while ((text[width] & 0xc0) == 0x80)
        --width;
    return text.substr(0, width) + "...";
}

class CauseTree {
public:
    CauseTree(const Explanation& explanation, const std::vector<SourceFile>& files)
        : explanation_(explanation), causes_(explanation.causes), home_(causes_.size()),
          isInOneFile_(files.size() == 1) {
        for (const SourceFile& file : files)
            for (size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
                end = file.text.find('\n', start);
                lines_[file.name].push_back(trimmed(std::string_view(file.text).substr(start, end - start)));
            }
        // Each cause is spelled out once, as near to the top as it comes.
        for (std::deque<size_t> open{noEffect}; !open.empty(); open.pop_front())
            for (const size_t cause : causesOf(open.front()))
                if (!home_[cause]) {
                    home_[cause] = open.front();
                    open.push_back(cause);
                }
    }

    StyledText write() {
        addBranches(noEffect, "", 0);
        for (size_t next = 0; next < continued_.size(); ++next) {
            text_.add(fmt::format("[{}] ", next + 1), Style::Strong);
            addLink(causes_[continued_[next]]);
            text_.line();
            addBranches(continued_[next], "", 0);
        }
        return std::move(text_);
    }

private:
    const std::vector<size_t>& causesOf(size_t effect) const {
        return effect == noEffect ? explanation_.direct : causes_[effect].causes;
    }

    // In a loop, a variable's last value would push each pass further to the right.
    std::optional<size_t> earlierPassOf(size_t effect) const {
        if (effect == noEffect)
            return std::nullopt;
        const Cause& own = causes_[effect];
        for (const size_t index : own.causes)
            if (const Cause& cause = causes_[index];
                home_[index] == effect && cause.kind == own.kind && cause.kind != Cause::Kind::Write &&
                cause.line == own.line && cause.file == own.file && cause.value.name == own.value.name)
                return index;
        return std::nullopt;
    }

    std::vector<size_t> shownCausesOf(size_t effect) const {
        std::vector<size_t> shown = causesOf(effect);
        const std::optional<size_t> earlier = earlierPassOf(effect);
        std::erase_if(shown, [&](size_t cause) {
            return cause == earlier || (home_[cause] != effect && causes_[cause].kind == Cause::Kind::Branch);
        });
        std::stable_partition(shown.begin(), shown.end(),
                              [&](size_t cause) { return causes_[cause].kind != Cause::Kind::Branch; });
        return shown;
    }

    void addBranches(size_t effect, const std::string& indent, size_t depth) {
        const std::vector<size_t> shown = shownCausesOf(effect);
        for (const size_t first : shown) {
            const bool isHome = home_[first] == effect;
            for (std::optional<size_t> link = first; link;) {
                const std::optional<size_t> earlier = isHome ? earlierPassOf(*link) : std::nullopt;
                const bool isLast = first == shown.back() && !earlier;
                text_.add(indent + (isLast ? "└ " : "├ ") + (link == first ? "" : "before that, "),
                          Style::Faint);
                if (isHome)
                    addSubtree(*link, indent + (isLast ? "  " : "│ "), depth + 1);
                else
                    addMention(causes_[*link]);
                link = earlier;
            }
        }
    }

    void addSubtree(size_t index, const std::string& indent, size_t depth) {
        const Cause& cause = causes_[index];
        addLink(cause);
        const bool goesOnBelow = depth == deepestIndent && !shownCausesOf(index).empty();
        if (goesOnBelow) {
            continued_.push_back(index);
            text_.add(fmt::format("  see [{}]", continued_.size()), Style::Strong);
        }
        text_.line();
        if (cause.kind == Cause::Kind::Write && cause.moment)
            text_.add(indent + "  step it  ", Style::Faint)
                .line(commandForMoment(*cause.moment), Style::Name);
        if (!goesOnBelow)
            addBranches(index, indent, depth);
    }

    void addMention(const Cause& cause) {
        text_.add(fmt::format("{} = {}", cause.value.name, shortenedTo(toString(cause.value), widestValue)),
                  Style::Faint);
        text_.line(cause.kind == Cause::Kind::Input ? "  (input)"
                                                    : fmt::format("  (see step {})", cause.moment->step),
                   Style::Faint);
    }

    void addLink(const Cause& cause) {
        const std::string value = shortenedTo(toString(cause.value), widestValue);
        const auto lines = lines_.find(cause.file);
        const bool hasText =
            lines != lines_.end() && static_cast<size_t>(cause.line - 1) < lines->second.size();
        if (cause.kind == Cause::Kind::Branch && hasText) {
            std::string_view statement = lines->second[cause.line - 1];
            if (statement.ends_with('{'))
                statement = trimmed(statement.substr(0, statement.size() - 1));
            text_.add(shortenedTo(std::string(statement), widestValue), Style::Warning);
            text_.add(cause.value.name == "case" ? ": a case's test was " + value : " was " + value);
        } else {
            text_.add(cause.value.name, Style::Name).add(" = " + value);
        }
        if (cause.weight)
            text_.add(fmt::format("  weight {}", *cause.weight), Style::Strong);
        if (cause.moment && cause.line != 0 && cause.kind != Cause::Kind::Input &&
            cause.kind != Cause::Kind::Texel)
            text_
                .add(isInOneFile_ ? fmt::format("  line {}", cause.line)
                                  : fmt::format("  {}:{}", cause.file, cause.line),
                     Style::Place)
                .add(fmt::format(", step {}", cause.moment->step), Style::Faint);
        if (cause.kind == Cause::Kind::Input || !cause.note.empty())
            text_.add(fmt::format("  ({})", cause.note.empty() ? "input" : cause.note), Style::Faint);
    }

    const Explanation& explanation_;
    const std::vector<Cause>& causes_;
    std::map<std::string, std::vector<std::string_view>> lines_;
    std::vector<std::optional<size_t>> home_; // By cause: the effect under which it is spelled out.
    std::vector<size_t> continued_;           // Those that lie too deep, and start trees of their own.
    bool isInOneFile_;
    StyledText text_;
};

} // namespace

StyledText textOfCauses(const Explanation& explanation, const std::vector<SourceFile>& files) {
    return CauseTree(explanation, files).write();
}

} // namespace reticle
