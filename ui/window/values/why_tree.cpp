#include "ui/window/values/why_tree.h"

#include "ui/window/insight/numbers.h"
#include "ui/window/model/value_text.h"
#include "ui/window/widgets/controls.h"
#include "ui/window/widgets/value_tree.h"

namespace reticle::window {
namespace {

constexpr size_t mostCauses = 400;
constexpr int depthOpenAtFirst = 2;

void visitPlace(Scene& scene, const std::optional<InvocationStep>& moment, const std::string& file,
                int line) {
    if (moment)
        goToMoment(scene, *moment);
    else if (line > 0)
        scene.workspace.reveal(file, line);
}

void drawBirth(Scene& scene, const Explanation::Birth& birth, bool isStale) {
    const std::string text =
        fmt::format("{}{}  {}", briefPlace(birth.file, birth.line),
                    birth.hit > 1 ? fmt::format(", hit {}", birth.hit) : "", birth.message);
    const Box room = remainingBox();
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, room.width() - px(38)).y + px(10);
    const Box box{room.min, {room.max.x, room.min.y + height}};
    if (hotspot("birth", box) && !isStale)
        visitPlace(scene, birth.moment, birth.file, birth.line);
    fill(box, faded(theme().error, ImGui::IsItemHovered() ? 0.22F : 0.13F), px(5));
    drawIcon(Icon::Alert, box.min + ImVec2(px(15), px(5) + ImGui::GetFontSize() / 2), theme().error);
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(),
                                        box.min + ImVec2(px(30), px(5)), theme().text, text.c_str(), nullptr,
                                        room.width() - px(38));
    report("why.origin", box, text);
}

std::string wordOfCause(const Cause& cause) {
    switch (cause.kind) {
    case Cause::Kind::Assignment: return "";
    case Cause::Kind::Branch: return "branch";
    case Cause::Kind::Input: return "input";
    case Cause::Kind::Read: return "read";
    case Cause::Kind::Texel: return cause.weight ? roundedText(*cause.weight) + " ×" : "texel";
    case Cause::Kind::Write: return "written";
    }
    return "";
}

void drawCauseText(Box box, const Cause& cause, bool isRepeat) {
    const std::string place = isRepeat ? "see above"
                              : cause.kind == Cause::Kind::Write && cause.moment
                                  ? describe(*cause.moment)
                                  : briefPlace(cause.file, cause.line);
    const float placeWidth = std::min(sizeOf(place).x + 1, box.width() * 0.35F);
    drawText({{box.max.x - placeWidth, box.min.y}, box.max}, theme().muted, place);
    box.max.x -= placeWidth + px(10);
    if (const std::string word = wordOfCause(cause); !word.empty())
        box.min.x = drawText(box, theme().keyword, word) + px(8);
    {
        const FontScope font(theme().fonts.code);
        box.min.x = drawText(Box(box).cutLeft(box.width() * 0.6F), theme().text, cause.value.name) + px(10);
        box.min.x =
            drawValue(box, cause.value, hasBadNumber(cause.value) ? theme().error : theme().punctuation) +
            px(10);
    }
    if (box.width() > px(50))
        drawText(box, theme().comment, cause.note);
}

} // namespace

void WhyTree::ask(Scene& scene, const std::string& expression, std::optional<uint64_t> step) {
    mailbox_ = std::make_shared<Mailbox>();
    toggled_.clear();
    chosen_.reset();
    const auto explain = [mailbox = mailbox_, expression, step](Observer& observer) {
        auto outcome = std::make_shared<Reasons>(Reasons{.source = observer.snapshot().source});
        try {
            if (step) {
                observer.session().seek(*step);
                observer.inspect();
            }
            outcome->explanation = observer.session().why(expression, mostCauses);
        } catch (const Error& error) {
            outcome->error = error.what();
        }
        const std::scoped_lock lock(mailbox->mutex);
        mailbox->outcome = std::move(outcome);
    };
    scene.workspace.pause();
    scene.workspace.ask({.label = "Asking why", .run = explain, .topic = "why", .lasting = true});
}

bool WhyTree::draw(Scene& scene) {
    const std::shared_ptr<const Reasons> outcome = [this] {
        const std::scoped_lock lock(mailbox_->mutex);
        return mailbox_->outcome;
    }();
    if (!outcome) {
        emptyState("Following it back…", "Esc cancels.");
        return false;
    }
    // Its steps are those of a run that is gone.
    isStale_ = outcome->source != scene.snapshot().source;
    bool asksAgain = false;
    if (isStale_ || !outcome->explanation) {
        asksAgain = button("Ask Again", scene.workspace.canMove());
        ImGui::SameLine();
        ImGui::AlignTextToFramePadding();
        wrappedLabel(isStale_ ? "The shader or its inputs have changed since." : outcome->error,
                     theme().muted);
    }
    if (!outcome->explanation)
        return asksAgain;
    const Explanation& explanation = *outcome->explanation;
    if (explanation.origin)
        drawBirth(scene, *explanation.origin, isStale_);
    std::set<size_t> drawn;
    for (const size_t index : explanation.direct)
        drawCause(scene, explanation, index, 0, drawn);
    if (explanation.direct.empty())
        wrappedLabel("Nothing assigned it: it is a constant, or has no value yet.", theme().comment);
    if (explanation.isCut)
        wrappedLabel("Older causes are left out. Go to a cause, and ask again from there.", theme().comment);
    for (const std::string& notice : explanation.notices)
        wrappedLabel(notice, theme().warning);
    return asksAgain;
}

void WhyTree::drawCause(Scene& scene, const Explanation& explanation, size_t index, int depth,
                        std::set<size_t>& drawn) {
    const Cause& cause = explanation.causes[index];
    // One cause may lie behind many values, and opening it under each would never end.
    const bool isRepeat = !drawn.insert(index).second && !cause.causes.empty();
    const bool opens = !isRepeat && !cause.causes.empty();
    const bool isOpen =
        opens && (depth < depthOpenAtFirst || hasBadNumber(cause.value)) != toggled_.contains(index);
    ImGui::PushID(static_cast<int>(index));
    const bool clicked = listRow("cause", chosen_ == index);
    Box box = lastItemBox();
    box.cutLeft(std::min(px(12) * static_cast<float>(depth), box.width() * 0.3F));
    const Box chevron = box.cutLeft(px(18));
    if (ImGui::IsItemVisible()) {
        if (opens)
            drawIcon(isOpen ? Icon::Open : Icon::Closed, chevron.centre() - ImVec2(px(2), 0), theme().muted);
        drawCauseText(box, cause, isRepeat);
        report(fmt::format("why.{}", index), box, cause.value.name + " = " + briefText(cause.value));
    }
    if (ImGui::IsItemHovered())
        tooltip(fmt::format("{} = {}{}{}", cause.value.name, briefText(cause.value),
                            cause.note.empty() ? "" : "\n", cause.note),
                cause.moment ? fmt::format("{}, step {}", describe(*cause.moment), cause.moment->step)
                             : cause.command);
    if (clicked && opens && ImGui::GetMousePos().x < chevron.max.x) {
        if (toggled_.erase(index) == 0)
            toggled_.insert(index);
    } else if (clicked && !isStale_) {
        chosen_ = index;
        visitPlace(scene, cause.moment, cause.file, cause.line);
    }
    for (size_t i = 0; isOpen && i < cause.causes.size(); ++i)
        drawCause(scene, explanation, cause.causes[i], depth + 1, drawn);
    ImGui::PopID();
}

} // namespace reticle::window
