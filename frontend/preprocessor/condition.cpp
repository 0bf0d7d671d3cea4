#include "frontend/preprocessor/condition.h"

#include <fmt/core.h>

#include <cstdlib>

namespace reticle::glsl {
namespace {

// Values are 32-bit, and are widened so that no operation overflows.
struct BinaryOperator {
    std::string_view symbol;
    int precedence;
    int64_t (*apply)(int64_t, int64_t);
};

constexpr BinaryOperator binaryOperators[] = {
    {"||", 1, [](int64_t a, int64_t b) -> int64_t { return a != 0 || b != 0; }},
    {"&&", 2, [](int64_t a, int64_t b) -> int64_t { return a != 0 && b != 0; }},
    {"|", 3, [](int64_t a, int64_t b) { return a | b; }},
    {"^", 4, [](int64_t a, int64_t b) { return a ^ b; }},
    {"&", 5, [](int64_t a, int64_t b) { return a & b; }},
    {"==", 6, [](int64_t a, int64_t b) -> int64_t { return a == b; }},
    {"!=", 6, [](int64_t a, int64_t b) -> int64_t { return a != b; }},
    {"<", 7, [](int64_t a, int64_t b) -> int64_t { return a < b; }},
    {">", 7, [](int64_t a, int64_t b) -> int64_t { return a > b; }},
    {"<=", 7, [](int64_t a, int64_t b) -> int64_t { return a <= b; }},
    {">=", 7, [](int64_t a, int64_t b) -> int64_t { return a >= b; }},
    {"<<", 8, [](int64_t a, int64_t b) { return a << (b & 31); }},
    {">>", 8, [](int64_t a, int64_t b) { return a >> (b & 31); }},
    {"+", 9, [](int64_t a, int64_t b) { return a + b; }},
    {"-", 9, [](int64_t a, int64_t b) { return a - b; }},
    {"*", 10, [](int64_t a, int64_t b) { return a * b; }},
    {"/", 10, [](int64_t a, int64_t b) { return b == 0 ? 0 : a / b; }},
    {"%", 10, [](int64_t a, int64_t b) { return b == 0 ? 0 : a % b; }},
};

struct ConditionReader {
    static constexpr int deepest = 500;
    TokenSpan rest;
    Place place;
    const std::function<bool(const std::string&)>& isDefined;
    int skipping = 0; // Within the side of && or || that does not count.

    const Token& take() {
        if (rest.empty())
            throw SyntaxError{place, "this directive's expression is incomplete"};
        const Token& token = rest.front();
        rest = rest.subspan(1);
        return token;
    }

    [[noreturn]] void refuse(const Token& token) const {
        throw SyntaxError{place, fmt::format("unexpected '{}' in an integer expression", token.text)};
    }

    int32_t operand(int depth) {
        if (depth > deepest)
            throw SyntaxError{place, "this directive's expression is nested too deeply"};
        const Token& token = take();
        if (token.isAnyOf({"defined", "+"}))
            return operand(depth + 1);
        if (token.isAnyOf({"-", "~", "!"})) {
            const int64_t value = operand(depth + 1);
            return static_cast<int32_t>(token == "-" ? -value : token == "~" ? ~value : value == 0);
        }
        if (token == "(") {
            const int32_t value = expression(1, depth + 1);
            if (const Token& close = take(); close != ")")
                refuse(close);
            return value;
        }
        if (token.isWord())
            return isDefined(token.text) ? 1 : 0;
        char* end = nullptr;
        const uint64_t value = std::strtoull(token.text.c_str(), &end, 0);
        const std::string_view suffix = end;
        if (token.kind != Token::Kind::Number || (!suffix.empty() && suffix != "u" && suffix != "U"))
            refuse(token);
        return static_cast<int32_t>(value);
    }

    const BinaryOperator* nextOperator(int weakest) const {
        for (const BinaryOperator& candidate : binaryOperators)
            if (!rest.empty() && rest[0] == candidate.symbol && candidate.precedence >= weakest)
                return &candidate;
        return nullptr;
    }

    int32_t expression(int weakest, int depth) {
        int32_t left = operand(depth);
        while (const BinaryOperator* binary = nextOperator(weakest)) {
            const Token& symbol = take();
            const int decided = (symbol == "&&" && left == 0) || (symbol == "||" && left != 0) ? 1 : 0;
            skipping += decided;
            const int32_t right = expression(binary->precedence + 1, depth + 1);
            skipping -= decided;
            if (right == 0 && skipping == 0 && symbol.isAnyOf({"/", "%"}))
                throw SyntaxError{place, "division by zero"};
            left = static_cast<int32_t>(binary->apply(left, right));
        }
        return left;
    }
};

} // namespace

int32_t evaluateCondition(TokenSpan expression, Place place,
                          const std::function<bool(const std::string&)>& isDefined) {
    ConditionReader reader{expression, place, isDefined};
    const int32_t value = reader.expression(1, 0);
    if (!reader.rest.empty())
        reader.refuse(reader.rest[0]);
    return value;
}

} // namespace reticle::glsl
