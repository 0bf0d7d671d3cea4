#include "debugger/slices/slice.h"

#include "base/error.h"

#include <algorithm>

namespace reticle {
namespace {

uint64_t boundOfSlice(const std::string& text, uint64_t otherwise, const EvaluatePlain& evaluate) {
    if (text.find_first_not_of(" \t") == std::string::npos)
        return otherwise;
    const Value bound = evaluate(text, 1);
    if (bound.state != Value::State::Known)
        fail("uninitialized", "the bound '{}' has no value here", text);
    return std::visit(
        [&]<class Number>(const Number& number) -> uint64_t {
            if constexpr (!std::is_integral_v<Number> || std::is_same_v<Number, bool>)
                fail("type-error", "a slice's bounds are integers, but '{}' is of type {}", text, bound.type);
            else if (std::cmp_less(number, 0))
                fail("out-of-bounds", "a slice's bounds count from 0, but '{}' is {}", text, number);
            else
                return number;
        },
        bound.scalar);
}

// "vec2[8][3]" with 5 is "vec2[5][3]".
std::string typeOfSlice(std::string type, uint64_t count) {
    const size_t open = type.find('[');
    return open == std::string::npos
               ? type
               : type.replace(open + 1, type.find(']') - open - 1, std::to_string(count));
}

bool holdsAnArray(const Value& value) {
    return value.shape == Value::Shape::Array || std::ranges::any_of(value.parts, holdsAnArray);
}

// Compiling an expression for one element costs far more than reading it. So a long slice comes from one read
// of the array's start, unless it lies far back, or that read's limit would cut the elements' own arrays.
std::vector<Value> leadingElements(const std::string& array, const Value& whole, uint64_t first, uint64_t end,
                                   const EvaluatePlain& evaluate) {
    constexpr uint64_t mostReadForEachShown = 16;
    if (end / mostReadForEachShown > end - first || std::ranges::any_of(whole.parts, holdsAnArray))
        return {};
    return evaluate(array, end).parts;
}

} // namespace

std::optional<SliceText> sliceIn(std::string_view expression) {
    expression = expression.substr(0, expression.find_last_not_of(" \t") + 1);
    if (!expression.ends_with(']'))
        return std::nullopt;
    // From the right, each ? takes the nearest : that is still free. One that none takes is the slice's.
    std::vector<size_t> colons;
    int depth = 0;
    for (size_t at = expression.size(); at-- > 0;) {
        const char character = expression[at];
        depth += (character == ']' || character == ')') - (character == '[' || character == '(');
        if (depth == 1 && character == ':')
            colons.push_back(at);
        else if (depth == 1 && character == '?' && !colons.empty())
            colons.pop_back();
        if (depth > 0)
            continue;
        if (colons.size() != 1)
            break;
        const std::string text(expression.substr(0, expression.size() - 1));
        return SliceText{text.substr(0, at), text.substr(at + 1, colons[0] - at - 1),
                         text.substr(colons[0] + 1)};
    }
    return std::nullopt;
}

Value evaluateWithSlice(const std::string& expression, size_t limit, const EvaluatePlain& evaluate) {
    const std::optional<SliceText> text = sliceIn(expression);
    if (!text)
        return evaluate(expression, limit);
    const Value whole = evaluate(text->array, 1);
    if (whole.shape != Value::Shape::Array)
        fail("type-error", "only an array has slices, and '{}' is of type {}", text->array, whole.type);
    const uint64_t first = boundOfSlice(text->first, 0, evaluate);
    const uint64_t end = std::min(boundOfSlice(text->end, whole.total, evaluate), whole.total);
    if (first >= whole.total)
        fail("out-of-bounds", "'{}' has only {} elements, which count from 0", text->array, whole.total);
    if (end <= first)
        fail("out-of-bounds", "'{}' is empty, since a slice stops before its second bound", expression);

    Value slice{.name = expression,
                .type = typeOfSlice(whole.type, end - first),
                .shape = Value::Shape::Array,
                .total = end - first};
    const uint64_t shownEnd = limit == 0 ? end : first + std::min<uint64_t>(limit, end - first);
    std::vector<Value> leading = leadingElements(text->array, whole, first, shownEnd, evaluate);
    for (uint64_t index = first; index < shownEnd; ++index) {
        Value& element = slice.parts.emplace_back(
            index < leading.size() ? std::move(leading[index])
                                   : evaluate(fmt::format("({})[{}]", text->array, index), limit));
        element.name = fmt::format("[{}]", index);
        if (slice.state == Value::State::Known)
            slice.state = element.state;
    }
    return slice;
}

} // namespace reticle
