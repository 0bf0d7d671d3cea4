#include "debugger/expression/syntax.h"

#include "base/error.h"
#include "debugger/expression/hlsl_rules.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <map>

namespace reticle {
namespace {

// Both bound the depth of recursion over the tree.
constexpr size_t mostTokens = 2000;
constexpr int deepestNesting = 200;
// Macros that expand to nothing add no tokens.
constexpr size_t mostExpansions = 20'000;

bool isDigit(char c) {
    return std::isdigit(static_cast<unsigned char>(c)) != 0;
}

bool isNamePart(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

bool isNumber(std::string_view token) {
    return !token.empty() &&
           (isDigit(token[0]) || (token[0] == '.' && token.size() > 1 && isDigit(token[1])));
}

bool isName(std::string_view token) {
    return !token.empty() && (isNamePart(token[0]) || (token[0] == '%' && token.size() > 1)) &&
           !isDigit(token[0]);
}

// `%12` is a SPIR-V id wherever a remainder would lack its left operand.
size_t idLength(std::string_view text, const std::vector<std::string>& before) {
    const bool followsOperand = !before.empty() && (isName(before.back()) || isNumber(before.back()) ||
                                                    before.back() == ")" || before.back() == "]");
    if (text[0] != '%' || followsOperand)
        return 0;
    return std::find_if_not(text.begin() + 1, text.end(), isNamePart) - text.begin();
}

size_t tokenLength(std::string_view text) {
    size_t length = 1;
    if (isNumber(text)) {
        const bool isHex = text.starts_with("0x") || text.starts_with("0X");
        const auto isExponentSign = [&] {
            return !isHex && (text[length] == '-' || text[length] == '+') && (text[length - 1] | 0x20) == 'e';
        };
        while (length < text.size() && (isNamePart(text[length]) || text[length] == '.' || isExponentSign()))
            ++length;
        return length;
    }
    if (isNamePart(text[0]))
        return std::ranges::find_if_not(text, isNamePart) - text.begin();
    constexpr std::array pairs{"||", "^^", "&&", "==", "!=", "<=", ">=", "<<", ">>", "++", "--"};
    if (std::ranges::find(pairs, text.substr(0, 2)) != pairs.end())
        return 2;
    while (length < text.size() && (text[length] & 0xc0) == 0x80)
        ++length;
    return length;
}

void tokenize(std::string_view text, const MacroLookup& macros, std::vector<std::string>& expanding,
              size_t& expansions, std::vector<std::string>& tokens) {
    while (!(text = text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()))).empty()) {
        const std::string token(text.substr(0, std::max(tokenLength(text), idLength(text, tokens))));
        text.remove_prefix(token.size());
        if (tokens.size() + expanding.size() >= mostTokens)
            fail("syntax-error", "the expression has over {} tokens", mostTokens);
        const bool mayExpand = macros && isName(token) && (tokens.empty() || tokens.back() != ".") &&
                               std::ranges::count(expanding, token) == 0;
        if (const std::string* const replacement = mayExpand ? macros(token) : nullptr) {
            if (++expansions > mostExpansions)
                fail("syntax-error", "the expression expands over {} macros", mostExpansions);
            expanding.push_back(token);
            tokenize(*replacement, macros, expanding, expansions, tokens);
            expanding.pop_back();
        } else {
            tokens.push_back(token);
        }
    }
}

int precedenceOf(const std::string& token) {
    static const std::map<std::string, int> levels{{"||", 1}, {"^^", 2}, {"&&", 3}, {"|", 4},  {"^", 5},
                                                   {"&", 6},  {"==", 7}, {"!=", 7}, {"<", 8},  {">", 8},
                                                   {"<=", 8}, {">=", 8}, {"<<", 9}, {">>", 9}, {"+", 10},
                                                   {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11}};
    const auto found = levels.find(token);
    return found == levels.end() ? 0 : found->second;
}

template <class... Operands>
Syntax makeNode(Syntax::Kind kind, std::string text, Operands... operands) {
    Syntax node{kind, std::move(text)};
    (node.operands.push_back(std::move(operands)), ...);
    return node;
}

class ExpressionParser {
public:
    explicit ExpressionParser(std::vector<std::string> tokens) : tokens_(std::move(tokens)) {
        tokens_.emplace_back();
    }

    Syntax parse() {
        Syntax whole = conditional();
        if (!peek().empty())
            unexpected("an operator");
        return whole;
    }

private:
    using enum Syntax::Kind;

    const std::string& peek() const { return tokens_[next_]; }
    bool accept(std::string_view token) {
        const bool matches = peek() == token;
        next_ += matches ? 1 : 0;
        return matches;
    }
    void expect(std::string_view token) {
        if (!accept(token))
            unexpected(fmt::format("'{}'", token));
    }

    [[noreturn]] void unexpected(std::string_view wanted) const {
        if (peek() == "=" || peek() == "++" || peek() == "--")
            fail("syntax-error", "an expression cannot change a variable; to compare, write ==");
        fail("syntax-error", "expected {} but found {}", wanted,
             peek().empty() ? "the end of the expression" : "'" + peek() + "'");
    }

    Syntax conditional() {
        Syntax condition = binary(1);
        if (!accept("?"))
            return condition;
        Syntax whenTrue = conditional();
        expect(":");
        return makeNode(Conditional, "?", std::move(condition), std::move(whenTrue), conditional());
    }

    Syntax binary(int lowest) {
        Syntax left = unary();
        while (precedenceOf(peek()) >= lowest) {
            const std::string& symbol = tokens_[next_++];
            left = makeNode(Binary, symbol, std::move(left), binary(precedenceOf(symbol) + 1));
        }
        return left;
    }

    // Nothing else has a value straight after "(NAME)". Before a sign, the name must be that of a number's
    // type.
    bool isAtCast() const {
        if (next_ + 3 >= tokens_.size() || peek() != "(" || !isName(tokens_[next_ + 1]) ||
            tokens_[next_ + 2] != ")")
            return false;
        const std::string& after = tokens_[next_ + 3];
        if (after == "-" || after == "+")
            return hlslTypeNamed(tokens_[next_ + 1], false) != nullptr;
        return isName(after) || isNumber(after) || after == "(" || after == "!" || after == "~";
    }

    Syntax cast() {
        const std::string& type = tokens_[next_ + 1];
        next_ += 3;
        return makeNode(Cast, type, unary());
    }

    Syntax unary() {
        if (++depth_ > deepestNesting)
            fail("syntax-error", "the expression is nested over {} deep", deepestNesting);
        const std::string& symbol = peek();
        const bool hasOperator = accept("-") || accept("+") || accept("!") || accept("~");
        Syntax node = hasOperator  ? makeNode(Unary, symbol, unary())
                      : isAtCast() ? cast()
                                   : postfix(primary());
        --depth_;
        return node;
    }

    Syntax primary() {
        if (accept("(")) {
            Syntax inner = conditional();
            expect(")");
            return inner;
        }
        if (!isNumber(peek()) && !isName(peek()))
            unexpected("a value");
        const std::string& token = tokens_[next_++];
        if (isNumber(token))
            return makeNode(Number, token);
        return peek() == "(" ? withArguments(makeNode(Call, token)) : makeNode(Name, token);
    }

    Syntax withArguments(Syntax call) {
        expect("(");
        while (!accept(")")) {
            if (!call.operands.empty() && !accept(","))
                unexpected("',' or ')'");
            call.operands.push_back(conditional());
        }
        return call;
    }

    Syntax subscript(Syntax base) {
        const bool isType = base.kind == Name;
        if (isType && accept("]"))
            return withArguments(makeNode(ArrayConstructor, base.text));
        Syntax index = conditional();
        expect("]");
        if (isType && peek() == "(") {
            Syntax array = withArguments(makeNode(ArrayConstructor, base.text));
            if (index.kind == Number &&
                std::strtoull(index.text.c_str(), nullptr, 0) != array.operands.size())
                fail("syntax-error", "{}[{}] cannot be made of {} elements", base.text, index.text,
                     array.operands.size());
            return array;
        }
        return makeNode(Index, "[]", std::move(base), std::move(index));
    }

    Syntax member(Syntax base) {
        if (!isName(peek()))
            unexpected("a member's name");
        const std::string& name = tokens_[next_++];
        if (peek() != "(")
            return makeNode(Member, name, std::move(base));
        if (name != "length") {
            Syntax method = withArguments(makeNode(Method, name));
            method.operands.insert(method.operands.begin(), std::move(base));
            return method;
        }
        expect("(");
        expect(")");
        return makeNode(Length, name, std::move(base));
    }

    Syntax postfix(Syntax node) {
        while (peek() == "[" || peek() == ".")
            node = tokens_[next_++] == "[" ? subscript(std::move(node)) : member(std::move(node));
        return node;
    }

    std::vector<std::string> tokens_; // An empty one ends them.
    size_t next_ = 0;
    int depth_ = 0;
};

} // namespace

Syntax parseExpression(const std::string& text, const MacroLookup& macros) {
    std::vector<std::string> expanding;
    std::vector<std::string> tokens;
    size_t expansions = 0;
    tokenize(text, macros, expanding, expansions, tokens);
    return ExpressionParser(std::move(tokens)).parse();
}

bool namesSpirvId(const Syntax& node) {
    return (node.kind == Syntax::Kind::Name && node.text.starts_with('%')) ||
           std::ranges::any_of(node.operands, namesSpirvId);
}

} // namespace reticle
