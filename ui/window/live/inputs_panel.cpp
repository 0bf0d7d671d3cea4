// The shader's uniforms, constants, textures and buffers, each with a control that suits it.
#include "base/files.h"
#include "base/image_file/image_file.h"
#include "ui/window/live/miniatures.h"
#include "ui/window/live/value_controls.h"
#include "ui/window/model/playback.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

#include <sstream>

namespace reticle::window {
namespace {

Picture pictureInFile(const std::string& path, Progress& /*progress*/) {
    Image image = readImage(path);
    const FormatInfo& format = formatInfo(image.shape.format);
    if (format.isCompressed())
        fail("unsupported", "it is compressed");
    image.bytes.resize(size_t{format.blockBytes} * image.shape.width * image.shape.height);
    return {image.shape.width, image.shape.height, image.shape.format, Blob(std::move(image.bytes))};
}

void forgetInput(Workspace& workspace, const std::string& name) {
    workspace.changeOptions("Resetting " + name, [name](SourceOptions& options) {
        for (auto* list : {&options.values, &options.textures, &options.buffers})
            std::erase_if(*list, [&](const NamedText& given) { return given.name == name; });
    });
}

// Leaves the cursor after it, and gives the width that a control can have there.
float drawInputName(const std::string& name, const std::string& type, ImU32 colour) {
    ImGui::Dummy({std::round(ImGui::GetContentRegionAvail().x * 0.36F), ImGui::GetFrameHeight()});
    tooltip(name, type);
    Box box = lastItemBox();
    box.min.x = drawText(box, colour, name) + px(8);
    if (sizeOf(type).x <= box.width())
        drawText(box, theme().faint, type);
    ImGui::SameLine(0, px(4));
    return std::max(ImGui::GetContentRegionAvail().x - px(30), px(20));
}

class InputsPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& /*scene*/) const override { return Tab{"Inputs"}; }

    void draw(Scene& scene) override {
        const SourceView* source = scene.snapshot().source.get();
        if (source == nullptr || source->inputs.empty()) {
            if (source != nullptr)
                drawSize(scene);
            emptyState("No inputs",
                       extensionOf(scene.workspace.path()) == ".rtrace"
                           ? "A trace holds its own. Select a command, and see them under Pipeline, Buffer "
                             "and Texture."
                           : "Declare a uniform, a texture or a buffer in the source, and set it here.");
            return;
        }
        // The Session's value lags behind a drag.
        if (!ImGui::IsAnyItemActive() && (scene.workspace.settled() || scene.workspace.playing()))
            sent_ = {};
        for (const Input& input : source->inputs) {
            if (!input.automatic && input.name != "iKeyboard")
                drawInput(scene, input);
        }
        drawSize(scene);
        if (std::ranges::any_of(source->inputs, &Input::automatic)) {
            ImGui::Dummy({0, px(2)});
            label("Fed automatically, unless you set them", theme().muted);
        }
        for (const Input& input : source->inputs) {
            if (input.automatic)
                drawInput(scene, input);
        }
    }

private:
    void drawInput(Scene& scene, const Input& input) {
        ImGui::PushID(input.name.c_str());
        const bool isGiven = std::ranges::count(scene.snapshot().source->givenInputs, input.name) > 0;
        const float top = ImGui::GetCursorScreenPos().y;
        float width = drawInputName(input.name, input.type, isGiven ? theme().changed : theme().text);
        std::optional<std::string> value;
        if (input.kind == Input::Kind::Texture || input.kind == Input::Kind::Buffer) {
            width -= drawSlot(scene, input);
            value = controls_.drawField(input, input.value, width);
            if (const float y = ImGui::GetMousePos().y;
                windowBox().contains(ImGui::GetMousePos()) && y >= top && y < lastItemBox().max.y)
                scene.requests.inputUnderMouse = input.name;
        } else {
            value = controls_.draw(input, sent_.name == input.name ? sent_.text : input.value, width);
        }
        if (value && value->empty()) {
            forgetInput(scene.workspace, input.name);
        } else if (value) {
            scene.workspace.setInput(input.name, *value);
            sent_ = {input.name, *value};
        }
        if (isGiven) {
            alignRight(px(30) + ImGui::GetStyle().ItemSpacing.x);
            if (iconButton(("Reset " + input.name).c_str(), Icon::Reset, true, theme().muted))
                forgetInput(scene.workspace, input.name);
            tooltip("Back to the source's own value");
        }
        ImGui::PopID();
    }

    // The button that chooses a file, with the image on it. Gives the width that it took.
    float drawSlot(Scene& scene, const Input& input) {
        if (ImGui::InvisibleButton("slot", {px(40), ImGui::GetFrameHeight()}))
            scene.requests.fileForInput = input.name;
        const Box box = lastItemBox();
        tooltip("Choose a file");
        fill(box, ImGui::IsItemHovered() ? theme().faint : theme().hovered, px(5));
        const bool hasImage = input.kind == Input::Kind::Texture && !input.value.empty() &&
                              ImGui::IsItemVisible() && miniatures_.draw(input.value, box, px(5));
        if (!hasImage)
            drawIcon(Icon::Folder, box.centre(), theme().text);
        report("slot." + input.name, box, hasImage ? "image" : "");
        ImGui::SameLine(0, px(4));
        return px(44);
    }

    void drawSize(Scene& scene) {
        const Preview* preview = scene.snapshot().preview.get();
        const std::string extension = extensionOf(scene.workspace.path());
        if (preview == nullptr || !preview->rendering.picture || extension == ".rtrace" ||
            extension == ".amber" || extension == ".vkscript")
            return;
        const Picture& picture = *preview->rendering.picture;
        const float width = drawInputName("Picture size", "", theme().text);
        const std::optional<std::string> text = controls_.drawField(
            {.name = "picture size"}, fmt::format("{}x{}", picture.width, picture.height), width);
        if (!text)
            return;
        std::istringstream words(*text);
        std::array<uint32_t, 2> size{};
        char between = 0;
        const bool isSize = words >> size[0] >> between >> size[1] && (between == 'x' || between == ',');
        scene.workspace.changeOptions("Resizing", [isSize, size, text = *text](SourceOptions& options) {
            if (!isSize)
                fail("bad-input", "a size reads like 1280x720, not '{}'", text);
            options.size = size;
        });
        // Buffers of another size start empty, and a shader fills them in its first frame.
        if (isSize && scene.snapshot().source->feedsBack)
            scene.workspace.playback().reset();
    }

    ValueControls controls_;
    Miniatures miniatures_{pictureInFile};
    NamedText sent_;
};

} // namespace

std::unique_ptr<Panel> makeInputsPanel() {
    return std::make_unique<InputsPanel>();
}

} // namespace reticle::window
