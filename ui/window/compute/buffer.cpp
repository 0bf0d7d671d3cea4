// A compute shader's result, or its buffers and shared memory at the current stop: as a table, an image or a
// plot.
#include "ui/window/compute/words.h"
#include "ui/window/frame_widgets/chips.h"
#include "ui/window/frame_widgets/data_table.h"
#include "ui/window/insight/insights.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/platform/imgui_version.h"
#include "ui/window/platform/texture.h"

#include <bit>
#include <utility>

namespace reticle::window {
namespace {

struct WordsKey {
    std::shared_ptr<const Preview> result; // If it is null, the rest says which array at which stop.
    Target target;
    uint64_t step = 0;
    std::string name; // If empty, whichever was written last.
    uint32_t columns = 0;

    bool operator==(const WordsKey&) const = default;
};

const Inspection* debuggedThread(const Scene& scene) {
    const Inspection* now = scene.snapshot().inspection.get();
    return now != nullptr && now->target.kind == Target::Kind::Thread ? now : nullptr;
}

// The one that was written since that step, or else the one that was on show.
LiveMemory writtenArray(Session& session, const std::string& shown, uint64_t since) {
    const auto hasWrites = [](const LiveMemory& memory) {
        return std::ranges::count(memory.written, true) > 0;
    };
    LiveMemory memory = session.memory(shown, since);
    if (memory.name.empty() && !memory.names.empty())
        memory = session.memory({}, since);
    for (size_t i = 0; i < memory.names.size() && !hasWrites(memory); ++i)
        if (memory.names[i] != memory.name)
            if (LiveMemory other = session.memory(memory.names[i], since); hasWrites(other))
                return other;
    return memory;
}

void drawWordCell(const WordsView& view, size_t word, Box cell) {
    const std::string text = view.wordText(word);
    const bool isWritten = view.memory.written[word];
    report(fmt::format("word.{}", word), cell, text);
    if (isWritten) {
        fill(cell.inset(-px(4), px(1)), faded(theme().changed, 0.16F), px(4));
        report(fmt::format("written.{}", word), cell);
    }
    if (ImGui::IsWindowHovered() && cell.contains(ImGui::GetMousePos())) {
        ImGui::BeginTooltip();
        label(view.elementText(word / view.memory.element.size()));
        label(fmt::format("0x{:08X}", view.memory.words[word]), theme().muted);
        ImGui::EndTooltip();
    }
    cell.min.x = std::max(cell.min.x, cell.max.x - sizeOf(text).x - 1);
    drawText(cell,
             isWritten                         ? theme().changed
             : view.memory.uninitialized[word] ? theme().faint
                                               : theme().text,
             text);
}

class BufferPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        const Preview* preview = scene.snapshot().preview.get();
        if (preview != nullptr && !preview->rendering.picture)
            return Tab{"Result", preview->rendering.resource, theme().faint};
        return debuggedThread(scene) != nullptr ? std::optional(Tab{"Memory"}) : std::nullopt;
    }

    bool scrolls() const override { return false; }

    void draw(Scene& scene) override {
        const std::shared_ptr<const Preview>& preview = scene.snapshot().preview;
        const bool hasResult = preview && !preview->rendering.picture;
        const Inspection* now = debuggedThread(scene);
        const bool isLive = now != nullptr && (!hasResult || !showsResult_);
        const WordsErrand::Reply* reply = isLive ? askLive(scene, *now) : askResult(scene);
        const WordsView* view = reply != nullptr && reply->answer ? &*reply->answer : nullptr;
        if (view != nullptr && !reply->key.result)
            names_ = view->memory.names;
        drawBar(now != nullptr, hasResult, isLive && view != nullptr ? view->memory.name : "");

        const std::optional<ThreadGrid>& grid = scene.snapshot().source->grid;
        const bool hasThreadBar = hasResult && grid;
        ImGui::BeginChild("words", {0, hasThreadBar ? -ImGui::GetFrameHeightWithSpacing() : 0}, {},
                          ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        if (view != nullptr && view->elements() > 0)
            drawWords(*view, std::exchange(drawn_, errand_.shown()) != errand_.shown() && isLive);
        else if (reply != nullptr && view == nullptr)
            emptyState("Nothing to show", reply->error);
        else if (reply != nullptr)
            emptyState(isLive ? "No arrays" : "No result",
                       "Write to an array in a buffer, and it appears here.");
        drawOutdatedBadge(scene, windowBox());
        ImGui::EndChild();
        if (hasThreadBar)
            drawThreadBar(scene, *grid);
    }

private:
    using WordsErrand = Errand<WordsKey, WordsView>;
    enum class Form { Table, Image, Plot };

    const WordsErrand::Reply* askResult(Scene& scene) {
        if (result_ != scene.snapshot().preview)
            resultBefore_ = std::exchange(result_, scene.snapshot().preview);
        const auto find = [result = result_, before = resultBefore_, columns = columns_](Observer&) {
            return WordsView(wordsOfResult(result->rendering, before ? &before->rendering : nullptr),
                             columns);
        };
        return errand_.ask(scene.workspace, "Reading the result", {.result = result_, .columns = columns_},
                           find, false);
    }

    const WordsErrand::Reply* askLive(Scene& scene, const Inspection& now) {
        // After a move forward, all that it passed over; after any other, the last statement.
        const uint64_t step = now.stop.step;
        if (place_ != std::pair(now.target, step))
            since_ = place_.first == now.target && place_.second < step ? place_.second
                                                                        : std::max<uint64_t>(step, 1) - 1;
        place_ = {now.target, step};
        const std::string shown = drawn_ && drawn_->answer ? drawn_->answer->memory.name : "";
        const auto find = [name = chosen_, shown, since = since_, columns = columns_](Observer& observer) {
            Session& session = observer.session();
            LiveMemory memory = name.empty() ? LiveMemory() : session.memory(name, since);
            return WordsView(memory.name.empty() ? writtenArray(session, shown, since) : std::move(memory),
                             columns);
        };
        return errand_.ask(scene.workspace, "Reading memory", {nullptr, now.target, step, chosen_, columns_},
                           find);
    }

    void drawBar(bool isDebugging, bool hasResult, const std::string& liveName) {
        for (const auto& [form, name] :
             {std::pair{Form::Table, "Table"}, {Form::Image, "Image"}, {Form::Plot, "Plot"}}) {
            form_ = chip(std::string("chip.") + name, name, form_ == form) ? form : form_;
            ImGui::SameLine(0, px(4));
        }
        if (form_ == Form::Image) {
            ImGui::SetNextItemWidth(px(52));
            uint32_t columns = drawn_ && drawn_->answer ? drawn_->answer->columns : 0;
            if (ImGui::InputScalar("##columns", ImGuiDataType_U32, &columns))
                columns_ = columns;
            tooltip("How many elements make a row. With 0 the image is about square");
            ImGui::SameLine(0, px(4));
        }
        ImGui::Dummy({0, ImGui::GetFrameHeight()});
        if (!isDebugging)
            return;
        ImGui::SameLine();
        const float width = std::clamp(ImGui::GetContentRegionAvail().x, 1.0F, px(210));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                             std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
        ImGui::SetNextItemWidth(width);
        const std::string title = liveName.empty() ? "Final result" : liveName + " at this stop";
        const Box box{ImGui::GetCursorScreenPos(),
                      ImGui::GetCursorScreenPos() + ImVec2(width, ImGui::GetFrameHeight())};
        report("memory", box, title);
        if (!ImGui::BeginCombo("##memory", shortened(title, width - px(40)).c_str()))
            return;
        const auto offer = [&](const std::string& text, const std::string& name, bool isResult) {
            if (ImGui::Selectable(text.c_str(), showsResult_ == isResult && chosen_ == name)) {
                showsResult_ = isResult;
                chosen_ = name;
            }
            report("choice." + text, lastItemBox());
        };
        offer("Whichever is written", "", false);
        for (const std::string& name : names_)
            offer(name, name, false);
        if (hasResult)
            offer("Final result", "", true);
        ImGui::EndCombo();
    }

    void drawWords(const WordsView& view, bool revealsWrites) {
        Box box = remainingBox();
        if (view.memory.total > view.memory.words.size())
            drawText(box.cutBottom(px(20)), theme().warning,
                     fmt::format("Only the first {} elements", view.elements()));
        if (form_ == Form::Table) {
            drawTable(box, view, revealsWrites);
        } else if (form_ == Form::Image) {
            drawImage(box, view);
        } else if (const std::optional<size_t> point = drawPlot("memory.plot", box, view.plot)) {
            const size_t element = *point * view.elementsInPoint;
            tooltip(view.elementText(element));
            if (ImGui::IsItemClicked())
                openInTable(element);
        }
    }

    void openInTable(size_t element) {
        form_ = Form::Table;
        wanted_ = element;
    }

    void drawTable(const Box& box, const WordsView& view, bool revealsWrites) {
        const FontScope font(theme().fonts.code);
        const size_t stride = view.memory.element.size();
        const size_t words = view.memory.words.size();
        const bool hasFloats = std::ranges::count(view.memory.element, LiveMemory::Word::Float) > 0;
        const NumberRange& range = view.plot.range;
        const bool isNarrow = !hasFloats && stride == 1 && range.least > -1000 && range.most < 10000;
        const float cell = sizeOf(isNarrow ? "0000" : hasFloats ? "-0.12345678" : "0000000000").x + px(14);
        std::vector<TableColumn> columns{{"", sizeOf(std::to_string(words)).x + px(16)}};
        const float room = box.width() - columns[0].width - px(12);
        // An element of several words has a row of its own.
        const size_t across =
            stride > 1 ? stride : std::bit_floor(static_cast<size_t>(std::max(room / cell, 1.0F)));
        const float width = std::max(std::floor(room / static_cast<float>(across)), cell);
        for (size_t i = 0; i < across; ++i) {
            const std::string title = stride > 1 ? fmt::format("word {}", i) : fmt::format("+{}", i);
            const auto padding =
                static_cast<size_t>(std::max((width - px(13) - sizeOf(title).x) / sizeOf(" ").x, 0.0F));
            columns.push_back({std::string(padding, ' ') + title, width, theme().faint});
        }
        if (revealsWrites && !view.written.empty() && !wanted_) {
            const uint64_t top = table_.firstRow() * across / stride;
            const auto visible =
                static_cast<uint64_t>(std::max(box.height() / px(22) - 2, 1.0F)) * across / stride;
            const auto next = std::ranges::lower_bound(view.written, top);
            if (next == view.written.end() || *next >= top + visible)
                wanted_ = view.written.front();
        }
        if (const std::optional<size_t> element = std::exchange(wanted_, std::nullopt))
            table_.scrollTo(std::max<uint64_t>(*element * stride / across, 1) - 1);
        const auto drawCell = [&](uint64_t row, size_t column, const Box& place) {
            if (column == 0)
                drawText(place, theme().faint, std::to_string(row * across / stride));
            else if (const size_t word = row * across + column - 1; word < words)
                drawWordCell(view, word, place);
        };
        table_.draw(box, {.name = "words",
                          .columns = columns,
                          .rows = (words + across - 1) / across,
                          .drawCell = drawCell});
    }

    void drawImage(Box room, const WordsView& view) {
        if (std::exchange(uploaded_, errand_.shown()) != errand_.shown())
            texture_.upload(view.columns, view.rows, std::as_bytes(std::span(view.paints)));
        Box caption = room.cutBottom(ImGui::GetFontSize() + px(4));
        const std::string range = view.plot.range.text();
        caption.min.x = caption.centre().x - sizeOf(range).x / 2;
        drawText(caption, theme().muted, range);
        const ImVec2 size(static_cast<float>(view.columns), static_cast<float>(view.rows));
        float zoom =
            std::max(std::min((room.width() - px(4)) / size.x, (room.height() - px(4)) / size.y), 1e-3F);
        zoom = zoom > 4 ? std::floor(zoom) : zoom;
        const Box box = boxAround(room.centre(), snapped(size * zoom));
        ImDrawList& list = *ImGui::GetWindowDrawList();
        fill(box, faded(theme().text, 0.05F));
        list.AddImage(texture_.idAtZoom(zoom), box.min, box.max);
        // Where everything was written, outlines would only hide it.
        for (size_t i = 0; view.written.size() < view.elements() && i < view.written.size(); ++i) {
            const size_t row = view.written[i] / view.columns;
            const ImVec2 corner =
                box.min +
                ImVec2(static_cast<float>(view.written[i] % view.columns), static_cast<float>(row)) * zoom;
            strokeRectangle(list, corner, corner + ImVec2(1, 1) * std::max(zoom, px(3)), theme().changed, 0,
                            px(zoom > 8 ? 2 : 1));
        }
        const bool clicked = hotspot("image", box);
        report("memory.image", box, range);
        const ImVec2 place = (ImGui::GetMousePos() - box.min) * (1 / zoom);
        if (!ImGui::IsItemHovered() || !box.contains(ImGui::GetMousePos()))
            return;
        if (const size_t element = static_cast<size_t>(place.y) * view.columns + static_cast<size_t>(place.x);
            element < view.elements()) {
            tooltip(view.elementText(element));
            if (clicked)
                openInTable(element);
        }
    }

    Form form_ = Form::Table;
    bool showsResult_ = false;
    std::string chosen_;
    std::vector<std::string> names_;
    uint32_t columns_ = 0;

    std::shared_ptr<const Preview> result_;
    std::shared_ptr<const Preview> resultBefore_;
    std::pair<Target, uint64_t> place_;
    uint64_t since_ = 0;
    WordsErrand errand_;

    std::shared_ptr<const WordsErrand::Reply> drawn_;
    std::shared_ptr<const WordsErrand::Reply> uploaded_;
    std::optional<size_t> wanted_; // The element to scroll to.
    DataTable table_;
    ScreenTexture texture_;
};

} // namespace

std::unique_ptr<Panel> makeBufferPanel() {
    return std::make_unique<BufferPanel>();
}

} // namespace reticle::window
