#include "ui/cli/commands/hint.h"

#include "ui/cli/commands/suggestion.h"

namespace reticle {
namespace {

std::string hintForVariable(std::string_view message, const Session& session) {
    message.remove_prefix(message.find('\'') + 1);
    return "'locals' and 'globals' list the variables here" +
           suggestionFor(message.substr(0, message.find('\'')), session.names());
}

} // namespace

std::string hintAfter(const Error& error, Session& session) {
    const std::string_view message = error.what();
    if (error.code() == "no-invocation")
        return fmt::format("try '{}'; 'list' shows which picks the current node allows", likelyPick(session));
    if (error.code() == "no-such-path" && message.find("'go ..'") == std::string_view::npos)
        return "'find TEXT' searches the whole frame, and a path that starts with / counts from its root";
    if (error.code() == "no-such-invocation" && message.starts_with("no primitive"))
        return "after 'go /', 'history X Y' lists the draws that cover a pixel; 'mesh' shows where this one "
               "is";
    if (error.code() == "unknown-name" && message.starts_with("no variable '") && session.stop())
        return hintForVariable(message, session);
    return {};
}

std::string likelyPick(const Session& session) {
    const auto size = session.pictureSize();
    return size ? fmt::format("pixel {} {}", (*size)[0] / 2, (*size)[1] / 2) : "thread 0";
}

} // namespace reticle
