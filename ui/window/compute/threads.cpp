// The threads of one workgroup, coloured by an expression at the current stop, and the dispatch's workgroups.
#include "ui/window/compute/cell_grid.h"
#include "ui/window/insight/insights.h"
#include "ui/window/insight/numbers.h"
#include "ui/window/model/value_text.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

struct ThreadPlace {
    Index3 group{};
    Index3 local{};

    ThreadPlace(const Index3& global, const ThreadGrid& grid) {
        for (size_t axis = 0; axis < 3; ++axis) {
            group[axis] = global[axis] / std::max(grid.groupSize[axis], 1U);
            local[axis] = global[axis] - group[axis] * grid.groupSize[axis];
        }
    }

    Index3 global(const ThreadGrid& grid) const {
        Index3 id{};
        for (size_t axis = 0; axis < 3; ++axis)
            id[axis] = group[axis] * grid.groupSize[axis] + local[axis];
        return id;
    }
};

struct PaintedThreads {
    std::optional<ThreadGrid> grid;   // Of the picked dispatch.
    std::map<Index3, CellLook> looks; // By local id. With no expression, the active ones have no paint yet.
    std::string summary;
    std::string error; // Of the expression.
};

PaintedThreads paintThreads(Session& session, const std::string& expression) {
    PaintedThreads painted{session.threadGrid(".")};
    std::vector<LaneValue> lanes;
    try {
        lanes = session.lanes(expression.empty() ? "true" : expression, 8);
    } catch (const Error& error) {
        if (error.code() == "cancelled")
            throw;
        painted.error = error.what();
    }
    NumberRange range;
    for (const LaneValue& lane : lanes)
        for (const double number : lane.value ? numbersOf(*lane.value) : std::vector<double>())
            range.add(number);
    for (const LaneValue& lane : lanes) {
        if (!lane.active || !painted.grid)
            continue;
        const Index3 global{lane.invocation[0], lane.invocation[1], lane.invocation[2]};
        CellLook& look = painted.looks[ThreadPlace(global, *painted.grid).local];
        look.detail = expression.empty() ? "active" : lane.value ? briefText(*lane.value) : "no value";
        if (expression.empty() || !lane.value || lane.value->state != Value::State::Known)
            continue;
        const std::vector<double> numbers = numbersOf(*lane.value);
        std::array<double, 4> channels{};
        std::ranges::copy(numbers, channels.begin());
        const bool isTruth = std::holds_alternative<bool>(lane.value->scalar);
        look.paint = paintOf(channels, numbers.size(), isTruth ? NumberRange{0, 1} : range);
        look.text = roundedText(*lane.value, 2);
    }
    painted.summary = expression.empty() || range.empty()
                          ? fmt::format("{} of {} come here", painted.looks.size(), lanes.size())
                          : range.text();
    return painted;
}

void drawGridTitle(const char* title, const Index3& chosen, const Extent3& extent,
                   const std::string& remark) {
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, ImGui::GetFontSize()});
    Box box = lastItemBox();
    box.min.x =
        drawText(box, theme().text, fmt::format("{} {}, {}, {}", title, chosen[0], chosen[1], chosen[2])) +
        px(8);
    box.min.x =
        drawText(box, theme().muted, fmt::format("of {} × {} × {}", extent[0], extent[1], extent[2])) +
        px(12);
    box.min.x = std::max(box.min.x, box.max.x - sizeOf(remark).x - px(2));
    drawText(box, theme().muted, remark);
}

class ThreadsPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        const SourceView* source = scene.snapshot().source.get();
        return source != nullptr && source->grid ? std::optional(Tab{"Threads"}) : std::nullopt;
    }

    bool scrolls() const override { return false; }

    void draw(Scene& scene) override {
        const Inspection* now = scene.snapshot().inspection.get();
        now = now != nullptr && now->target.kind == Target::Kind::Thread ? now : nullptr;
        const PaintedThreads* painted = drawExpression(scene, now);
        // In a whole frame, the picked dispatch need not be the last.
        const bool isElsewhere = now != nullptr && !now->target.command.empty();
        const ThreadGrid grid =
            painted != nullptr && painted->grid ? *painted->grid : *scene.snapshot().source->grid;
        const std::optional<Target>& aim = scene.workspace.aim;
        const Index3 id = isElsewhere                                ? now->target.id
                          : aim && aim->kind == Target::Kind::Thread ? aim->id
                                                                     : Index3();

        ImGui::BeginChild("grids", {0, isElsewhere ? 0 : -ImGui::GetFrameHeightWithSpacing()});
        const bool showsValues =
            now != nullptr && ThreadPlace(now->target.id, grid).group == ThreadPlace(id, grid).group;
        const std::optional<Index3> pressed =
            drawGrids(grid, ThreadPlace(id, grid), showsValues ? painted : nullptr,
                      now != nullptr && now->target.id == id);
        if (pressed && (*pressed != id || ImGui::IsMouseClicked(ImGuiMouseButton_Left))) {
            if (isElsewhere)
                switchTo(scene, *pressed);
            else
                scene.workspace.aimAt({Target::Kind::Thread, *pressed});
        }
        if (pressed && !isElsewhere && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            startDebugging(scene, *aim);
        ImGui::EndChild();
        if (!isElsewhere)
            drawThreadBar(scene, grid);
    }

private:
    const PaintedThreads* drawExpression(Scene& scene, const Inspection* now) {
        {
            const FontScope font(theme().fonts.code);
            if (textField("colour",
                          now != nullptr ? "Colour by an expression"
                                         : "Click a thread, then colour by an expression",
                          typed_, -1) ||
                typed_.empty())
                expression_ = typed_;
        }
        if (now == nullptr)
            return nullptr;
        const auto* reply = errand_.ask(scene.workspace, "Evaluating",
                                        {now->target, now->stop.step, now->selectedFrame, expression_},
                                        [expression = expression_](Observer& observer) {
                                            return paintThreads(observer.session(), expression);
                                        });
        if (reply == nullptr)
            return nullptr;
        if (const std::string& error = reply->answer ? reply->answer->error : reply->error; !error.empty()) {
            wrappedLabel(error, theme().warning);
            report("colour.error", lastItemBox(), error);
        }
        return reply->answer ? &*reply->answer : nullptr;
    }

    // Gives the global id that is pressed.
    static std::optional<Index3> drawGrids(const ThreadGrid& grid, ThreadPlace chosen,
                                           const PaintedThreads* painted, bool isDebugged) {
        const ImU32 ring = isDebugged ? theme().current : theme().accent;
        const bool hasGroups = grid.groups != Extent3{1, 1, 1};
        drawGridTitle("Local thread", chosen.local, grid.groupSize,
                      painted != nullptr ? painted->summary : "");
        // Measured from the window, so that a scroll bar's coming does not change it.
        const ImVec2 room = ImGui::GetWindowSize() - ImVec2(px(16), px(hasGroups ? 78 : 28));
        const auto lookOfThread = [&](const Index3& local) {
            CellLook look{theme().hovered};
            if (painted != nullptr && painted->error.empty()) {
                const auto found = painted->looks.find(local);
                look = found != painted->looks.end() ? found->second : CellLook{.detail = "not active here"};
                if (found != painted->looks.end() && look.paint == 0)
                    look.paint = look.detail == "active" ? faded(theme().accent, 0.55F) : theme().hovered;
            }
            look.ring = local == chosen.local ? ring : 0;
            return look;
        };
        const std::optional<Index3> local =
            CellGrid(grid.groupSize, room, px(44)).draw("Local thread", lookOfThread);
        std::optional<Index3> group;
        if (hasGroups) {
            drawGridTitle("Workgroup", chosen.group, grid.groups, "");
            group =
                CellGrid(grid.groups, {room.x, px(20)}, px(20)).draw("Workgroup", [&](const Index3& index) {
                    return CellLook{index == chosen.group ? ring : theme().hovered};
                });
        }
        chosen.local = local.value_or(chosen.local);
        chosen.group = group.value_or(chosen.group);
        return local || group ? std::optional(chosen.global(grid)) : std::nullopt;
    }

    std::string typed_;
    std::string expression_;
    Errand<std::tuple<Target, uint64_t, size_t, std::string>, PaintedThreads> errand_;
};

} // namespace

std::unique_ptr<Panel> makeThreadsPanel() {
    return std::make_unique<ThreadsPanel>();
}

} // namespace reticle::window
