#include "base/escaping/printable.h"
#include "ui/window/editor/utf8.h"
#include "ui/window/values/hover_card.h"
#include "ui/window/values/line_chips.h"
#include "ui/window/values/scrubber.h"
#include "ui/window/values/value_views.h"
#include "ui/window/widgets/controls.h"

#include <algorithm>

namespace reticle::window {
namespace {

// There is only one tooltip at a time.
HoverCard& hoverCardOf(Scene& scene) {
    std::shared_ptr<HoverCard>& card = insightsOf(scene).card;
    if (!card)
        card = std::make_shared<HoverCard>();
    return *card;
}

bool menuChoice(const char* name) {
    const bool chosen = ImGui::MenuItem(name);
    report(std::string("choice.") + name, lastItemBox());
    return chosen;
}

// Hides the text under the box, and fades out what comes just before.
void drawVeil(const Box& box) {
    const ImU32 clear = faded(theme().panel, 0);
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor(box.min - ImVec2(px(32), 0),
                                                        {box.min.x - px(4), box.max.y}, clear, theme().panel,
                                                        theme().panel, clear);
    fill({box.min - ImVec2(px(4), 0), box.max}, theme().panel);
}

bool assignsTo(std::string_view text, const std::string& expression) {
    for (size_t at = text.find(expression); at != std::string_view::npos;
         at = text.find(expression, at + 1)) {
        const size_t sign = text.find_first_not_of(" +-*/", at + expression.size());
        if (sign != std::string_view::npos && text[sign] == '=' && !text.substr(sign).starts_with("=="))
            return true;
    }
    return false;
}

class ValuesOverlay : public SourceOverlay {
public:
    void drawStrips(Scene& scene, const Document& /*document*/, Box& box) override {
        hoverCardOf(scene).sweep(scene);
        run_ = insightsOf(scene).run.refresh(scene.workspace);
        if (run_ != nullptr && run_->values.steps > 0)
            scrubber_.draw(scene, box.cutBottom(px(39)), run_->values);
        drawMenu(scene);
    }

    void decorate(Scene& scene, const Document& document, int line, LineDecoration& decoration) override {
        Insights& insights = insightsOf(scene);
        if (const auto fault = insights.faults.find({document.name(), line});
            insights.showsFindings() && fault != insights.faults.end()) {
            decoration.note = fault->second;
            decoration.noteColour = theme().error;
            decoration.tint = decoration.tint != 0 ? decoration.tint : theme().error;
        }
        const LineRun* run = run_ != nullptr
                                 ? run_->lineAt(document.name(), insights.run.compiledLine(document, line))
                                 : nullptr;
        decoration.dimmed = run != nullptr && !run->step;
        if (decoration.dimmed)
            report(fmt::format("dimmed.{}", line), {});
    }

    float drawAfterLine(Scene& scene, const Document& document, const LineSlot& slot) override {
        const int line = run_ != nullptr ? insightsOf(scene).run.compiledLine(document, slot.line) : 0;
        if (line == 0)
            return slot.room.min.x;
        const FontScope font(theme().fonts.text);
        const LineRun* run = run_->lineAt(document.name(), line);
        run = run != nullptr && run->line == line ? run : nullptr;
        const TextEditor& editor = document.editor;
        const int cursor = editor.caret().position();
        const bool isEdited = scene.focus == Focus::Source &&
                              editor.buffer().rowOf(cursor) + 1 == slot.line &&
                              editor.buffer().columnOf(cursor) > 40;
        const bool hasMouse = run != nullptr && !run->step
                                  ? drawOtherRuns(scene, slot, *run)
                                  : drawResults(scene, slot, document.name(), line, run, isEdited);
        // Elsewhere, a click after the line still places the cursor.
        return hasMouse ? slot.row.max.x : slot.room.min.x;
    }

    bool drawHover(Scene& scene, const Document& document, int line, const std::string& expression) override {
        if (!scene.snapshot().inspection) {
            const std::string text = toUtf8(document.editor.buffer().row(line - 1));
            return hoverCardOf(scene).drawUnpicked(scene,
                                                   {.expression = expression,
                                                    .line = fmt::format("{}:{}", document.name(), line),
                                                    .afterLine = assignsTo(text, expression)});
        }
        const int compiled = run_ != nullptr ? insightsOf(scene).run.compiledLine(document, line) : 0;
        const LineRun* run = compiled > 0 ? run_->lineAt(document.name(), compiled) : nullptr;
        if (run == nullptr || !run->step)
            return false;
        // On the line that is about to run, it is as the Variables panel has it, unless the line declares it.
        const Inspection& now = *scene.snapshot().inspection;
        const std::string root = expression.substr(0, expression.find_first_of(".["));
        const bool before = !now.frames.empty() && now.place().file == run->file &&
                            now.place().line == run->line &&
                            std::ranges::count(now.locals, root, &Value::name) > 0;
        hoverCardOf(scene).draw(scene, {expression, run->file, run->line, before});
        return true;
    }

private:
    // Values start at one column, where the line's text and their own width allow it.
    static Box placeAfterLine(const LineSlot& slot, float width) {
        const float right = std::max(std::min(slot.room.max.x, slot.row.max.x), slot.row.min.x);
        const float column = slot.row.min.x + std::min(slot.row.width() * 0.6F, px(640));
        const float left = std::round(std::min(std::max(column, slot.room.min.x), right - width));
        return {{left, slot.row.min.y + px(1)}, {left + width, slot.row.max.y - px(1)}};
    }

    static bool drawOtherRuns(Scene& scene, const LineSlot& slot, const LineRun& run) {
        const std::string text = fmt::format("runs {}× elsewhere", run.hits);
        const float width = sizeOf(text).x + px(14);
        if (run.hits == 0 || width + px(4) > slot.room.width())
            return false;
        const Box box = placeAfterLine(slot, width);
        const bool isPointed = isPointedAt(box);
        drawText(box.inset(px(6), 0), isPointed ? theme().accent : theme().faint, text);
        report(fmt::format("elsewhere.{}", slot.line), box, text);
        if (!isPointed)
            return false;
        hotspot("elsewhere", box);
        tooltip("It runs in another pass or call. Click to go to the first");
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
            slideToStep(scene, run.firstStep);
        return true;
    }

    std::vector<ValueChip> chipsOfLine(const Insights& insights, const std::string& file, int line,
                                       const LineRun* run, ValueSubject& subject) const {
        std::vector<ValueChip> chips;
        for (const ShownCall& shown : run_->values.calls)
            for (size_t i = 0; shown.line == line && shown.file == file && i < shown.call.arguments.size();
                 ++i) {
                chips.push_back({.value = &shown.call.arguments[i], .isArgument = true});
                subject.line = shown.firstLine;
            }
        for (size_t i = 0; run != nullptr && i < run->values.size(); ++i) {
            const ProducedValue& produced = run->values[i];
            chips.push_back({&produced.value, run_->changed.contains(&produced),
                             insights.subject == ValueSubject{produced.value.name, file, line}});
        }
        return chips;
    }

    bool drawResults(Scene& scene, const LineSlot& slot, const std::string& file, int line,
                     const LineRun* run, bool isEdited) {
        std::vector<const ShownLoop*> loops;
        float pickers = 0;
        for (const ShownLoop& loop : run_->values.loops)
            if (loop.line == line && loop.file == file) {
                loops.push_back(&loop);
                pickers += passPickerWidth(loop) + px(4);
            }
        ValueSubject subject{.file = file, .line = line};
        std::vector<ValueChip> chips = chipsOfLine(insightsOf(scene), file, line, run, subject);
        if (chips.empty() && loops.empty())
            return false;
        // A line that fills the view gives up its end, except while it is being read or edited.
        const float room = slot.room.width() + px(8) - pickers;
        const bool covers = room < (chips.empty() ? 0 : ChipRow::leastWidth() + px(4));
        const ChipRow row(std::move(chips), covers ? px(loops.empty() ? 150 : 60) : room);
        Box box = placeAfterLine(slot, pickers + row.width());
        if (covers && (isEdited || (slot.row.contains(ImGui::GetMousePos()) &&
                                    ImGui::GetMousePos().x < box.min.x && !ImGui::IsAnyMouseDown())))
            return false;
        if (covers)
            drawVeil({{box.min.x, slot.row.min.y}, {box.max.x, slot.row.max.y}});
        bool hasMouse = false;
        for (size_t i = 0; i < loops.size(); ++i) {
            const std::string name = fmt::format("pass.{}{}", slot.line, std::string(i, '+'));
            hasMouse =
                drawPassPicker(scene, box.cutLeft(passPickerWidth(*loops[i])), *loops[i], name) || hasMouse;
            box.cutLeft(px(4));
        }
        const ValueChip* chip = row.draw(box, slot.line);
        if (chip == nullptr)
            return hasMouse;
        subject = {chip->value->name, file, chip->isArgument ? subject.line : line, chip->isArgument};
        takeChipMouse(scene, subject, *chip->value);
        return true;
    }

    void takeChipMouse(Scene& scene, const ValueSubject& subject, const Value& value) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Left))
            openValue(scene, subject);
        else if (ImGui::IsMouseClicked(ImGuiMouseButton_Right))
            menuWanted_ = {subject, toString(value)};
        else if (insightsOf(scene).subject != subject && !ImGui::IsAnyMouseDown())
            hoverCardOf(scene).draw(scene, subject, &value, "Click to open it. Right-click to ask why.");
    }

    void drawMenu(Scene& scene) {
        if (menuWanted_) {
            menu_ = *std::exchange(menuWanted_, std::nullopt);
            ImGui::OpenPopup("value");
        }
        if (!ImGui::BeginPopup("value"))
            return;
        const auto& [subject, text] = menu_;
        if (menuChoice("Why this value?"))
            openValue(scene, subject, true);
        const LineRun* run = run_ != nullptr ? run_->lineAt(subject.file, subject.line) : nullptr;
        if (run != nullptr && run->step && menuChoice("Stop here"))
            slideToStep(scene, *run->step);
        if (subject.expression != "return" && menuChoice("Watch"))
            scene.workspace.addWatch(subject.expression);
        if (menuChoice("Copy value"))
            ImGui::SetClipboardText(printable(text).c_str());
        ImGui::EndPopup();
    }

    const RunView* run_ = nullptr; // For this frame.
    Scrubber scrubber_;
    std::optional<std::pair<ValueSubject, std::string>> menuWanted_; // With the value's text.
    std::pair<ValueSubject, std::string> menu_;
};

} // namespace

std::unique_ptr<SourceOverlay> makeValuesOverlay() {
    return std::make_unique<ValuesOverlay>();
}

void offerInsights(Scene& scene, ValueTree& tree) {
    tree.menu = [&scene, others = std::move(tree.menu)](const std::string& expression) {
        if (menuChoice("Why this value?"))
            openValue(scene, subjectAtStop(scene, expression), true);
        if (menuChoice("Picture and plot"))
            openValue(scene, subjectAtStop(scene, expression));
        if (others)
            others(expression);
    };
    tree.hover = [&scene](const std::string& expression, const Value& value) {
        hoverCardOf(scene).draw(scene, subjectAtStop(scene, expression), &value);
    };
}

} // namespace reticle::window
