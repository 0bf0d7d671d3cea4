#include "interpreter/module/debug_info/source_outline.h"

#include "interpreter/module/debug_info/source_tokens.h"

#include <algorithm>
#include <cctype>

namespace reticle {
namespace {

constexpr size_t objectArgument = 63;

class Outliner {
public:
    explicit Outliner(const SourceTokens& source) : tokens_(source.tokens), partners_(tokens_.size()) {
        for (const std::string_view macro : source.assigningMacros)
            outline_.writtenArguments[std::string(macro)] = ~uint64_t{0};
    }

    std::optional<SourceOutline> run() {
        if (!matchBrackets())
            return std::nullopt;
        size_t start = 0;
        size_t parameters = 0;
        for (size_t at = 0; at < tokens_.size(); ++at) {
            if (is(at, {"("}) && tokens_[at - (at == 0 ? 0 : 1)].isName())
                parameters = at;
            if (is(at, {"{"}) && parameters != 0)
                readFunction(start, parameters, at);
            if (is(at, {"(", "["}) || (is(at, {"{"}) && parameters != 0))
                at = partners_[at];
            if (is(at, {";", "{", "}", "struct", "buffer", "uniform", "cbuffer"})) {
                start = at + 1;
                parameters = 0;
            }
        }
        return std::move(outline_);
    }

private:
    using Declared = std::multimap<std::string, LineRange>::iterator;

    bool is(size_t at, std::initializer_list<std::string_view> texts) const {
        return at < tokens_.size() && std::ranges::count(texts, tokens_[at].text) != 0;
    }

    bool matchBrackets() {
        constexpr size_t deepest = 200;
        std::vector<size_t> open;
        for (size_t at = 0; at < tokens_.size() && open.size() < deepest; ++at) {
            if (is(at, {"(", "[", "{"}))
                open.push_back(at);
            if (!is(at, {")", "]", "}"}))
                continue;
            if (open.empty() || std::string_view("([{").find(tokens_[open.back()].text) !=
                                    std::string_view(")]}").find(tokens_[at].text))
                return false;
            partners_[open.back()] = at;
            open.pop_back();
        }
        return open.empty();
    }

    size_t after(size_t at) const { return std::max(at, partners_[at]) + 1; }

    void readFunction(size_t start, size_t parameters, size_t body) {
        uint64_t& written = outline_.writtenArguments[std::string(tokens_[parameters - 1].text)];
        written |= uint64_t{1} << objectArgument;
        size_t index = 0;
        for (size_t at = parameters + 1; at < partners_[parameters]; at = after(at)) {
            index += is(at, {","}) ? 1 : 0;
            if (is(at, {"out", "inout", "ref", "__ref"}) && index < objectArgument)
                written |= uint64_t{1} << index;
        }
        outline_.functions.push_back({tokens_[start].line, tokens_[partners_[body]].line});
        readStatement(body, tokens_.size(), 0);
    }

    // Its closing brace may share a line with what follows, as in `} while (x)`.
    void closeScope(size_t outerCount) {
        for (; inScope_.size() > outerCount; inScope_.pop_back())
            inScope_.back()->second.last = lastCodeLine_;
    }

    // Gives the token after it.
    size_t readStatement(size_t at, size_t limit, int depth) {
        constexpr int deepest = 400;
        if (at >= limit || depth > deepest)
            return std::min(at, limit);
        const size_t outerCount = inScope_.size();
        size_t end = at + 1;
        if (is(at, {"{"})) {
            while (end < partners_[at])
                end = std::max(end + 1, readStatement(end, partners_[at], depth + 1));
            end = after(at);
        } else if (is(at, {"if", "for", "while", "switch"})) {
            end = is(end, {"("}) ? after(end) : endOfSimple(at, limit, "{");
            readCode(at, end);
            end = readStatement(end, limit, depth + 1);
        } else if (is(at, {"do", "loop"})) {
            end = readStatement(end, limit, depth + 1);
            end = is(at, {"do"}) ? readStatement(end, limit, depth + 1) : end;
        } else if (is(at, {"case", "default"})) {
            return endOfSimple(at, limit, ":");
        } else if (is(at, {"[", ";", "else", "continuing"})) {
            return after(at);
        } else {
            end = endOfSimple(at, limit, ";");
            readCode(at, end);
            return end;
        }
        if (is(at, {"for", "while", "do", "loop"}))
            outline_.loops.push_back({tokens_[at].line, tokens_[end - 1].line});
        closeScope(outerCount);
        return end;
    }

    // A brace that starts no initializer ends it too, as after a macro that stands for a loop's header.
    size_t endOfSimple(size_t at, size_t limit, std::string_view terminator) const {
        for (at = after(at); at < limit; at = after(at)) {
            if (is(at, {"{"}) && !is(at - 1, {"=", "return"}))
                return at;
            if (is(at, {terminator}))
                return at + 1;
        }
        return limit;
    }

    void readCode(size_t first, size_t end) {
        const LineRange lines{tokens_[first].line, tokens_[end - 1].line};
        if (lines.first == 0)
            return;
        lastCodeLine_ = lines.last;
        for (size_t at = first; at < end; ++at)
            outline_.statements.try_emplace(
                tokens_[at].line,
                SourceOutline::Statement{lines, is(first, {"break", "continue", "return"})});
        const int line = outline_.statements.at(lines.first).lines.first;
        if (is(first, {"for"}))
            readDeclarations(first + 2, end - 1, line);
        else if (!is(first, {"return", "if", "while", "switch"}))
            readDeclarations(first, end, line);
        readAssignments(first, end, line, {});
    }

    void readDeclarations(size_t first, size_t end, int line) {
        bool declares = false;
        bool inValue = false;
        for (size_t at = first; at < end && !is(at, {";"}); at = after(at)) {
            const bool followsType = at != first && (tokens_[at - 1].isName() || is(at - 1, {"]", ">"}));
            if (!inValue && tokens_[at].isName() && (followsType || (declares && is(at - 1, {","}))) &&
                is(at + 1, {"=", ";", ",", "[", ":"})) {
                declares = true;
                inScope_.push_back(outline_.declarations.emplace(tokens_[at].text, LineRange{line, line}));
                size_t next = at + 1;
                while (is(next, {"["}))
                    next = after(next);
                if (!is(next, {"="}))
                    outline_.assignments.emplace(
                        tokens_[at].text,
                        SourceOutline::Assignment{.line = line, .declaredAt = line, .onlyDeclares = true});
                declarators_.push_back(at);
            }
            inValue = is(at, {"="}) || (inValue && !is(at, {","}));
        }
    }

    // Gives the token after the members and indexes that follow a name.
    size_t readPath(size_t at, std::vector<std::string>& path) const {
        bool isKnown = true;
        for (++at; is(at, {".", "["}) && at + 1 < tokens_.size() && !is(at + 2, {"("});
             at = is(at, {"."}) ? at + 2 : after(at)) {
            isKnown &=
                is(at, {"."}) || (partners_[at] == at + 2 &&
                                  std::isdigit(static_cast<unsigned char>(tokens_[at + 1].text[0])) != 0);
            if (isKnown)
                path.emplace_back(tokens_[at + 1].text);
        }
        while (is(at, {"["}))
            at = after(at);
        return at;
    }

    void readAssignments(size_t first, size_t end, int line, std::string_view callee) {
        size_t argument = 0;
        for (size_t at = first; at < end; at = after(at)) {
            argument += is(at, {","}) ? 1 : 0;
            if (is(at, {"(", "[", "{"}))
                readAssignments(at + 1, partners_[at], line, is(at, {"("}) ? tokens_[at - 1].text : "");
            if (!tokens_[at].isName() || is(at - 1, {"."}))
                continue;
            SourceOutline::Assignment assignment{.line = line};
            const size_t next = std::min(readPath(at, assignment.path), tokens_.size() - 1);
            if (std::ranges::count(declarators_, at) != 0)
                assignment.path.clear();
            if (is(next, {"."}) && is(next + 2, {"("})) {
                assignment.callee = tokens_[next + 1].text;
                assignment.argument = objectArgument;
            } else if (!callee.empty() && is(at - 1, {"(", ","}) && is(next, {")", ","})) {
                assignment.callee = callee;
                assignment.argument = std::min(argument, objectArgument);
            } else if (!tokens_[next].assigns() && !is(at - 1, {"++", "--"})) {
                continue;
            }
            for (const Declared declared : inScope_)
                if (declared->first == tokens_[at].text)
                    assignment.declaredAt = declared->second.first;
            outline_.assignments.emplace(tokens_[at].text, std::move(assignment));
        }
        std::erase_if(declarators_, [&](size_t at) { return at >= first && at < end; });
    }

    const std::vector<SourceToken>& tokens_;
    std::vector<size_t> partners_; // Of each opening bracket.
    std::vector<Declared> inScope_;
    std::vector<size_t> declarators_; // The names that the current statement declares.
    int lastCodeLine_ = 0;
    SourceOutline outline_;
};

std::optional<LineRange> narrower(std::optional<LineRange> best, LineRange range, LineRange held) {
    const bool fits = range.holds(held.first) && range.holds(held.last);
    return fits && (!best || (range.first >= best->first && range.last <= best->last)) ? range : best;
}

} // namespace

const SourceOutline::Statement* SourceOutline::statementAt(int line) const {
    const auto found = statements.find(line);
    return found == statements.end() ? nullptr : &found->second;
}

std::optional<LineRange> SourceOutline::functionAt(int line) const {
    const auto found = std::ranges::find_if(functions, [&](LineRange range) { return range.holds(line); });
    return found == functions.end() ? std::nullopt : std::optional(*found);
}

std::optional<LineRange> SourceOutline::loopAround(LineRange lines) const {
    std::optional<LineRange> best;
    for (const LineRange loop : loops)
        best = narrower(best, loop, lines);
    return best;
}

std::optional<LineRange> SourceOutline::declarationOf(const std::string& name, LineRange uses) const {
    std::optional<LineRange> best;
    for (auto [entry, end] = declarations.equal_range(name); entry != end; ++entry)
        best = narrower(best, entry->second, uses);
    return best;
}

std::optional<SourceOutline> outlineOf(std::string_view text, std::string_view file) {
    const SourceTokens source = splitSource(text, file);
    return Outliner(source).run();
}

} // namespace reticle
