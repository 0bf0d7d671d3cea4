// A dispatch's workgroups and the threads of one of them, as grids to choose from.
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

#include <bit>

namespace reticle::window {
namespace {

using Index3 = std::array<int64_t, 3>;
using Extent3 = std::array<uint32_t, 3>;

// Cells numbered x first, in rows as long as the extent's own if that has several and they fit.
class CellGrid {
public:
    CellGrid(const Extent3& extent, float width) : extent_(extent) {
        const auto fitting = static_cast<uint32_t>(std::max(width / px(12), 1.0F));
        columns_ = extent[1] > 1 && extent[0] <= fitting ? extent[0] : std::bit_floor(fitting);
        side_ = std::clamp(std::floor(width / static_cast<float>(columns_)), px(12), px(22));
        count_ = std::min<int64_t>(int64_t{extent[0]} * extent[1] * extent[2], mostCells);
    }

    // Gives the cell that was pressed.
    std::optional<Index3> draw(const char* id, const Index3& chosen,
                               const std::optional<Index3>& debugged) const {
        const ImVec2 origin = ImGui::GetCursorScreenPos();
        const int64_t rows = (count_ + columns_ - 1) / columns_;
        hotspot(id,
                {origin, origin + ImVec2(static_cast<float>(columns_), static_cast<float>(rows)) * side_});
        std::optional<Index3> pressed;
        for (int64_t cell = 0; cell < count_; ++cell) {
            const int64_t row = cell / columns_;
            const ImVec2 corner =
                origin + ImVec2(static_cast<float>(cell % columns_), static_cast<float>(row)) * side_;
            const Box box{corner, corner + ImVec2(side_, side_)};
            if (!ImGui::IsRectVisible(box.min, box.max))
                continue;
            const Index3 index{cell % extent_[0], cell / extent_[0] % extent_[1],
                               cell / extent_[0] / extent_[1]};
            const bool hovered = ImGui::IsItemHovered() && box.contains(ImGui::GetMousePos());
            const ImU32 plain = hovered ? theme().muted : theme().hovered;
            fill({box.min, box.max - ImVec2(px(2), px(2))},
                 index == debugged ? theme().current
                 : index == chosen ? theme().accent
                                   : plain,
                 px(2));
            report(fmt::format("{}.{}", id, cell), box);
            if (hovered)
                tooltip(fmt::format("{}, {}, {}", index[0], index[1], index[2]));
            if (hovered && ImGui::IsItemActive())
                pressed = index;
        }
        return pressed;
    }

private:
    // The fields under the grids reach the rest.
    static constexpr int64_t mostCells = 4096;

    Extent3 extent_;
    int64_t columns_ = 1;
    int64_t count_ = 0;
    float side_ = 0;
};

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

void chooseCell(const char* title, const Extent3& extent, Index3& chosen,
                const std::optional<Index3>& debugged) {
    label(fmt::format("{} {}, {}, {}", title, chosen[0], chosen[1], chosen[2]));
    ImGui::SameLine();
    label(fmt::format("of {} × {} × {}", extent[0], extent[1], extent[2]), theme().muted);
    chosen =
        CellGrid(extent, ImGui::GetContentRegionAvail().x).draw(title, chosen, debugged).value_or(chosen);
}

class ThreadsPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        const SourceView* source = scene.snapshot().source.get();
        return source != nullptr && source->grid ? std::optional(Tab{"Threads"}) : std::nullopt;
    }

    bool scrolls() const override { return false; }

    void draw(Scene& scene) override {
        const ThreadGrid& grid = *scene.snapshot().source->grid;
        std::optional<Target>& aim = scene.workspace.aim;
        ThreadPlace chosen(aim && aim->kind == Target::Kind::Thread ? aim->id : Index3(), grid);
        std::optional<ThreadPlace> debugged;
        if (const auto& inspection = scene.snapshot().inspection;
            inspection && inspection->target.kind == Target::Kind::Thread)
            debugged.emplace(inspection->target.id, grid);

        ImGui::BeginChild("grids", {0, -ImGui::GetFrameHeightWithSpacing()});
        chooseCell("Workgroup", grid.groups, chosen.group,
                   debugged ? std::optional(debugged->group) : std::nullopt);
        const bool sameGroup = debugged && debugged->group == chosen.group;
        chooseCell("Local thread", grid.groupSize, chosen.local,
                   sameGroup ? std::optional(debugged->local) : std::nullopt);
        aim = Target{Target::Kind::Thread, chosen.global(grid)};
        if (ImGui::IsItemActive() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
            startDebugging(scene, *aim);
        ImGui::EndChild();
        drawThreadBar(scene, grid);
    }
};

} // namespace

std::unique_ptr<Panel> makeThreadsPanel() {
    return std::make_unique<ThreadsPanel>();
}

} // namespace reticle::window
