#include "ui/window/live/picture_tools.h"

#include "ui/window/model/playback.h"
#include "ui/window/widgets/theme.h"

namespace reticle::window {
namespace {

const Input* inputNamed(const SourceView& source, const std::string& name) {
    const auto found = std::ranges::find(source.inputs, name, &Input::name);
    return found == source.inputs.end() ? nullptr : &*found;
}

// Every Shadertoy shader has iMouse, whether it looks at it or not.
bool readsAutomatic(const SourceView& source, const std::string& name) {
    const auto isIt = [&](const Input& input) {
        return input.automatic && (input.name == name || input.name.ends_with("." + name));
    };
    const auto mentions = [&](const SourceFile& file) { return file.text.find(name) != std::string::npos; };
    return std::ranges::any_of(source.inputs, isIt) && std::ranges::any_of(source.files, mentions);
}

// GLSL Sandbox and glslViewer give the pointer's place with no button down.
bool followsHover(const SourceView& source) {
    return readsAutomatic(source, "mouse") || readsAutomatic(source, "u_mouse");
}

// As a browser numbers them, or 0.
int browserKeyCode(int key) {
    static const std::map<int, int> codes{{GLFW_KEY_BACKSPACE, 8},
                                          {GLFW_KEY_TAB, 9},
                                          {GLFW_KEY_ENTER, 13},
                                          {GLFW_KEY_KP_ENTER, 13},
                                          {GLFW_KEY_LEFT_SHIFT, 16},
                                          {GLFW_KEY_RIGHT_SHIFT, 16},
                                          {GLFW_KEY_LEFT_CONTROL, 17},
                                          {GLFW_KEY_RIGHT_CONTROL, 17},
                                          {GLFW_KEY_LEFT_ALT, 18},
                                          {GLFW_KEY_ESCAPE, 27},
                                          {GLFW_KEY_SPACE, 32},
                                          {GLFW_KEY_PAGE_UP, 33},
                                          {GLFW_KEY_PAGE_DOWN, 34},
                                          {GLFW_KEY_END, 35},
                                          {GLFW_KEY_HOME, 36},
                                          {GLFW_KEY_LEFT, 37},
                                          {GLFW_KEY_UP, 38},
                                          {GLFW_KEY_RIGHT, 39},
                                          {GLFW_KEY_DOWN, 40},
                                          {GLFW_KEY_INSERT, 45},
                                          {GLFW_KEY_DELETE, 46},
                                          {GLFW_KEY_SEMICOLON, 186},
                                          {GLFW_KEY_EQUAL, 187},
                                          {GLFW_KEY_COMMA, 188},
                                          {GLFW_KEY_MINUS, 189},
                                          {GLFW_KEY_PERIOD, 190},
                                          {GLFW_KEY_SLASH, 191},
                                          {GLFW_KEY_GRAVE_ACCENT, 192},
                                          {GLFW_KEY_LEFT_BRACKET, 219},
                                          {GLFW_KEY_BACKSLASH, 220},
                                          {GLFW_KEY_RIGHT_BRACKET, 221},
                                          {GLFW_KEY_APOSTROPHE, 222}};
    if ((key >= GLFW_KEY_0 && key <= GLFW_KEY_9) || (key >= GLFW_KEY_A && key <= GLFW_KEY_Z))
        return key;
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9)
        return key - GLFW_KEY_KP_0 + 96;
    return codes.contains(key) ? codes.at(key) : 0;
}

} // namespace

bool takesMouseOrKeys(const SourceView& source) {
    return readsAutomatic(source, "iMouse") || followsHover(source) ||
           inputNamed(source, "iKeyboard") != nullptr;
}

std::string orbitableCamera(const SourceView& source) {
    std::string camera;
    for (const Input& input : source.inputs) {
        const std::string name = input.name.substr(0, input.name.rfind('.'));
        if (camera != "camera" && input.name == name + ".yaw" &&
            inputNamed(source, name + ".pitch") != nullptr &&
            inputNamed(source, name + ".distance") != nullptr)
            camera = name;
    }
    return camera;
}

void feedMouseToShader(Scene& scene, const PictureFit& fit) {
    const SourceView& source = *scene.snapshot().source;
    Playback& playback = scene.workspace.playback();
    if (ImGui::IsItemActive() || (ImGui::IsItemHovered() && followsHover(source))) {
        const std::array<int64_t, 3> pixel = fit.nearestPixel(fit.pixelUnder(ImGui::GetMousePos()));
        const auto row = static_cast<float>(pixel[1]);
        playback.moveMouse(static_cast<float>(pixel[0]), source.bottomUp ? fit.size.y - 1 - row : row);
    }
    playback.pressMouse(ImGui::IsItemActive());
}

void feedKeysToShader(Scene& scene) {
    if (inputNamed(*scene.snapshot().source, "iKeyboard") == nullptr)
        return;
    for (const auto& [key, isDown] : scene.keysFor(Focus::Picture).changes) {
        if (const int code = browserKeyCode(key))
            scene.workspace.playback().pressKey(code, isDown);
    }
}

void CameraOrbit::takeMouse(Scene& scene) {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 drag = ImGui::IsItemActive() && !ImGui::IsItemActivated() ? io.MouseDelta : ImVec2();
    const float wheel = ImGui::IsItemHovered() && !io.KeyCtrl ? io.MouseWheel : 0;
    if (drag.x == 0 && drag.y == 0 && wheel == 0)
        return;
    const SourceView& source = *scene.snapshot().source;
    const std::string camera = orbitableCamera(source);
    if (Clock::now() > movedAt_ + std::chrono::seconds(1) &&
        (scene.workspace.settled() || scene.workspace.playing())) {
        for (const auto& [key, amount] :
             {std::pair(".yaw", &yaw_), {".pitch", &pitch_}, {".distance", &distance_}})
            *amount = std::strtof(inputNamed(source, camera + key)->value.c_str(), nullptr);
    }
    movedAt_ = Clock::now();
    const float degreesPerPoint = 0.4F / theme().scale;
    yaw_ = std::remainder(yaw_ - drag.x * degreesPerPoint, 360.0F);
    pitch_ = std::clamp(pitch_ + drag.y * degreesPerPoint, -89.0F, 89.0F);
    distance_ = std::clamp(distance_ * std::pow(0.9F, wheel), 1e-3F, 1e6F);
    scene.workspace.changeOptions("Moving the camera", [camera, yaw = yaw_, pitch = pitch_,
                                                        distance = distance_](SourceOptions& options) {
        giveInput(options, {}, camera + ".yaw", fmt::format("{:.1f}", yaw));
        giveInput(options, {}, camera + ".pitch", fmt::format("{:.1f}", pitch));
        giveInput(options, {}, camera + ".distance", fmt::format("{:.4g}", distance));
    });
}

} // namespace reticle::window
