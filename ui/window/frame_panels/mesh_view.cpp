// A draw's mesh before and after its vertex shader, with the table of its vertices.
#include "ui/window/frame_panels/frame_panel.h"
#include "ui/window/frame_panels/mesh_viewport.h"
#include "ui/window/frame_widgets/data_table.h"

#include <utility>

namespace reticle::window {
namespace {

constexpr const char* flawNames[flawCount] = {"", "off screen", "degenerate", "NaN"};
constexpr size_t leadingMeshColumns = 2; // The vertex's place in the draw, and its index.

float aspectOfTarget(const Subject& subject) {
    const std::optional<ImageShape> shape =
        subject.images.empty() ? std::nullopt : subject.images.front().image;
    return shape ? static_cast<float>(shape->width) / static_cast<float>(shape->height) : 1;
}

float meshWordWidth() {
    return sizeOf("-1.23456e-17 ").x;
}

struct MeshField {
    const MeshTable* table;
    const MeshColumn* column;
};

// The clip position is brought forward, to stand beside the first input, which is usually the model's.
std::vector<MeshField> fieldsOf(const DrawMesh& mesh) {
    std::vector<MeshField> fields;
    for (const MeshTable* table : {&mesh.inputs, &mesh.outputs}) {
        for (const MeshColumn& column : table->columns) {
            const bool isClip = column.builtIn == spv::BuiltInPosition && !fields.empty();
            fields.insert(isClip ? fields.begin() + 1 : fields.end(), {table, &column});
        }
    }
    return fields;
}

std::vector<TableColumn> columnsOfMesh(const DrawMesh& mesh, const std::vector<MeshField>& fields) {
    const FontScope font(theme().fonts.code);
    std::vector<TableColumn> columns{{"Vertex", sizeOf("0000000").x + px(26), theme().muted},
                                     {"Index", sizeOf("restart").x + px(16), theme().muted}};
    for (const auto& [table, column] : fields) {
        const bool isInput = table == &mesh.inputs;
        const std::string title = (isInput ? "in " : "out ") + column->name;
        const float width = std::max(meshWordWidth() * static_cast<float>(column->words), sizeOf(title).x);
        columns.push_back({title, width + px(16), isInput ? theme().type : theme().number});
    }
    return columns;
}

void drawMeshCell(const MeshStudy& study, const std::vector<MeshField>& fields, uint32_t vertex,
                  size_t column, Box cell) {
    const DrawMesh& mesh = study.mesh;
    const DrawVertex& drawn = mesh.vertices[vertex];
    if (column == 0) {
        const Box flag = boxAround(cell.cutLeft(px(12)).centre(), {px(7), px(7)});
        if (study.worstAt[vertex] != Flaw::None)
            fill(flag, colourOf(study.worstAt[vertex]), px(4));
        drawText(cell, theme().text, std::to_string(vertex));
    } else if (column == 1) {
        drawText(cell, theme().muted, drawn.isRestart ? "restart" : std::to_string(drawn.index));
    } else if (!drawn.isRestart) {
        const auto& [table, source] = fields[column - leadingMeshColumns];
        for (const uint32_t word : table->at(vertex, *source)) {
            const std::string text = meshWordText(word, source->kind);
            drawText(cell.cutLeft(meshWordWidth()), text == "NaN" ? theme().error : theme().punctuation,
                     text);
        }
    }
}

class MeshView : public FrameView {
public:
    void draw(Scene& scene, const Subject& subject) override {
        if (subject.owner.kind != TreeRow::Kind::Draw) {
            emptyState("No draw selected", "Select a draw in the frame's tree to see its mesh.");
            return;
        }
        if (std::exchange(command_, subject.owner.path) != subject.owner.path) {
            instance_ = 0;
            filter_ = Flaw::None;
            table_.scrollTo(0);
        }
        const auto reply =
            studies_.ask(scene.workspace, "Running the vertex shader", {command_, instance_},
                         [path = command_, instance = instance_, aspect = aspectOfTarget(subject)](
                             Session& session) { return study(session.mesh(path, instance), aspect); });
        // The last instance stays on show until the next arrives, so that its number can be typed.
        const auto shown = !reply && uploaded_ && uploaded_->key.first == command_ ? uploaded_ : reply;
        const MeshStudy* study = answerOrExcuse(studies_, shown);
        if (study == nullptr)
            return;
        if (std::exchange(uploaded_, shown) != shown) {
            fields_ = fieldsOf(study->mesh);
            columns_ = columnsOfMesh(study->mesh, fields_);
            after_.upload(*study, study->after);
            if (study->before)
                before_.upload(*study, *study->before);
        }
        drawBar(*study);
        const auto [shapes, table] = split("mesh", remainingBox(), Axis::Down, shapesShare_);
        const std::optional<uint32_t> inTable = drawTable(scene, *study, table);
        drawShapes(scene, *study, shapes, inTable);
    }

private:
    using Studies = Inquiry<std::pair<std::string, uint32_t>, MeshStudy>;

    Target targetOf(uint32_t vertex) const {
        return {.kind = Target::Kind::Vertex,
                .id = {vertex},
                .command = command_,
                .instance = uploaded_->key.second};
    }

    std::optional<uint32_t> steppedVertex(const Scene& scene) const {
        const std::optional<Target> target = steppedTarget(scene);
        const auto vertex = static_cast<uint32_t>(target ? target->id[0] : 0);
        return target == targetOf(vertex) ? std::optional(vertex) : std::nullopt;
    }

    void drawBar(const MeshStudy& study) {
        const char* kinds[] = {"points", "lines", "triangles"};
        caption(fmt::format("{} {}", study.mesh.primitives.size(), kinds[study.mesh.primitiveVertices - 1]));
        for (size_t i = 1; i < flawCount; ++i) {
            const auto flaw = static_cast<Flaw>(i);
            const std::string text = fmt::format("{} {}", study.primitives[i], flawNames[i]);
            ImGui::SameLine(0, px(6));
            if (chip(std::string("filter.") + flawNames[i], "    " + text, filter_ == flaw, colourOf(flaw))) {
                filter_ = filter_ == flaw ? Flaw::None : flaw;
                table_.scrollTo(0);
            }
            fill(boxAround(lastItemBox().cutLeft(px(24)).centre(), {px(7), px(7)}),
                 study.primitives[i] > 0 ? colourOf(flaw) : theme().faint, px(4));
            report(std::string("count.") + flawNames[i], lastItemBox(), std::to_string(study.primitives[i]));
            tooltip("List only their vertices");
        }
        stepper("Instance", instance_, study.mesh.instances);
        ImGui::SameLine(0, px(14));
        label("Drag to turn, with Shift to move. Click a vertex to debug it.", theme().comment);
    }

    // Gives the vertex under the mouse.
    std::optional<uint32_t> drawTable(Scene& scene, const MeshStudy& study, const Box& box) {
        const std::vector<uint32_t>& listed = study.vertices[static_cast<size_t>(filter_)];
        const bool all = filter_ == Flaw::None;
        const auto vertexOf = [&](uint64_t row) { return all ? static_cast<uint32_t>(row) : listed[row]; };
        const std::optional<uint32_t> stepped = steppedVertex(scene);
        if (std::exchange(followed_, stepped) != stepped && stepped && all)
            table_.scrollTo(*stepped);
        const DataTable::Response response =
            table_.draw(box, {.name = "vertex",
                              .columns = columns_,
                              .rows = all ? study.mesh.vertices.size() : listed.size(),
                              .selected = all ? stepped : std::nullopt,
                              .drawCell = [&](uint64_t row, size_t column, const Box& cell) {
                                  drawMeshCell(study, fields_, vertexOf(row), column, cell);
                              }});
        if (!response.hovered)
            return std::nullopt;
        if (response.clicked)
            startDebugging(scene, targetOf(vertexOf(*response.hovered)));
        return vertexOf(*response.hovered);
    }

    void drawShapes(Scene& scene, const MeshStudy& study, Box box, std::optional<uint32_t> hovered) {
        struct Side {
            MeshViewport& viewport;
            const MeshShape& shape;
            Box box;
            const char* title;
        };
        std::vector<Side> sides;
        if (study.before) {
            sides.push_back({before_, *study.before, box.cutLeft(std::floor(box.width() / 2 - px(3))),
                             "Before the vertex shader"});
            box.cutLeft(px(6));
        }
        sides.push_back({after_, study.after, box, "After it, with the view frustum"});
        for (const Side& side : sides) {
            const MeshViewport::Response response = side.viewport.draw(side.box, side.shape);
            drawText(side.box.inset(px(10), px(4)).cutTop(px(22)), theme().muted, side.title);
            if (!response.hovered)
                continue;
            hovered = response.hovered;
            tooltip(fmt::format("Vertex {}", *hovered), "Click to debug");
            if (response.clicked)
                startDebugging(scene, targetOf(*hovered));
        }
        for (const Side& side : sides) {
            if (const std::optional<uint32_t> stepped = steppedVertex(scene))
                side.viewport.mark(side.shape, *stepped, theme().current);
            if (hovered)
                side.viewport.mark(side.shape, *hovered, theme().changed);
        }
    }

    std::string command_;
    uint32_t instance_ = 0;
    Flaw filter_ = Flaw::None;
    std::optional<uint32_t> followed_;
    float shapesShare_ = 0.6F;

    Studies studies_;
    std::shared_ptr<const Studies::Reply> uploaded_;
    MeshViewport before_{"before", {}};
    MeshViewport after_{"after", {.yaw = 1.05F, .pitch = 0.25F, .distance = 2.4F}};
    std::vector<MeshField> fields_; // Of the uploaded mesh.
    std::vector<TableColumn> columns_;
    DataTable table_;
};

} // namespace

std::unique_ptr<FrameView> makeMeshView() {
    return std::make_unique<MeshView>();
}

} // namespace reticle::window
