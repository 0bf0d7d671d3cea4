// The shader's uniforms, constants, textures and buffers, edited as --set, --texture and --buffer spell them.
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

const char* adviceFor(const Input& input) {
    switch (input.kind) {
    case Input::Kind::Texture: return "The path of an image, then Enter";
    case Input::Kind::Buffer: return "The path of a file, or a size in bytes, then Enter";
    default: return "Numbers separated by commas, then Enter";
    }
}

class InputsPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& /*scene*/) const override { return Tab{"Inputs"}; }

    void draw(Scene& scene) override {
        const SourceView* source = scene.snapshot().source.get();
        if (source == nullptr || source->inputs.empty()) {
            emptyState("No inputs",
                       "Declare a uniform, a texture or a buffer in the source, and set it here.");
            return;
        }
        for (const bool automatic : {false, true}) {
            for (const Input& input : source->inputs) {
                if (input.automatic == automatic)
                    drawInput(scene, input);
            }
        }
    }

private:
    void drawInput(Scene& scene, const Input& input) {
        const FontScope font(theme().fonts.code);
        ImGui::Dummy({std::round(ImGui::GetContentRegionAvail().x * 0.45F), ImGui::GetFrameHeight()});
        Box box = lastItemBox();
        box.min.x = drawText(box, input.automatic ? theme().muted : theme().text, input.name) + px(10);
        drawText(box, theme().faint, input.type);
        ImGui::SameLine();

        // A field keeps what is being typed, and otherwise shows what the shader really gets.
        std::string text = input.name == editing_ ? typed_ : input.value;
        if (textField(("input." + input.name).c_str(), "not set", text, -1))
            scene.workspace.setInput(input.name, text);
        if (ImGui::IsItemActive()) {
            editing_ = input.name;
            typed_ = text;
        } else if (input.name == editing_) {
            editing_.clear();
        } else {
            tooltip(input.automatic ? "Fed automatically, unless you set it" : adviceFor(input));
        }
    }

    std::string editing_;
    std::string typed_;
};

} // namespace

std::unique_ptr<Panel> makeInputsPanel() {
    return std::make_unique<InputsPanel>();
}

} // namespace reticle::window
