#include "debugger/triggers/log_message.h"

#include "debugger/expression/syntax.h"

namespace reticle {
namespace {

constexpr size_t loggedElements = 32;

struct MessagePart {
    std::string text;
    std::optional<std::string> expression; // It follows the text.
};

std::vector<MessagePart> splitMessage(const std::string& text) {
    std::vector<MessagePart> parts(1);
    for (size_t at = 0; at < text.size(); ++at) {
        const bool isDoubled = (text[at] == '{' || text[at] == '}') && text[at + 1] == text[at];
        if (isDoubled || text[at] != '{') {
            parts.back().text += text[at];
            at += isDoubled ? 1 : 0;
            continue;
        }
        const size_t close = text.find('}', at);
        if (close == std::string::npos)
            fail("syntax-error", "a '{{' in the message is not closed; write '{{{{' for the brace itself");
        parts.back().expression = text.substr(at + 1, close - at - 1);
        parts.emplace_back();
        at = close;
    }
    return parts;
}

} // namespace

void checkLogMessage(const std::string& text) {
    for (const MessagePart& part : splitMessage(text))
        if (part.expression)
            parseExpression(*part.expression);
}

LogMessage::LogMessage(const std::string& text, const Timeline& timeline) {
    const StopSite& site = timeline.site();
    for (const MessagePart& part : splitMessage(text)) {
        Piece& piece = pieces_.emplace_back(Piece{part.text});
        try {
            if (part.expression)
                piece.value = std::make_unique<Expression>(*part.expression, timeline,
                                                           Scope{site.call, site.place, site.visible});
        } catch (const Error& error) {
            piece.text += fmt::format("<{}>", error.what());
        }
    }
}

std::string LogMessage::format(Timeline& timeline) const {
    std::string line;
    for (const Piece& piece : pieces_) {
        line += piece.text;
        try {
            if (piece.value)
                line += toString(piece.value->evaluate(timeline, loggedElements));
        } catch (const Error& error) {
            line += fmt::format("<{}>", error.what());
        }
    }
    return line;
}

} // namespace reticle
