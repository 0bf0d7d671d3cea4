#include "ui/window/aids/navigation.h"

#include "ui/window/editor/brackets.h"
#include "ui/window/editor/utf8.h"
#include "ui/window/language/suggestions.h"

#include <algorithm>

namespace reticle::window {
namespace {

Document& documentAt(Documents& documents, size_t index) {
    return *std::next(documents.all().begin(), static_cast<ptrdiff_t>(index));
}

// The file that an #include on this row names, or a string at this position, as in a project.
std::u32string_view fileNamedAt(const TextEditor& editor, int position) {
    const TextBuffer& buffer = editor.buffer();
    const std::u32string_view included = includedBy(buffer.row(buffer.rowOf(position)));
    if (!included.empty() || position == buffer.size() || editor.tokens()[position] != Token::String)
        return included;
    TextRange quoted{position, position};
    while (quoted.begin > 0 && editor.tokens()[quoted.begin - 1] == Token::String)
        --quoted.begin;
    while (quoted.end < buffer.size() && editor.tokens()[quoted.end] == Token::String)
        ++quoted.end;
    return buffer.slice({quoted.begin + 1, std::max(quoted.end - 1, quoted.begin + 1)});
}

} // namespace

std::vector<NamedEditor> editorsOf(Documents& documents) {
    std::vector<NamedEditor> editors;
    for (const Document& document : documents.all())
        editors.push_back({document.name(), &document.editor});
    return editors;
}

NameLookup lookUpNames(Documents& documents, int position) {
    const std::vector<NamedEditor> editors = editorsOf(documents);
    const auto current = std::ranges::find(editors, &documents.current()->editor, &NamedEditor::editor);
    return {editors, static_cast<size_t>(current - editors.begin()), position};
}

FoundName overloadFor(const std::vector<FoundName>& meanings, int arguments) {
    const auto parametersOf = [](const FoundName& found) {
        return static_cast<int>(parametersIn(describe(*found.declared)).size());
    };
    auto found = std::ranges::find(meanings, arguments, parametersOf);
    if (found == meanings.end())
        found = std::ranges::find_if(meanings,
                                     [&](const FoundName& each) { return parametersOf(each) > arguments; });
    return found == meanings.end() ? meanings.front() : *found;
}

void CursorJumps::remember(Documents& documents) {
    const Document& document = *documents.current();
    const int cursor = document.editor.caret().position();
    origins_.push_back(
        {document.name(), document.editor.buffer().rowOf(cursor), document.editor.buffer().columnOf(cursor)});
}

void CursorJumps::jump(Documents& documents, Document& document, TextRange range) {
    remember(documents);
    documents.show(document);
    document.editor.select(range.end, range.begin);
}

std::string CursorJumps::toDefinition(Documents& documents) {
    const TextEditor& editor = documents.current()->editor;
    const int cursor = editor.caret().position();
    if (const std::u32string_view file = fileNamedAt(editor, cursor); !file.empty()) {
        const std::optional<size_t> index = findIncluded(editorsOf(documents), file);
        if (!index)
            return fmt::format("{} is not one of this source's shaders", toUtf8(file));
        jump(documents, documentAt(documents, *index), {});
        return {};
    }
    const TextRange word = editor.buffer().wordAt(cursor);
    if (word.empty())
        return "Put the cursor on a name to go to its definition";
    const NameLookup lookup = lookUpNames(documents, word.begin);
    const std::vector<FoundName> meanings = lookup.meaningsOf(word);
    const std::string name = toUtf8(editor.buffer().slice(word));
    if (meanings.empty())
        return fmt::format("No definition of {} was found", name);
    const FoundName found = overloadFor(meanings, argumentCount(editor, word));
    if (!found.file)
        return fmt::format("Built in: {}", declarationOf(*found.declared));
    jump(documents, documentAt(documents, *found.file),
         {found.declared->position, found.declared->position + word.length()});
    return {};
}

std::string CursorJumps::toBracket(Documents& documents) {
    Document& document = *documents.current();
    const TextEditor& editor = document.editor;
    const std::optional<int> bracket = bracketAtCursor(editor);
    const std::optional<int> target =
        bracket ? partnerOf(editor, *bracket) : unclosedBefore(editor, editor.caret().position(), '{');
    if (!target)
        return "No bracket matches";
    jump(documents, document, {*target, *target});
    return {};
}

std::string CursorJumps::toNextProblem(Workspace& workspace) {
    Documents& documents = workspace.documents();
    const std::vector<NamedEditor> editors = editorsOf(documents);
    const auto indexOf = [&](const std::string& name) {
        return static_cast<size_t>(std::ranges::find(editors, name, &NamedEditor::name) - editors.begin());
    };
    std::set<std::pair<size_t, int>> places;
    for (const Diagnostic& diagnostic : workspace.snapshot().diagnostics()) {
        if (const size_t file = indexOf(diagnostic.file); file < editors.size() && diagnostic.line > 0)
            places.emplace(file, std::min(diagnostic.line, editors[file].editor->buffer().rowCount()) - 1);
    }
    if (places.empty())
        return "No line has a problem";
    const TextEditor& editor = documents.current()->editor;
    const auto next = places.upper_bound(
        {indexOf(documents.current()->name()), editor.buffer().rowOf(editor.caret().position())});
    const auto [file, row] = next == places.end() ? *places.begin() : *next;
    const TextBuffer& buffer = editors[file].editor->buffer();
    const int start = buffer.rowRange(row).begin + static_cast<int>(buffer.indentation(row).size());
    jump(documents, documentAt(documents, file), {start, start});
    return {};
}

std::string CursorJumps::back(Documents& documents) {
    std::erase_if(origins_, [&](const Origin& origin) { return documents.named(origin.file) == nullptr; });
    if (origins_.empty())
        return "There is no place to go back to";
    Document& document = *documents.named(origins_.back().file);
    const int cursor =
        document.editor.buffer().positionAt(origins_.back().row, static_cast<float>(origins_.back().column));
    origins_.pop_back();
    documents.show(document);
    document.editor.select(cursor, cursor);
    return {};
}

} // namespace reticle::window
