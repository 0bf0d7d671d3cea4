#include "ui/window/language/declarations.h"

#include "ui/window/editor/brackets.h"

#include <algorithm>

namespace reticle::window {
namespace {

// A word, a directive's name or one other character. It is empty at the end of the text.
struct Lexeme {
    Token token = Token::Punctuation;
    std::u32string_view text;
    int begin = 0;

    int end() const { return begin + static_cast<int>(text.size()); }
    bool isOneOf(std::u32string_view characters) const {
        return token == Token::Punctuation && !text.empty() && characters.find(text[0]) != characters.npos;
    }
};

class DeclarationReader {
public:
    DeclarationReader(const TextEditor& editor, int position)
        : editor_(editor), buffer_(editor.buffer()), position_(position) {}

    FileDeclarations read() {
        for (Lexeme next = lexemeAt(0); !next.text.empty(); next = lexemeAt(resume_)) {
            resume_ = next.end();
            if (next.token == Token::Directive)
                readDirective(next);
            else if (next.token == Token::Punctuation)
                readPunctuation(next);
            else
                readWord(next);
            previous_ = next.text;
        }
        return std::move(found_);
    }

private:
    using Kind = DeclaredName::Kind;

    // The parentheses of a function or a `for` open a scope that ends with the statement after them.
    struct OpenScope {
        enum class Opener { Brace, Function, For, Struct, InterfaceBlock };
        Opener opener = Opener::Brace;
        size_t firstName = 0;
        std::u32string_view record;
    };
    using Opener = OpenScope::Opener;

    Lexeme lexemeAt(int at) const {
        const std::u32string& text = buffer_.text();
        const std::vector<Token>& tokens = editor_.tokens();
        while (at < buffer_.size() && (text[at] <= ' ' || tokens[at] == Token::Comment))
            ++at;
        if (at >= buffer_.size())
            return {.begin = buffer_.size()};
        int end = at + 1;
        while (tokens[at] != Token::Punctuation && end < buffer_.size() && tokens[end] == tokens[at])
            ++end;
        return {tokens[at], buffer_.slice({at, end}), at};
    }

    Lexeme after(const Lexeme& lexeme) const { return lexemeAt(lexeme.end()); }
    bool inside(Opener opener) const { return !scopes_.empty() && scopes_.back().opener == opener; }
    bool insideRecord() const { return inside(Opener::Struct) || inside(Opener::InterfaceBlock); }

    Lexeme skipDimensions(Lexeme next, int& dimensions) const {
        for (; next.isOneOf(U"["); next = after(next), ++dimensions) {
            while (!next.text.empty() && !next.isOneOf(U"];{"))
                next = after(next);
        }
        return next;
    }

    void readDirective(const Lexeme& directive) {
        int row = buffer_.rowOf(directive.begin);
        const int lineEnd = buffer_.rowRange(row).end;
        const Lexeme name = after(directive);
        if (directive.text.ends_with(U"define") && name.begin < lineEnd)
            found_.names.push_back(
                {.kind = Kind::Macro,
                 .name = name.text,
                 .written = buffer_.slice({directive.begin, endOfCodeBefore(editor_, lineEnd)}),
                 .position = name.begin});
        if (const std::u32string_view file = includedBy(buffer_.row(row)); !file.empty())
            found_.includes.push_back(file);
        while (row + 1 < buffer_.rowCount() && buffer_.row(row).ends_with(U'\\'))
            ++row;
        resume_ = buffer_.rowRange(row).end;
    }

    void readWord(const Lexeme& word) {
        if (word.text == U"for")
            scopes_.push_back({Opener::For, found_.names.size()});
        if (word.token != Token::Name && word.token != Token::Type)
            return;
        Lexeme next = after(word);
        if (previous_ == U"struct" || previous_ == U"cbuffer" || (scopes_.empty() && next.isOneOf(U"{"))) {
            openRecord(word, next);
            return;
        }
        // As in Texture2D<float4>.
        if (next.isOneOf(U"<") && word.text[0] <= 'Z' && after(after(next)).isOneOf(U">"))
            next = after(after(after(next)));
        int dimensions = 0;
        next = skipDimensions(next, dimensions);
        if (next.token == Token::Function)
            declareFunction(word, next, dimensions);
        else if (declareVariable(word.text, next, dimensions))
            list_ = {word.text, dimensions, parentheses_};
    }

    void openRecord(const Lexeme& name, Lexeme next) {
        while (!next.text.empty() && !next.isOneOf(U"{;"))
            next = after(next);
        if (!next.isOneOf(U"{"))
            return;
        const bool isStruct = previous_ == U"struct";
        if (isStruct)
            found_.names.push_back({.kind = Kind::Struct, .name = name.text, .position = name.begin});
        scopes_.push_back(
            {isStruct ? Opener::Struct : Opener::InterfaceBlock, found_.names.size(), name.text});
        resume_ = next.end();
    }

    void declareFunction(const Lexeme& type, const Lexeme& name, int dimensions) {
        Lexeme close = name;
        while (!close.text.empty() && !close.isOneOf(U"){;"))
            close = after(close);
        const bool hasBody = !after(close).isOneOf(U";");
        // Inside a function, this is more likely a line that is not finished, and a call.
        if (!scopes_.empty() && !after(close).isOneOf(U"{"))
            return;
        found_.names.push_back({.kind = hasBody ? Kind::Function : Kind::Prototype,
                                .name = name.text,
                                .type = type.text,
                                .written = buffer_.slice({type.begin, close.end()}),
                                .dimensions = dimensions,
                                .position = name.begin});
        // Its parameters matter only if the position is among them or in its body.
        const Lexeme body = after(close);
        const std::optional<int> end = body.isOneOf(U"{") ? partnerOf(editor_, body.begin) : std::nullopt;
        const bool isSkipped = end && !TextRange{name.begin, *end}.touches(position_);
        resume_ = isSkipped ? *end + 1 : name.end();
        if (!isSkipped)
            scopes_.push_back({Opener::Function, found_.names.size()});
    }

    bool declareVariable(std::u32string_view type, const Lexeme& name, int dimensions) {
        if (name.token != Token::Name || !skipDimensions(after(name), dimensions).isOneOf(U";,=):"))
            return false;
        DeclaredName declared{
            .name = name.text, .type = type, .dimensions = dimensions, .position = name.begin};
        if (insideRecord()) {
            declared.kind = Kind::Member;
            declared.owner = scopes_.back().record;
        } else if (!scopes_.empty()) {
            declared.scope.begin = name.begin;
        }
        found_.names.push_back(declared);
        resume_ = name.end();
        return true;
    }

    void readPunctuation(const Lexeme& mark) {
        switch (mark.text[0]) {
        case '(': ++parentheses_; break;
        case ')':
            if (--parentheses_ < list_.parentheses)
                list_ = {};
            break;
        case ',':
            if (!list_.type.empty() && parentheses_ == list_.parentheses)
                declareVariable(list_.type, after(mark), list_.dimensions);
            break;
        case ';':
            list_ = {};
            if (!inside(Opener::For) || parentheses_ <= 0)
                endStatement(mark);
            break;
        case '{':
            list_ = {};
            parentheses_ = 0;
            scopes_.push_back({Opener::Brace, found_.names.size()});
            break;
        case '}': closeBrace(mark); break;
        default: break;
        }
    }

    void closeScope(int end) {
        for (size_t i = scopes_.back().firstName; i < found_.names.size(); ++i) {
            if (found_.names[i].isLocal())
                found_.names[i].scope.end = std::min(found_.names[i].scope.end, end);
        }
        scopes_.pop_back();
    }

    void endStatement(const Lexeme& last) {
        parentheses_ = 0;
        while ((inside(Opener::For) || inside(Opener::Function)) && after(last).text != U"else")
            closeScope(last.begin);
    }

    void closeBrace(const Lexeme& brace) {
        while (inside(Opener::For) || inside(Opener::Function))
            closeScope(brace.begin);
        if (scopes_.empty())
            return;
        const OpenScope closed = scopes_.back();
        closeScope(brace.begin);
        if (closed.opener == Opener::Brace) {
            endStatement(brace);
        } else if (declareVariable(closed.record, after(brace), 0)) {
            list_ = {closed.record};
        } else if (closed.opener == Opener::InterfaceBlock) {
            // A block with no instance puts its members in the file's scope.
            for (size_t i = closed.firstName; i < found_.names.size(); ++i) {
                if (found_.names[i].kind == Kind::Member)
                    found_.names[i].kind = Kind::Variable;
            }
        }
    }

    // The declaration that a comma would go on with.
    struct DeclaratorList {
        std::u32string_view type;
        int dimensions = 0;
        int parentheses = 0;
    };

    const TextEditor& editor_;
    const TextBuffer& buffer_;
    int position_;
    int resume_ = 0;
    std::u32string_view previous_;
    int parentheses_ = 0;
    DeclaratorList list_;
    std::vector<OpenScope> scopes_;
    FileDeclarations found_;
};

} // namespace

FileDeclarations findDeclarations(const TextEditor& editor, int position) {
    return editor.grammar() == TextGrammar::Shader ? DeclarationReader(editor, position).read()
                                                   : FileDeclarations();
}

std::u32string_view includedBy(std::u32string_view line) {
    const size_t word = line.find_first_not_of(U" \t#");
    const size_t open = line.find_first_of(U"\"<");
    if (open == std::u32string_view::npos || line.find('#') > word ||
        !line.substr(word).starts_with(U"include"))
        return {};
    line.remove_prefix(open + 1);
    return line.substr(0, line.find_first_of(U"\">"));
}

} // namespace reticle::window
