#include "ui/window/aids/editing_aids.h"

#include "ui/window/aids/navigation.h"
#include "ui/window/aids/search_bar.h"
#include "ui/window/aids/suggestion_list.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

// A line of text above the cursor, with one stretch of it stressed.
void drawAboveCursor(const char* name, const CodeGeometry& geometry, const TextEditor& editor,
                     const std::string& text, TextRange stressed) {
    const FontScope font(theme().fonts.text);
    const int cursor = editor.caret().position();
    const ImVec2 at = geometry.pointAt(editor.buffer().rowOf(cursor), editor.buffer().columnOf(cursor));
    if (!geometry.text.inset(0, -geometry.cell.y / 2).contains(at))
        return;
    const std::string_view before = std::string_view(text).substr(0, stressed.begin);
    Box box = paintCardAt(geometry, at - ImVec2(sizeOf(before).x + px(10), 0),
                          {sizeOf(text).x + px(24), px(24)}, true);
    report(name, box, text);
    box.min.x = drawText(box.inset(px(10), 0), theme().muted, before);
    box.min.x = drawText(box, theme().text, std::string_view(text).substr(stressed.begin, stressed.length()));
    drawText(box, theme().muted, std::string_view(text).substr(stressed.end));
}

std::string declarationAt(Documents& documents, int position) {
    const TextEditor& editor = documents.current()->editor;
    if (position >= editor.buffer().size() ||
        (editor.tokens()[position] != Token::Name && editor.tokens()[position] != Token::Function))
        return {};
    const TextRange word = editor.buffer().wordAt(position);
    const NameLookup lookup = lookUpNames(documents, word.begin);
    const std::vector<FoundName> meanings = lookup.meaningsOf(word);
    return meanings.empty() ? ""
                            : declarationOf(*overloadFor(meanings, argumentCount(editor, word)).declared);
}

} // namespace

struct EditingAids::Parts {
    // Nothing for an action that is not one of these. Else what to remark, if anything.
    std::optional<std::string> actAtCursor(Scene& scene);
    void drawHint(Scene& scene, const CodeEvents& events);
    void followCall(Documents& documents, const Keystrokes& keys);
    void drawSignature(const CodeGeometry& geometry, const TextEditor& editor) const;

    SearchBar search;
    SuggestionList suggestions;
    CursorJumps jumps;

    // Why a jump was not made. It shows until the cursor moves.
    std::string remark;
    std::pair<uint64_t, int> remarkedAt;

    // The call whose arguments are being typed.
    std::optional<OpenCall> call;
    std::vector<std::string> signatures;

    Clock::time_point errorsDue;
    bool errorsShown = false;

    // About what the mouse rests on.
    std::pair<uint64_t, int> hintedAt;
    Clock::time_point hintDue;
    std::optional<std::string> hint;
};

void EditingAids::Parts::followCall(Documents& documents, const Keystrokes& keys) {
    const TextEditor& editor = documents.current()->editor;
    const bool starts = keys.text.find_first_of(U"(,") != std::u32string::npos;
    if (!starts && !call)
        return;
    const std::optional<OpenCall> before = std::exchange(call, callAround(editor, editor.caret().position()));
    if (keys.key == KeyPress{GLFW_KEY_ESCAPE} || (call && !expectsKnownName(editor, call->callee)))
        call.reset();
    if (!call || (before && before->callee == call->callee))
        return;
    signatures.clear();
    const NameLookup lookup = lookUpNames(documents, call->callee.begin);
    for (const FoundName& found : lookup.meaningsOf(call->callee))
        signatures.push_back(declarationOf(*found.declared));
}

void EditingAids::Parts::drawSignature(const CodeGeometry& geometry, const TextEditor& editor) const {
    for (const std::string& signature : signatures) {
        const std::vector<TextRange> parameters = parametersIn(signature);
        const bool fits = call->argument < static_cast<int>(parameters.size());
        if (fits || &signature == &signatures.back()) {
            drawAboveCursor("signature", geometry, editor, signature,
                            fits ? parameters[call->argument] : TextRange());
            return;
        }
    }
}

std::optional<std::string> EditingAids::Parts::actAtCursor(Scene& scene) {
    Documents& documents = scene.workspace.documents();
    if (scene.invoked("Go to Definition"))
        return jumps.toDefinition(documents);
    if (scene.invoked("Go to Matching Bracket"))
        return jumps.toBracket(documents);
    if (scene.invoked("Go to Next Problem"))
        return jumps.toNextProblem(scene.workspace);
    if (scene.invoked("Go Back"))
        return jumps.back(documents);
    if (!scene.invoked("Complete Name"))
        return std::nullopt;
    suggestions.open(documents);
    return suggestions.isOpen() ? "" : "No suggestions";
}

void EditingAids::Parts::drawHint(Scene& scene, const CodeEvents& events) {
    constexpr auto restBeforeHint = std::chrono::milliseconds(450);
    Documents& documents = scene.workspace.documents();
    const TextEditor& editor = documents.current()->editor;
    const TextRange word = editor.buffer().wordAt(*events.hoveredPosition);
    if (const std::pair at(editor.revision(), word.begin); std::exchange(hintedAt, at) != at) {
        hintDue = Clock::now() + restBeforeHint;
        hint.reset();
    }
    if (Clock::now() < hintDue) {
        scene.requests.redrawAt(hintDue);
        return;
    }
    if (!hint)
        hint =
            events.hoversNumber ? "Ctrl+drag to change" : declarationAt(documents, *events.hoveredPosition);
    if (hint->empty())
        return;
    ImGui::BeginTooltip();
    {
        const FontScope font(events.hoversNumber ? theme().fonts.text : theme().fonts.code);
        label(shortened(*hint, px(760)));
    }
    ImGui::EndTooltip();
    report("hint", {}, *hint);
}

EditingAids::EditingAids() : parts_(std::make_unique<Parts>()) {}

EditingAids::~EditingAids() = default;

void EditingAids::runCommand(Scene& scene, CodeView& view) {
    Documents& documents = scene.workspace.documents();
    if (scene.action.empty() || documents.current() == nullptr)
        return;
    TextEditor& editor = documents.current()->editor;
    parts_->suggestions.close();
    if (scene.invoked("Find")) {
        parts_->search.open(SearchBar::Mode::Find, editor);
    } else if (scene.invoked("Find and Replace")) {
        parts_->search.open(SearchBar::Mode::Replace, editor);
    } else if (scene.invoked("Find Next") || scene.invoked("Find Previous")) {
        parts_->search.step(editor, scene.invoked("Find Next"));
    } else if (scene.invoked("Go to Line")) {
        parts_->jumps.remember(documents);
        parts_->search.open(SearchBar::Mode::GoToLine, editor);
    } else if (std::optional<std::string> remark = parts_->actAtCursor(scene)) {
        parts_->remark = std::move(*remark);
        parts_->remarkedAt = {editor.revision(), editor.caret().position()};
        parts_->search.yieldKeyboard();
        if (!scene.invoked("Complete Name"))
            view.revealCursor();
    }
}

bool EditingAids::showsErrors(Scene& scene) {
    if (!scene.snapshot().outdated()) {
        parts_->errorsShown = false;
        return true;
    }
    if (!parts_->errorsShown && Clock::now() < parts_->errorsDue)
        scene.requests.redrawAt(parts_->errorsDue);
    else
        parts_->errorsShown = true;
    return parts_->errorsShown;
}

Keystrokes EditingAids::drawBar(Scene& scene, CodeView& view, Box& box) {
    Document& document = *scene.workspace.documents().current();
    Keystrokes keys = scene.keysFor(Focus::Source);
    if (keys.key == KeyPress{GLFW_KEY_ESCAPE})
        parts_->remark.clear();
    if (parts_->suggestions.takeKeys(keys, document.editor) || parts_->search.takeKeys(keys, document))
        keys = {};
    constexpr auto pauseBeforeErrors = std::chrono::milliseconds(600);
    if (!keys.text.empty() || keys.key == KeyPress{GLFW_KEY_BACKSPACE})
        parts_->errorsDue = Clock::now() + pauseBeforeErrors;
    if (parts_->search.draw(box, document, scene.focus == Focus::Source))
        scene.focus = Focus::Source;
    if (parts_->search.takeJump())
        view.revealCursor();
    return keys;
}

bool EditingAids::textHasKeyboard(const Scene& scene) const {
    return scene.focus == Focus::Source && !parts_->search.hasKeyboard();
}

std::span<const TextRange> EditingAids::matches(Scene& scene) {
    return parts_->search.matchesIn(scene.workspace.documents().current()->editor);
}

Box EditingAids::drawOver(Scene& scene, const CodeGeometry& geometry, const Keystrokes& textKeys) {
    Documents& documents = scene.workspace.documents();
    TextEditor& editor = documents.current()->editor;
    if (!textHasKeyboard(scene)) {
        parts_->suggestions.close();
        parts_->call.reset();
        return {};
    }
    parts_->suggestions.follow(textKeys, documents);
    parts_->followCall(documents, textKeys);
    if (parts_->remarkedAt != std::pair(editor.revision(), editor.caret().position()))
        parts_->remark.clear();
    if (!parts_->remark.empty())
        drawAboveCursor("remark", geometry, editor, parts_->remark,
                        {0, static_cast<int>(parts_->remark.size())});
    else if (parts_->call && !parts_->suggestions.isOpen())
        parts_->drawSignature(geometry, editor);
    return parts_->suggestions.draw(geometry, editor);
}

void EditingAids::answer(Scene& scene, const CodeEvents& events, bool hasTooltip) {
    if (events.clicked) {
        parts_->search.yieldKeyboard();
        parts_->call.reset();
    }
    if (events.followed)
        scene.requests.action = "Go to Definition";
    if (events.hoveredPosition && !hasTooltip)
        parts_->drawHint(scene, events);
    else
        parts_->hintedAt = {};
}

} // namespace reticle::window
