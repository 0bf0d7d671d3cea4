#include "ui/cli/commands/completion.h"

#include "base/escaping/printable.h"
#include "ui/cli/commands/command.h"

#include <algorithm>
#include <filesystem>

namespace reticle {
namespace {

Completions matching(std::string_view start, std::vector<std::string> words, const char* ending = "") {
    // A candidate is put on the user's line as it is.
    std::erase_if(
        words, [&](const std::string& word) { return !word.starts_with(start) || printable(word) != word; });
    std::ranges::sort(words);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    for (std::string& word : words)
        word += ending;
    return {start.size(), std::move(words)};
}

// The variable at the end of the text, with its members and indexes: "a[i].b" in "1 + f(a[i].b".
std::string trailingPath(const std::string& text) {
    size_t start = text.size();
    for (int depth = 0; start > 0; --start) {
        const auto character = static_cast<unsigned char>(text[start - 1]);
        if (character == ']')
            ++depth;
        else if (character == '[' && depth > 0)
            --depth;
        else if (depth == 0 && std::isalnum(character) == 0 && character != '_' && character != '.')
            break;
    }
    return text.substr(start);
}

Completions completeExpression(Session& session, const std::string& text) {
    const std::string path = trailingPath(text);
    const size_t dot = path.rfind('.');
    std::vector<std::string> names;
    try {
        if (dot == std::string::npos)
            return matching(path, session.names());
        const Value whole = session.evaluate(path.substr(0, dot));
        if (whole.shape == Value::Shape::Struct || whole.shape == Value::Shape::Vector)
            for (const Value& part : whole.parts)
                names.push_back(part.name);
    } catch (const Error&) {
        // With no invocation, or after an unknown name, there is nothing to offer.
        return {};
    }
    return matching(path.substr(dot + 1), names);
}

Completions completeSourceFile(const Session& session, const std::string& word) {
    std::vector<std::string> names;
    for (const SourceFile& file : session.files()) {
        names.push_back(file.name);
        if (!word.empty())
            names.push_back(std::filesystem::path(file.name).filename());
    }
    return matching(word, names, ":");
}

Completions completeFileOnDisk(const std::string& word) {
    const size_t nameStart = word.rfind('/') + 1;
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(word.substr(0, nameStart) + ".", ignored))
        names.push_back(entry.path().filename().string() + (entry.is_directory(ignored) ? "/" : ""));
    return matching(word.substr(nameStart), names);
}

Completions completeTreePath(Session& session, const std::string& word) {
    const size_t nameStart = word.rfind('/') + 1;
    std::vector<std::string> names;
    try {
        for (const TreeRow& row : session.list(word.substr(0, nameStart)).children)
            names.push_back(row.name + (row.hasChildren ? "/" : ""));
        Completions children = matching(word.substr(nameStart), names);
        if (!children.candidates.empty() || nameStart > 0)
            return children;
        for (const TreeRow& row : session.list("/resources").children)
            names.push_back(row.name);
    } catch (const Error&) {
        return {};
    }
    return matching(word, names);
}

// An input's name, and after that of a texture or a buffer, a file.
Completions completeInput(const Session& session, std::string_view before, const std::string& word) {
    std::vector<std::string> names;
    for (const Input& input : session.source().inputs) {
        if (input.name == before && (input.kind == Input::Kind::Texture || input.kind == Input::Kind::Buffer))
            return completeFileOnDisk(word);
        names.push_back(input.name);
    }
    return before.empty() ? matching(word, names, " ") : Completions();
}

} // namespace

Completions completionsOf(Session& session, const std::string& line) {
    const size_t wordStart = line.find_last_of(blanks) + 1;
    const std::string word = line.substr(wordStart);
    Words before(std::string_view(line).substr(0, wordStart));
    if (before.empty())
        return matching(word, commandsStartingWith(word), " ");
    const DebugCommand* command = findCommand(before.word("COMMAND", ' '));
    const std::string earlier = before.empty() ? "" : before.rest("ARGUMENTS");
    if (earlier.ends_with("--out"))
        return completeFileOnDisk(word);
    if (earlier.ends_with("--at"))
        return completeTreePath(session, word);
    switch (command == nullptr ? Completes::Nothing : command->completes) {
    case Completes::Expressions: return completeExpression(session, line);
    case Completes::Places:
        // Only a breakpoint's condition can follow its place.
        return line.find(" if ") == std::string::npos ? completeSourceFile(session, word)
                                                      : completeExpression(session, line);
    case Completes::Inputs: return completeInput(session, earlier, word);
    case Completes::Paths: return completeTreePath(session, word);
    case Completes::Commands: return matching(word, commandsStartingWith(word));
    case Completes::Nothing: break;
    }
    return {};
}

} // namespace reticle
