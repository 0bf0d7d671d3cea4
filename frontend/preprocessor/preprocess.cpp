#include "frontend/preprocessor/preprocess.h"

#include "frontend/preprocessor/condition.h"
#include "frontend/preprocessor/limits.h"

#include <algorithm>
#include <set>
#include <utility>

namespace reticle::glsl {
namespace {

// A file with an include guard may come round again, once for each file that leads back to it.
constexpr int mostRounds = 32;

TokenSpan firstLine(TokenSpan tokens) {
    const auto end =
        std::find_if(tokens.begin() + 1, tokens.end(), [](const Token& t) { return t.startsLine; });
    return {tokens.begin(), end};
}

class Preprocessor {
public:
    Preprocessor(SourceSet& sources, const MacroEnvironment& environment)
        : sources_(sources), environment_(environment) {
        for (const NamedText& define : environment.defines) {
            const Tokens definition = tokenize(define.name + " " + define.text, -1);
            if (definition.empty() || !definition[0].isWord())
                throw SyntaxError{{}, fmt::format("-D {}: a macro's name is expected", define.name)};
            macros_.undefine(definition[0].text);
            macros_.define(definition);
        }
    }

    void read(int index) {
        files_.push_back({.index = index});
        const Macros::Numbering outerNumbering = std::exchange(macros_.numbering, {});
        for (TokenSpan rest = tokensOf(index); !rest.empty();) {
            Tokens line;
            append(line, firstLine(rest));
            rest = rest.subspan(line.size());
            relocate(line);
            if (line[0] != "#" && active())
                append(unexpanded_, line);
            else if (line[0] == "#" && line.size() > 1 && !conditional(line) && active())
                directive(line);
        }
        if (!files_.back().conditions.empty())
            throw SyntaxError{files_.back().conditions.back().place, "this #if has no #endif"};
        flush();
        macros_.numbering = outerNumbering;
        files_.pop_back();
    }

    Preprocessed finish() {
        wrapEntryMacro();
        result_.macros = macros_.plainMacros();
        return std::move(result_);
    }

private:
    struct Condition {
        Place place;
        bool active = false;
        bool settled = false; // No later branch can be taken.
        bool hadElse = false;
    };

    struct OpenFile {
        int index = 0;
        std::vector<Condition> conditions;
        // After a #line that names another file: that file, and how far its lines are from these.
        std::optional<int> origin;
        int originShift = 0;
    };

    bool active() const { return files_.back().conditions.empty() || files_.back().conditions.back().active; }

    const Tokens& tokensOf(int file) {
        const auto [entry, isNew] = tokens_.try_emplace(file);
        if (isNew) {
            entry->second = tokenize(sources_.files()[file].text, file);
            tokensInFiles_ += entry->second.size();
        }
        tokensRead_ += entry->second.size();
        requireAtMost(tokensInFiles_, mostTokens, "tokens", {file});
        requireAtMost(tokensRead_, mostIncludedTokens, "tokens in its includes, counting each time", {file});
        return entry->second;
    }

    static void requireAtMost(size_t count, size_t most, const char* what, Place place) {
        if (count > most)
            throw PastLimit{{place, fmt::format("a shader can have at most {} {}", most, what)}};
    }

    void wrapEntryMacro() {
        const std::string& name = environment_.entryMacro;
        if (!macros_.defined(name) || std::ranges::count(result_.code, name, &Token::text) > 0)
            return;
        append(result_.code, environment_.entryHead + "{", entryMacroPlace_);
        append(unexpanded_, name + environment_.entryArguments + ";}", entryMacroPlace_);
        flush();
    }

    void relocate(Tokens& line) const {
        if (const OpenFile& file = files_.back(); file.origin)
            for (Token& token : line)
                token.place = {*file.origin, token.place.line + file.originShift, token.place.column};
    }

    // Text is gathered until the macros change, since one use of a macro may span lines and conditions.
    void flush() {
        for (Token& token : macros_.expand(unexpanded_)) {
            const auto first = static_cast<unsigned char>(token.text[0]);
            if (first < ' ')
                throw SyntaxError{token.place, "unexpected control character; is this a text file?"};
            if (first > '~' || first == '#' || first == '\\')
                throw SyntaxError{token.place, fmt::format("unexpected character '{}'", token.text)};
            requireAtMost(result_.code.size() + 1, mostTokens, "tokens", token.place);
            result_.code.push_back(std::move(token));
        }
        unexpanded_.clear();
    }

    static const std::string& macroName(TokenSpan line) {
        if (line.size() < 3 || !line[2].isWord())
            throw SyntaxError{line[0].place, fmt::format("#{} needs a macro's name", line[1].text)};
        return line[2].text;
    }

    bool isDefined(const std::string& name) const {
        return macros_.defined(name) || (name.starts_with("GL_") && environment_.hasExtension(name));
    }

    int32_t evaluate(TokenSpan expression, Place place) const {
        return evaluateCondition(expression, place,
                                 [this](const std::string& name) { return isDefined(name); });
    }

    bool holds(TokenSpan line) {
        if (line[1].isAnyOf({"ifdef", "ifndef"}))
            return isDefined(macroName(line)) == (line[1] == "ifdef");
        return line[1] == "else" || evaluate(macros_.expand(line.subspan(2)), line[0].place) != 0;
    }

    bool conditional(TokenSpan line) {
        std::vector<Condition>& conditions = files_.back().conditions;
        const Token& name = line[1];
        if (name.isAnyOf({"if", "ifdef", "ifndef"}))
            conditions.push_back({.place = name.place, .settled = !active()});
        else if (!name.isAnyOf({"elif", "else", "endif"}))
            return false;
        if (conditions.empty())
            throw SyntaxError{name.place, fmt::format("#{} has no #if", name.text)};
        if (name == "endif") {
            conditions.pop_back();
            return true;
        }
        Condition& condition = conditions.back();
        if (std::exchange(condition.hadElse, name == "else"))
            throw SyntaxError{name.place, fmt::format("#{} comes after #else", name.text)};
        condition.active = !condition.settled && holds(line);
        condition.settled = condition.settled || condition.active;
        return true;
    }

    void directive(TokenSpan line) {
        flush();
        const Token& name = line[1];
        if (name == "define") {
            if (macroName(line) == environment_.entryMacro)
                entryMacroPlace_ = line[2].place;
            macros_.define(line.subspan(2));
        } else if (name == "undef") {
            macros_.undefine(macroName(line));
        } else if (name == "include") {
            include(line);
        } else if (name == "line") {
            renumber(line);
        } else if (name == "pragma" && line.size() == 3 && line[2] == "once") {
            readOnce_.insert(files_.back().index);
        } else if (name.isAnyOf({"pragma", "extension"})) {
            tokensInFiles_ += line.size();
            requireAtMost(tokensInFiles_, mostTokens, "tokens", name.place);
            result_.directives.emplace_back(line.begin(), line.end());
        } else if (name == "error") {
            throw SyntaxError{name.place, spell(line)};
        } else if (name != "version") {
            throw SyntaxError{name.place, fmt::format("unknown directive #{}", name.text)};
        } else if (files_.size() == 1 && !result_.code.empty() &&
                   result_.code.back().place.file == name.place.file) {
            throw SyntaxError{name.place, "#version must come before any code"};
        }
    }

    void include(TokenSpan line) {
        const Place place = line[0].place;
        const TokenSpan operand = line.subspan(2);
        const std::string quoted =
            !operand.empty() && operand[0].isWord() ? spell(macros_.expand(operand)) : spell(operand);
        if (quoted.size() < 3 || quoted.back() != (quoted[0] == '<' ? '>' : '"') ||
            (quoted[0] != '<' && quoted[0] != '"'))
            throw SyntaxError{place, "#include needs \"FILE\" or <FILE>"};
        const std::string name = quoted.substr(1, quoted.size() - 2);
        const std::optional<int> file = sources_.find(name, files_.back().index);
        if (!file)
            throw SyntaxError{
                place, fmt::format("cannot find '{}'; {}", name,
                                   environment_.readsFiles
                                       ? "-I adds a folder to look in"
                                       : "code from an export, a trace or a module reads no other file")};
        if (readOnce_.contains(*file))
            return;
        if (std::ranges::count(files_, *file, &OpenFile::index) >= mostRounds ||
            files_.size() > deepestInclusion)
            throw PastLimit{{place, whyTooDeep(*file)}};
        requireAtMost(++inclusions_, mostInclusions, "#includes", place);
        read(*file);
    }

    std::string whyTooDeep(int file) const {
        const std::string& name = sources_.files()[file].name;
        std::string chain = name;
        for (auto open = files_.rbegin(); open != files_.rend(); ++open) {
            chain.insert(0, sources_.files()[open->index].name + " -> ");
            if (open->index == file)
                return fmt::format("'{}' includes itself, and has no include guard: {}", name, chain);
        }
        return fmt::format("includes are nested more than {} deep", deepestInclusion);
    }

    // Places stay those of the file as it is seen in an editor, unless the line names a file that exists.
    void renumber(TokenSpan line) {
        Tokens operands = macros_.expand(line.subspan(2));
        OpenFile& file = files_.back();
        const int nextLine = line.back().place.line + 1 - (file.origin ? file.originShift : 0);
        const size_t n = operands.size();
        if (n > 1 && operands[n - 1].kind != Token::Kind::Symbol &&
            (operands[n - 2].kind != Token::Kind::Symbol || operands[n - 2] == ")")) {
            const std::string name = macros_.numbering.file = operands.back().text;
            file.origin =
                name[0] == '"' ? sources_.find(name.substr(1, name.size() - 2), file.index) : std::nullopt;
            if (file.origin == file.index)
                file.origin.reset();
            operands.pop_back();
        }
        const int shift = std::clamp(evaluate(operands, line[0].place), 0, 1 << 30) - nextLine;
        file.originShift = shift;
        macros_.numbering.lineShift = file.origin ? 0 : shift;
    }

    SourceSet& sources_;
    const MacroEnvironment& environment_;
    Macros macros_;
    std::vector<OpenFile> files_;
    std::set<int> readOnce_;
    std::map<int, Tokens> tokens_; // By file.
    size_t tokensInFiles_ = 0;
    size_t tokensRead_ = 0;
    size_t inclusions_ = 0;
    Place entryMacroPlace_;
    Tokens unexpanded_;
    Preprocessed result_;
};

} // namespace

Version versionOf(TokenSpan file) {
    while (!file.empty() && file[0] == "#") {
        const TokenSpan line = firstLine(file);
        file = file.subspan(line.size());
        if (line.size() < 2 || line[1] != "version")
            continue;
        if (line.size() < 3 || line.size() > 4 || line[2].kind != Token::Kind::Number ||
            line[2].text.size() != 3)
            throw SyntaxError{line[0].place, "#version needs a number such as 450, and at most a profile"};
        const int number = std::stoi("0" + line[2].text);
        const std::string profile = line.size() == 4 ? line[3].text : "";
        return {number, number == 100 || profile == "es", profile, line[0].place};
    }
    return {};
}

Preprocessed preprocess(SourceSet& sources, std::span<const int> files, const MacroEnvironment& environment) {
    Preprocessor preprocessor(sources, environment);
    for (const int file : files)
        preprocessor.read(file);
    return preprocessor.finish();
}

} // namespace reticle::glsl
