#include "frontend/amber/words.h"

#include <cmath>

namespace reticle::amber {
namespace {

constexpr std::string_view separators = " \t\r\f\v,()";
constexpr std::string_view wordEnds = " \t\r\f\v,()\n#";

bool continuesLine(std::string_view text) {
    if (!text.starts_with('\\'))
        return false;
    const size_t next = text.find_first_not_of(" \t\r", 1);
    return next == std::string_view::npos || text[next] == '\n' || text[next] == '#';
}

} // namespace

Words::Words(std::string file, Passage passage)
    : file_(std::move(file)), rest_(passage.text), line_(passage.firstLine) {}

void Words::skipLine() {
    const size_t end = rest_.find('\n');
    rest_.remove_prefix(end == std::string_view::npos ? rest_.size() : end + 1);
    line_ += rest_.empty() ? 0 : 1;
}

void Words::skipSpaces() {
    for (;; skipLine()) {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(separators), rest_.size()));
        if (!continuesLine(rest_))
            return;
    }
}

std::string_view Words::peek() {
    skipSpaces();
    if (rest_.starts_with('"')) {
        const size_t close = rest_.find_first_of("\"\n", 1);
        if (close == std::string_view::npos || rest_[close] != '"')
            fail("this quotation is never closed");
        return rest_.substr(0, close + 1);
    }
    const std::string_view found = rest_.substr(0, rest_.find_first_of(wordEnds));
    return found.ends_with('\\') ? found.substr(0, std::max<size_t>(found.size() - 1, 1)) : found;
}

bool Words::nextStatement() {
    while (atEnd() && !rest_.empty())
        skipLine();
    return !rest_.empty();
}

bool Words::nextInBlock(std::string_view opener, int opened) {
    if (!nextStatement())
        failAt("bad-input", file_, opened, fmt::format("this {} has no END", opener));
    return !accept("END");
}

void Words::endStatement() {
    if (!atEnd())
        failExpecting("the end of the line");
}

Passage Words::passageUntilEnd(std::string_view opener) {
    endStatement();
    const int opened = line_;
    skipLine();
    const Passage rest{rest_, line_};
    for (; !rest_.empty(); skipLine()) {
        // A shader's last brace may share the line.
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t};"), rest_.size()));
        if (rest_.starts_with("END") && accept("END"))
            return {rest.text.substr(0, rest.text.size() - rest_.size() - 3), rest.firstLine};
    }
    failAt("bad-input", file_, opened, fmt::format("this {} has no END", opener));
}

bool Words::accept(std::string_view keyword) {
    if (peek() != keyword)
        return false;
    rest_.remove_prefix(keyword.size());
    return true;
}

void Words::expect(std::string_view keyword) {
    if (!accept(keyword))
        failExpecting(keyword);
}

std::string_view Words::word(std::string_view what) {
    const std::string_view found = peek();
    if (found.empty())
        failExpecting(what);
    rest_.remove_prefix(found.size());
    return found.starts_with('"') ? found.substr(1, found.size() - 2) : found;
}

Number Words::number(std::string_view what) {
    const std::optional<Number> value = parseNumber(peek());
    if (!value)
        failExpecting(what);
    word(what);
    return *value;
}

uint32_t Words::whole(std::string_view what, uint32_t least, uint32_t most) {
    const std::optional<Number> value = parseNumber(peek());
    if (!value || *value != std::floor(*value))
        failExpecting(what);
    if (*value < least || *value > most)
        failExpecting(fmt::format("{} from {} to {}", what, least, most));
    return static_cast<uint32_t>(number(what));
}

std::string Words::plainName(std::string_view name, std::string_view prefix) {
    std::string plain(name.starts_with(prefix) ? name.substr(prefix.size()) : name);
    std::ranges::transform(plain, plain.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return plain;
}

void Words::failExpecting(std::string_view what) {
    if (atEnd())
        fail("expected {} before the end of the line", what);
    fail("expected {}, found '{}'", what, peek().substr(0, 60));
}

void Words::refuse(std::string_view feature) const {
    failAt("unsupported", file_, line_, fmt::format("{} is not supported", feature));
}

} // namespace reticle::amber
