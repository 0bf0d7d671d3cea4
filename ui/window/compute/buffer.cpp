// A compute shader's result, or its buffers and shared memory at the current stop: as a table, an image or a
// plot.
#include "ui/window/compute/words_image.h"
#include "ui/window/compute/words_table.h"
#include "ui/window/frame_widgets/chips.h"
#include "ui/window/insight/insights.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/platform/imgui_version.h"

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
            // As a label, a name would end at a "##".
            if (ImGui::Selectable(("##" + text).c_str(), showsResult_ == isResult && chosen_ == name)) {
                showsResult_ = isResult;
                chosen_ = name;
            }
            report("choice." + text, lastItemBox());
            ImGui::SameLine(0, 0);
            ImGui::TextUnformatted(text.c_str());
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
            table_.draw(box, view, revealsWrites);
        } else if (form_ == Form::Image) {
            if (std::exchange(uploaded_, errand_.shown()) != errand_.shown())
                image_.upload(view);
            if (const std::optional<size_t> element = image_.draw(box, view))
                openInTable(*element);
        } else if (const std::optional<size_t> point = drawPlot("memory.plot", box, view.plot)) {
            const size_t element = *point * view.elementsInPoint;
            tooltip(view.elementText(element));
            if (ImGui::IsItemClicked())
                openInTable(element);
        }
    }

    void openInTable(size_t element) {
        form_ = Form::Table;
        table_.scrollTo(element);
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
    WordsTable table_;
    WordsImage image_;
};

} // namespace

std::unique_ptr<Panel> makeBufferPanel() {
    return std::make_unique<BufferPanel>();
}

} // namespace reticle::window
