// A row for each draw and dispatch, and a column for each counter. A click on a title sorts by it.
#pragma once

#include "ui/window/frame_widgets/data_table.h"
#include "ui/window/profile/profile_panels.h"

namespace reticle::window {

class CounterTable {
public:
    void draw(Scene& scene, const std::shared_ptr<const ProfileReport>& report, Box box);

private:
    struct Row {
        const WorkProfile* work = nullptr;
        std::string title;
        size_t order = 0;
        std::map<size_t, Counter> cells; // By column.
    };

    void arrange();
    void sort();

    std::shared_ptr<const ProfileReport> report_;
    std::vector<TableColumn> columns_;
    std::vector<Row> rows_;
    size_t sortedBy_ = 0; // The first column gives the report's order.
    bool reversed_ = false;
    DataTable table_;
};

} // namespace reticle::window
