// All the state of the selected command and its pipeline, as a card for each part.
#include "ui/window/frame_panels/frame_panel.h"
#include "ui/window/model/value_text.h"

namespace reticle::window {
namespace {

struct StateLine {
    int depth = 0;
    std::string name;
    std::string text;
};

struct StateCard {
    std::string title;
    std::vector<StateLine> lines;
};

bool spreadsOverLines(const Value& value) {
    return !value.parts.empty() &&
           (value.shape == Value::Shape::Struct || std::ranges::any_of(value.parts, spreadsOverLines));
}

void addStateLines(const Value& value, int depth, std::vector<StateLine>& lines) {
    const bool spreads = spreadsOverLines(value);
    lines.push_back({depth, value.name, spreads ? "" : briefText(value)});
    for (size_t i = 0; spreads && i < value.parts.size(); ++i)
        addStateLines(value.parts[i], depth + 1, lines);
}

// The simple members share a card, and each of the others has its own.
void addStateCards(const std::string& title, const Value& state, std::vector<StateCard>& cards) {
    const size_t shared = cards.size();
    cards.push_back({title});
    for (const Value& member : state.parts) {
        if (!spreadsOverLines(member)) {
            addStateLines(member, 0, cards[shared].lines);
            continue;
        }
        cards.push_back({member.name});
        for (const Value& part : member.parts)
            addStateLines(part, 0, cards.back().lines);
    }
}

std::vector<StateCard> stateCardsOf(Session& session, const TreeRow& selected, const TreeRow& owner) {
    const bool isCommand = owner.kind != TreeRow::Kind::Folder;
    const TreeRow& node = isCommand ? owner : selected;
    std::vector<StateCard> cards;
    addStateCards(node.path == "/" ? "frame" : node.name, session.info(node.path), cards);
    for (const TreeRow& child : session.list(node.path).children) {
        if (isCommand && child.kind == TreeRow::Kind::Pipeline)
            addStateCards(child.name, session.info(absolutePath(child.path)), cards);
    }
    std::erase_if(cards, [](const StateCard& card) { return card.lines.empty(); });
    return cards;
}

void drawStateCard(const StateCard& card, Box box) {
    fill(box, faded(theme().text, 0.035F), px(6));
    box = box.inset(px(10), px(4));
    {
        const FontScope font(theme().fonts.strong);
        drawText(box.cutTop(px(24)), theme().text, card.title);
    }
    for (const StateLine& line : card.lines) {
        Box row = box.cutTop(px(20));
        if (!ImGui::IsRectVisible(row.min, row.max))
            continue;
        report(fmt::format("state.{}.{}", card.title, line.name), row, line.text);
        // The column gives way to a long name or a long value.
        const float indent = px(12) * static_cast<float>(line.depth);
        const float column = std::min(row.width() * 0.46F, row.width() - sizeOf(line.text).x - 1);
        Box name = row.cutLeft(std::max(column, indent + sizeOf(line.name).x + px(10)));
        name.cutLeft(indent);
        drawText(name, theme().muted, line.name);
        drawText(row, line.text == "false" ? theme().comment : theme().text, line.text);
        if (sizeOf(line.text).x > row.width() || sizeOf(line.name).x > name.width()) {
            hotspot("line", {name.min, row.max});
            tooltip(line.name + ": " + line.text);
        }
    }
}

// Each card goes under the column that is shortest so far.
void drawStateCards(const std::vector<StateCard>& cards) {
    const Box room = remainingBox();
    const float gap = px(8);
    std::vector<float> heights(std::max<size_t>(static_cast<size_t>(room.width() / px(310)), 1));
    const float pitch = (room.width() + gap) / static_cast<float>(heights.size());
    for (const StateCard& card : cards) {
        const auto column = std::ranges::min_element(heights);
        const ImVec2 corner =
            room.min + ImVec2(pitch * static_cast<float>(column - heights.begin()), *column);
        const ImVec2 size(pitch - gap, px(34) + px(20) * static_cast<float>(card.lines.size()));
        drawStateCard(card, {snapped(corner), snapped(corner + size)});
        *column += size.y + gap;
    }
    ImGui::SetCursorScreenPos(room.min);
    ImGui::Dummy({1, std::ranges::max(heights)});
}

class PipelineView : public FrameView {
public:
    void draw(Scene& scene, const Subject& subject) override {
        if (subject.grid) {
            thread_.command = subject.owner.path;
            drawThreadBar(scene, *subject.grid, thread_);
        }
        const auto reply = cards_.ask(scene.workspace, "Reading the state", subject.selected.path,
                                      [selected = subject.selected, owner = subject.owner](Session& session) {
                                          return stateCardsOf(session, selected, owner);
                                      });
        const std::vector<StateCard>* cards = answerOrExcuse(cards_, reply);
        if (cards == nullptr)
            return;
        ImGui::BeginChild("cards");
        drawStateCards(*cards);
        ImGui::EndChild();
    }

private:
    Inquiry<std::string, std::vector<StateCard>> cards_;
    Target thread_{Target::Kind::Thread};
};

} // namespace

std::unique_ptr<FrameView> makePipelineView() {
    return std::make_unique<PipelineView>();
}

} // namespace reticle::window
