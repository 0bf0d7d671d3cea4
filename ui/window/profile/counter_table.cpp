#include "ui/window/profile/counter_table.h"

#include "ui/window/frame_widgets/chips.h"

namespace reticle::window {
namespace {

ImU32 colourOfBasis(Counter::Basis basis) {
    return std::array{theme().current, theme().type, theme().changed}[static_cast<size_t>(basis)];
}

std::string columnTitleOf(const Counter& counter) {
    const char* const suffix = counter.unit == "ms" ? " ms" : counter.unit == "percent" ? " %" : "";
    return counter.name + suffix;
}

void drawBasisLegend(Box box) {
    for (size_t basis = 0; basis < Counter::basisNames.size(); ++basis)
        box.min.x =
            drawText(box, colourOfBasis(static_cast<Counter::Basis>(basis)), Counter::basisNames[basis]) +
            px(12);
    drawText(box, theme().faint, "Click a title to sort.");
}

} // namespace

void CounterTable::arrange() {
    const FontScope font(theme().fonts.code);
    columns_ = {{"command", px(150), theme().muted}};
    rows_.clear();
    const auto columnOf = [&](const Counter& counter) -> size_t {
        const TableColumn wanted{columnTitleOf(counter), 0, colourOfBasis(counter.basis)};
        for (size_t column = 1; column < columns_.size(); ++column)
            if (columns_[column].title == wanted.title && columns_[column].colour == wanted.colour)
                return column;
        columns_.push_back({wanted.title, std::max(sizeOf(wanted.title).x, px(70)) + px(18), wanted.colour});
        return columns_.size() - 1;
    };
    for (const PassProfile& pass : report_->passes)
        for (const WorkProfile& command : pass.commands) {
            const std::string title =
                pass.commands.size() == 1 ? titleOf(command) : titleOf(pass) + "/" + titleOf(command);
            Row& row = rows_.emplace_back(Row{&command, title, rows_.size()});
            for (const Counter& counter : figuresOf(command))
                row.cells[columnOf(counter)] = counter;
        }
    sortedBy_ = sortedBy_ < columns_.size() ? sortedBy_ : 0;
    sort();
}

void CounterTable::sort() {
    std::ranges::stable_sort(rows_, {}, [this](const Row& row) {
        const auto cell = row.cells.find(sortedBy_);
        const double key = sortedBy_ == 0            ? static_cast<double>(row.order)
                           : cell != row.cells.end() ? -cell->second.value
                                                     : 1;
        return reversed_ ? -key : key;
    });
}

void CounterTable::draw(Scene& scene, const std::shared_ptr<const ProfileReport>& report, Box box) {
    if (std::exchange(report_, report) != report)
        arrange();
    drawBasisLegend(box.cutBottom(px(20)));
    const auto drawCell = [this](uint64_t index, size_t column, const Box& cell) {
        const Row& row = rows_[index];
        if (column == 0) {
            drawText(cell, theme().text, row.title);
            window::report(fmt::format("counters.{}.name", index), cell, row.title);
        } else if (const auto found = row.cells.find(column); found != row.cells.end()) {
            const std::string text = counterText(found->second);
            drawText({{cell.max.x - sizeOf(text).x - 1, cell.min.y}, cell.max},
                     column == sortedBy_ ? theme().text : theme().punctuation, text);
        }
    };
    const DataTable::Response response = table_.draw(box, {.name = "counters",
                                                           .columns = columns_,
                                                           .rows = rows_.size(),
                                                           .drawCell = drawCell,
                                                           .sortedBy = sortedBy_});
    if (response.clickedTitle) {
        reversed_ = sortedBy_ == *response.clickedTitle && !reversed_;
        sortedBy_ = *response.clickedTitle;
        sort();
    } else if (response.clicked) {
        scene.workspace.selection.path = absolutePath(rows_[*response.hovered].work->path);
    }
}

} // namespace reticle::window
