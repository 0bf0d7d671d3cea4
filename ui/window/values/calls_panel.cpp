// Every call of the run as a tree, which opens itself down to the current one. A click goes to that moment.
#include "ui/window/insight/numbers.h"
#include "ui/window/model/value_text.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/values/scrubber.h"
#include "ui/window/values/value_views.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

constexpr size_t mostListedCalls = 500;

struct CallRow {
    CallMade call;
    int depth = 0;
    bool isOpen = false;
    uint64_t leftOut = 0; // If not 0, the row only says how many more calls there are.
};

struct CallRows {
    std::vector<CallRow> rows;
    size_t current = 0;
};

// Only the session's thread uses it.
class CallLister {
public:
    // `chosen` says, by first step, which calls the user has opened or closed.
    CallRows list(Observer& observer, uint64_t step, const std::map<uint64_t, bool>& chosen) {
        const Snapshot& snapshot = observer.snapshot();
        const Target target = snapshot.inspection ? snapshot.inspection->target : Target();
        if (source_ != snapshot.source || target_ != target || trees_.size() > 256)
            trees_.clear();
        source_ = snapshot.source;
        target_ = target;
        CallRows listed;
        addRows(observer.session(), treeAt(observer.session(), 0).call, 0, step, chosen, listed);
        return listed;
    }

private:
    const CallTree& treeAt(Session& session, uint64_t step) {
        const auto found = trees_.find(step);
        return found != trees_.end() ? found->second : trees_[step] = session.calls(step, mostListedCalls);
    }

    void addRows(Session& session, const CallMade& call, int depth, uint64_t step,
                 const std::map<uint64_t, bool>& chosen, CallRows& listed) {
        const bool isRunning = step >= call.step && step < call.step + call.steps;
        const auto choice = chosen.find(call.step);
        const bool isOpen =
            call.makesCalls && (choice != chosen.end() ? choice->second : isRunning || depth == 0);
        listed.current = isRunning ? listed.rows.size() : listed.current;
        listed.rows.push_back({call, depth, isOpen});
        if (!isOpen)
            return;
        const CallTree& tree = treeAt(session, call.step);
        for (const CallMade& inner : tree.calls)
            if (inner.step > call.step)
                addRows(session, inner, depth + 1, step, chosen, listed);
        if (tree.total > tree.calls.size())
            listed.rows.push_back({.depth = depth + 1, .leftOut = tree.total - tree.calls.size()});
    }

    Target target_;
    std::shared_ptr<const SourceView> source_;
    std::map<uint64_t, CallTree> trees_;
};

std::string argumentsText(const CallMade& call, std::string_view separator, bool names) {
    std::string text;
    for (const Value& argument : call.arguments)
        text += fmt::format("{}{}", text.empty() ? "" : separator,
                            names ? argument.name + " = " + briefText(argument) : roundedText(argument, 4));
    return text;
}

void drawCallText(Box box, const CallMade& call, uint64_t allSteps) {
    // Where in the run it lies.
    const Box track = Box{{box.max.x - px(44), box.min.y}, box.max}.inset(0, px(8));
    const auto xOf = [&](uint64_t step) {
        return track.min.x + track.width() * static_cast<float>(step) / static_cast<float>(allSteps);
    };
    fill(track, faded(theme().text, 0.07F), px(2));
    fill({{xOf(call.step), track.min.y},
          {std::max(xOf(call.step + call.steps), xOf(call.step) + px(2)), track.max.y}},
         colourOfFunction(call.function), px(2));
    box.max.x = track.min.x - px(8);
    {
        const FontScope font(theme().fonts.code);
        box.min.x = drawText(box, theme().text, call.function) + px(8);
    }
    const std::string result = call.result ? "→ " + roundedText(*call.result, 3) : "";
    const std::string arguments = argumentsText(call, ", ", false);
    if (!arguments.empty() && sizeOf(arguments).x + sizeOf(result).x + px(8) < box.width())
        box.min.x = drawText(box, theme().comment, arguments) + px(8);
    drawText(box, call.result && hasBadNumber(*call.result) ? theme().error : theme().punctuation,
             elidedList(result, box.width()));
}

class CallsPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& /*scene*/) const override { return Tab{"Calls"}; }

    void draw(Scene& scene) override {
        const Inspection* now = inspectionOrAdvice(scene, "No calls yet");
        if (now == nullptr)
            return;
        if (std::exchange(target_, now->target) != now->target)
            chosen_.clear();
        const uint64_t step = now->stop.step;
        const auto* reply = errand_.ask(scene.workspace, "Listing calls", {now->target, step, chosen_},
                                        [lister = lister_, step, chosen = chosen_](Observer& observer) {
                                            return lister->list(observer, step, chosen);
                                        });
        if (reply == nullptr || !reply->answer) {
            emptyState("No calls yet", reply != nullptr ? reply->error : "The run is being read.");
            return;
        }
        const auto& [rows, current] = *reply->answer;
        if (std::exchange(shownStep_, std::get<1>(reply->key)) != std::get<1>(reply->key))
            scrollToRow(current);
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows.size()), px(22));
        while (clipper.Step())
            for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index)
                drawRow(scene, rows[index], index, static_cast<size_t>(index) == current,
                        rows.front().call.steps);
    }

private:
    static void scrollToRow(size_t row) {
        const float top = px(22) * static_cast<float>(row);
        if (top < ImGui::GetScrollY() || top + px(34) > ImGui::GetScrollY() + ImGui::GetWindowHeight())
            ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2 + px(17));
    }

    void drawRow(Scene& scene, const CallRow& row, int index, bool isCurrent, uint64_t allSteps) {
        const std::string name = fmt::format("call.{}", index);
        const bool clicked = listRow(name.c_str(), isCurrent);
        Box box = lastItemBox();
        box.cutLeft(std::min(px(12) * static_cast<float>(row.depth), box.width() / 3));
        const Box chevron = box.cutLeft(px(18));
        if (row.leftOut > 0) {
            drawText(box, theme().comment, fmt::format("{} more. Use the scrubber.", row.leftOut));
            return;
        }
        const CallMade& call = row.call;
        if (call.makesCalls)
            drawIcon(row.isOpen ? Icon::Open : Icon::Closed, chevron.centre() - ImVec2(px(2), 0),
                     theme().muted);
        drawCallText(box, call, allSteps);
        report(name, box, call.function);
        if (ImGui::IsItemHovered())
            tooltip(fmt::format("{} at {}, {} step{}\n{}{}", call.function, briefPlace(call.file, call.line),
                                call.steps, call.steps == 1 ? "" : "s", argumentsText(call, "\n", true),
                                call.result ? "\nreturns " + briefText(*call.result) : ""));
        if (clicked && call.makesCalls && ImGui::GetMousePos().x < chevron.max.x)
            chosen_[call.step] = !row.isOpen;
        else if (clicked && scene.workspace.canMove())
            scene.workspace.seek(call.step);
    }

    Target target_;
    std::map<uint64_t, bool> chosen_;
    uint64_t shownStep_ = 0;
    std::shared_ptr<CallLister> lister_ = std::make_shared<CallLister>();
    Errand<std::tuple<Target, uint64_t, std::map<uint64_t, bool>>, CallRows> errand_;
};

} // namespace

std::unique_ptr<Panel> makeCallsPanel() {
    return std::make_unique<CallsPanel>();
}

} // namespace reticle::window
