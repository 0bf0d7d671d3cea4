// One buffer as a table, of which only the rows around those in view are read.
#include "ui/window/frame_panels/frame_panel.h"
#include "ui/window/frame_widgets/data_table.h"
#include "ui/window/model/value_text.h"

#include <charconv>
#include <utility>

namespace reticle::window {
namespace {

constexpr uint64_t bufferPage = 128;

struct BufferPageKey {
    std::string path;
    std::string as;
    uint64_t first = 0;

    bool operator==(const BufferPageKey&) const = default;
};

struct BufferPage {
    BufferRows buffer;
    bool byMember = false; // The rows are alike, and have a column for each member.
};

BufferPage readPage(Session& session, const BufferPageKey& key) {
    BufferPage page{session.readBuffer({key.path, key.as, key.first, 4 * bufferPage})};
    const std::vector<Value>& rows = page.buffer.rows;
    page.byMember = !rows.empty() && std::ranges::all_of(rows, [&](const Value& row) {
        return row.shape == Value::Shape::Struct && row.type == rows.front().type &&
               row.parts.size() == rows.front().parts.size();
    });
    return page;
}

// The value in a column after the first, or null where that column holds the type.
const Value* valueInColumn(const BufferPage& page, const Value& row, size_t column) {
    if (page.byMember)
        return &row.parts[column - 1];
    return column == 2 ? &row : nullptr;
}

std::vector<TableColumn> columnsOfPage(const BufferPage& page) {
    const FontScope font(theme().fonts.code);
    std::vector<TableColumn> columns{{"Name"}};
    if (page.byMember) {
        for (const Value& member : page.buffer.rows.front().parts)
            columns.push_back({member.name});
    } else {
        columns.insert(columns.end(), {{"Type"}, {"Value"}});
    }
    for (size_t i = 0; i < columns.size(); ++i) {
        float width = sizeOf(columns[i].title).x;
        for (const Value& row : page.buffer.rows) {
            const Value* value = i > 0 ? valueInColumn(page, row, i) : nullptr;
            width = std::max(width, sizeOf(value != nullptr ? briefText(*value)
                                           : i > 0          ? row.type
                                                            : row.name)
                                        .x);
        }
        columns[i].width = width + px(36);
        columns[i].colour = theme().muted;
    }
    return columns;
}

void drawBufferCell(const BufferPage& page, uint64_t index, size_t column, const Box& cell) {
    const Value& row = page.buffer.rows[index];
    const Value* value = column > 0 ? valueInColumn(page, row, column) : nullptr;
    if (value == nullptr) {
        drawText(cell, column == 0 ? theme().muted : theme().faint, column == 0 ? row.name : row.type);
        return;
    }
    drawText(cell, theme().text, briefText(*value));
    report(fmt::format("cell.{}{}", row.name, page.byMember ? "." + value->name : ""), cell,
           briefText(*value));
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(cell.min, cell.max))
        valueTooltip(*value);
}

class BufferView : public FrameView {
public:
    void draw(Scene& scene, const Subject& subject) override {
        const TreeRow* buffer = chosenAmong(subject.buffers, subject);
        if (buffer == nullptr) {
            emptyState("No buffer here", "Select a draw, a dispatch or a buffer in the frame's tree.");
            return;
        }
        if (std::exchange(shownTitle_, titleOf(*buffer)) != titleOf(*buffer)) {
            as_ = typedAs_ = "";
            table_.scrollTo(0);
        }
        drawResourceChoice(scene, subject.buffers, *buffer);
        drawFields();

        const uint64_t page = table_.firstRow() / bufferPage;
        const BufferPageKey key{buffer->path, as_, (std::max<uint64_t>(page, 1) - 1) * bufferPage};
        pages_.ask(scene.workspace, "Reading", key,
                   [key](Session& session) { return readPage(session, key); });
        // While the next page is read, the last one still has most of the rows in view.
        auto reply = pages_.latest();
        if (reply && (reply->key.path != key.path || reply->key.as != key.as))
            reply = nullptr;
        if (reply && reply->answer) {
            ImGui::SameLine(0, px(14));
            label(fmt::format("{} rows  ·  {}", reply->answer->buffer.total, buffer->summary), theme().muted);
        }
        if (answerOrExcuse(pages_, reply) != nullptr)
            drawTable(reply);
    }

private:
    using Pages = Inquiry<BufferPageKey, BufferPage>;

    void drawFields() {
        ImGui::SameLine(0, px(14));
        caption("Show as");
        if (textField("as", "Its own type", typedAs_, px(170))) {
            as_ = typedAs_;
            table_.scrollTo(0);
        }
        tooltip("A GLSL type, or several with commas, such as vec3, uint", "Enter");
        ImGui::SameLine(0, px(14));
        caption("Go to");
        uint64_t row = 0;
        if (textField("row", "Row", typedRow_, px(90)) &&
            std::from_chars(typedRow_.data(), typedRow_.data() + typedRow_.size(), row).ec == std::errc())
            table_.scrollTo(std::min(row, rowCount_));
    }

    void drawTable(const std::shared_ptr<const Pages::Reply>& reply) {
        const BufferPage& page = *reply->answer;
        if (std::exchange(measured_, reply) != reply)
            columns_ = columnsOfPage(page);
        rowCount_ = page.buffer.total;
        const auto drawCell = [&, first = reply->key.first](uint64_t row, size_t column, const Box& cell) {
            if (row >= first && row - first < page.buffer.rows.size())
                drawBufferCell(page, row - first, column, cell);
        };
        table_.draw(remainingBox(),
                    {.name = "row", .columns = columns_, .rows = rowCount_, .drawCell = drawCell});
    }

    std::string shownTitle_;
    std::string typedAs_;
    std::string as_;
    std::string typedRow_;
    uint64_t rowCount_ = 0;
    Pages pages_;
    std::shared_ptr<const Pages::Reply> measured_;
    std::vector<TableColumn> columns_;
    DataTable table_;
};

} // namespace

std::unique_ptr<FrameView> makeBufferView() {
    return std::make_unique<BufferView>();
}

} // namespace reticle::window
