// The actions that need the shell itself: its sheets, its settings, and which source is open.
#include "base/files.h"
#include "base/saving/save.h"
#include "debugger/playing/sequence.h"
#include "ui/window/frame_widgets/chips.h"
#include "ui/window/shell/shell.h"

#include <filesystem>

namespace reticle::window {
namespace {

constexpr const char* firstShader =
    R"(// mainImage runs once for each pixel. Press on the picture to see what it did there.
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 place = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    float ring = 0.5 + 0.5 * sin(12.0 * length(place) - 2.0 * iTime);
    vec3 color = mix(vec3(0.05, 0.1, 0.3), vec3(1.0, 0.6, 0.2), ring);
    fragColor = vec4(color, 1.0);
}
)";

bool hasResult(const Scene& scene) {
    return scene.snapshot().preview != nullptr;
}

bool hasFrames(const Scene& scene) {
    return hasResult(scene) && scene.snapshot().source->animated;
}

Action anywhere(const char* menu, const char* name, KeyPress keys = {}) {
    return {.menu = menu, .name = name, .keys = keys, .needsSource = false};
}

float zoomAfter(float zoom, int steps) {
    return std::clamp(std::round(zoom * 10 + static_cast<float>(steps)) / 10, WindowSettings::leastZoom,
                      WindowSettings::mostZoom);
}

} // namespace

std::span<const Action> shellActions() {
    constexpr int control = GLFW_MOD_CONTROL;
    static const Action table[] = {
        anywhere("File", "New Shader…", {GLFW_KEY_N, control}),
        anywhere("File", "Open…", {GLFW_KEY_O, control}),
        {"File", "Save", {GLFW_KEY_S, control}, [](Scene& scene) { scene.workspace.saveAll(); }},
        {"File", "Reload", {GLFW_KEY_R, control}, [](Scene& scene) { scene.workspace.reload(); }},
        {.menu = "File", .name = "Save Picture…", .enabled = hasResult},
        {.menu = "File", .name = "Save Frames…", .enabled = hasFrames},
        {.menu = "File", .name = "Save Trace…", .enabled = hasResult},
        {"File", "Close to Start Page", {GLFW_KEY_W, control}},
        anywhere("File", "Quit", {GLFW_KEY_Q, control}),
        anywhere("View", "Command Palette", {GLFW_KEY_P, control}),
        anywhere("View", "Light or Dark Theme"),
        anywhere("View", "Larger Text", {GLFW_KEY_EQUAL, control}),
        anywhere("View", "Smaller Text", {GLFW_KEY_MINUS, control}),
        anywhere("View", "Normal Text", {GLFW_KEY_0, control}),
        anywhere("View", "Reset Layout"),
    };
    return table;
}

void Shell::perform(std::string_view action) {
    if (action.empty())
        return;
    actedAt_ = Clock::now();
    if (action == "New Shader…") {
        const auto create = [this](const std::string& path) {
            writeFile(path, firstShader);
            requests_.source = path;
        };
        dialog_.emplace(FileQuestion{.title = "New shader",
                                     .verb = "Create",
                                     .folder = nearbyFolder(),
                                     .name = "shader.glsl",
                                     .suits = isSourceName,
                                     .answer = create});
    } else if (action == "Open…") {
        const auto choose = [this](const std::string& path) {
            requireReadable(path);
            requests_.source = path;
        };
        dialog_.emplace(FileQuestion{.title = "Open a shader, a project or a trace",
                                     .folder = nearbyFolder(),
                                     .suits = isSourceName,
                                     .answer = choose});
    } else if (action == "Save Picture…" || action == "Save Frames…" || action == "Save Trace…") {
        askToSave(action);
    } else if (action == "Close to Start Page") {
        leaveFor({});
    } else if (action == "Quit") {
        requestClose();
    } else if (action == "Command Palette") {
        palette_.emplace();
    } else if (action == "Light or Dark Theme") {
        settings_.isLight = !settings_.isLight;
    } else if (action == "Larger Text" || action == "Smaller Text") {
        settings_.zoom = zoomAfter(settings_.zoom, action == "Larger Text" ? 1 : -1);
    } else if (action == "Normal Text") {
        settings_.zoom = 1;
    } else if (action == "Reset Layout") {
        settings_.shares.clear();
        settings_.tabs.clear();
    }
}

std::string Shell::nearbyFolder() const {
    return source_ ? typedPath(".", source_->workspace.path() + "/..") : ".";
}

FileQuestion Shell::savingQuestion(const char* title, const std::string& extension) const {
    return {.title = title,
            .verb = "Save",
            .folder = nearbyFolder(),
            .name = std::filesystem::path(source_->workspace.path()).stem().string() + extension};
}

void Shell::askToSave(std::string_view action) {
    if (exporter_.activity()) {
        message_ = {"Wait for the last save to end, or cancel it", true};
        return;
    }
    Workspace& workspace = source_->workspace;
    workspace.pause();
    const bool isPicture = workspace.snapshot().preview->rendering.picture.has_value();
    const auto checkName = isPicture ? checkPictureFile : checkBufferFile;
    FileQuestion question = savingQuestion(isPicture ? "Save the picture as .png, .exr, .npy, .csv or .raw"
                                                     : "Save the buffer as .npy, .csv or .raw",
                                           isPicture ? ".png" : ".csv");
    question.answer = [this, &workspace, checkName](const std::string& path) {
        checkName(path);
        exporter_.savePicture(workspace, path);
    };
    if (action == "Save Trace…") {
        question = savingQuestion("Save this moment as a trace, with its sources and buffers", ".rtrace");
        question.answer = [this, &workspace](const std::string& path) {
            if (extensionOf(path) != ".rtrace")
                fail("bad-extension", "a trace's name ends in .rtrace");
            checkWritable(path);
            exporter_.saveTrace(workspace, path);
        };
    } else if (action == "Save Frames…") {
        question.title = "Save numbered frames from this one on, 60 to the second";
        question.drawOptions = [this] {
            caption("Frames");
            ImGui::SetNextItemWidth(px(70));
            ImGui::InputScalar("##frames", ImGuiDataType_S32, &framesToSave_);
            framesToSave_ = std::clamp(framesToSave_, 1, 100000);
            report("field.frames", lastItemBox(), std::to_string(framesToSave_));
        };
        question.filesWritten = [this](const std::string& path) {
            std::vector<std::string> files(framesToSave_);
            for (uint32_t index = 0; index < files.size(); ++index)
                files[index] = sequenceFile(path, index);
            return files;
        };
        question.answer = [this, &workspace, checkName](const std::string& path) {
            checkName(path);
            exporter_.saveFrames(workspace, path, framesToSave_);
        };
    }
    dialog_.emplace(std::move(question));
}

void Shell::askForInputFile(const std::string& input) {
    const std::vector<Input>& inputs = source_->workspace.snapshot().source->inputs;
    const auto found = std::ranges::find(inputs, input, &Input::name);
    const bool isTexture = found != inputs.end() && found->kind == Input::Kind::Texture;
    const auto choose = [this, input](const std::string& path) {
        requireReadable(path);
        source_->workspace.setInput(input, path);
    };
    dialog_.emplace(
        FileQuestion{.title = fmt::format("Choose {} for {}", isTexture ? "an image" : "a file", input),
                     .verb = "Choose",
                     .folder = nearbyFolder(),
                     .suits = isTexture ? isImageName : nullptr,
                     .answer = choose});
}

std::vector<PaletteEntry> Shell::paletteEntries(Scene* scene) {
    std::vector<PaletteEntry> entries;
    for (const char* menu : menuNames) {
        for (const Action& action : actions()) {
            if (std::string_view(action.menu) == menu && (scene != nullptr || !action.needsSource))
                entries.push_back({action.name, menu, keysText(action.keys), canRun(action, scene),
                                   [this, &action] { requests_.action = action.name; }});
        }
    }
    for (const std::string& title :
         scene != nullptr ? source_->layout.tabTitles(*scene) : std::vector<std::string>()) {
        entries.push_back({.name = "Show " + title, .group = "Panel", .run = [this, title] {
                               source_->workspace.selection.view = View::Source;
                               requests_.tab = title;
                           }});
    }
    const auto addFile = [&](const std::string& path, const std::string& group) {
        entries.push_back({.name = std::filesystem::path(path).filename(),
                           .group = group,
                           .run = [this, path] { requests_.source = path; }});
    };
    for (const std::string& path : settings_.recent)
        addFile(path, homelyPath(std::filesystem::path(path).parent_path()));
    for (const SampleFile& sample : samples_) {
        if (std::ranges::count(settings_.recent, typedPath(".", sample.path)) == 0)
            addFile(sample.path, "Sample");
    }
    return entries;
}

} // namespace reticle::window
