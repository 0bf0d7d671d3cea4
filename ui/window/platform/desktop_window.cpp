#include "ui/window/platform/desktop_window.h"

#include "base/error.h"
#include "ui/window/desktop_survey.h"
#include "ui/window/platform/imgui_version.h"

#include <GL/gl.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

namespace reticle::window {
namespace {

// Dear ImGui learns sizes and scroll positions in one frame and uses them in the next.
constexpr int framesToSettle = 2;

std::atomic<bool> woken = false;

[[noreturn]] void failToOpenWindow(const char* trouble) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    const std::string text = reason != nullptr ? reason : "no reason was given";
    glfwTerminate();
    fail("no-display", "cannot open a window{} ({})", trouble, text);
}

float requestedScale() {
    const char* text = std::getenv("RETICLE_SCALE");
    float scale = text != nullptr ? std::strtof(text, nullptr) : 0;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor(); !(scale > 0) && monitor != nullptr)
        glfwGetMonitorContentScale(monitor, &scale, nullptr);
    return scale > 0 ? std::clamp(scale, 0.75F, 4.0F) : 1;
}

GLFWwindow* openWindow(std::array<int, 2> size, bool isShown = true) {
#ifdef GLFW_PLATFORM
    // Newer GLFWs try Wayland first, whose library complains aloud when there is none.
    if (std::getenv("WAYLAND_DISPLAY") == nullptr)
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() == GLFW_FALSE)
        failToOpenWindow("");
    const auto scaled = [scale = requestedScale()](float length) { return static_cast<int>(length * scale); };
    int width = scaled(static_cast<float>(std::max(size[0], 800)));
    int height = scaled(static_cast<float>(std::max(size[1], 500)));
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
        int roomAcross = 0;
        int roomDown = 0;
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &roomAcross, &roomDown);
        width = roomAcross > 0 ? std::min(width, roomAcross) : width;
        height = roomDown > 0 ? std::min(height, roomDown) : height;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_VISIBLE, isShown ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Reticle");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "reticle");
    GLFWwindow* window = glfwCreateWindow(width, height, "Reticle", nullptr, nullptr);
    if (window == nullptr)
        failToOpenWindow(" with OpenGL 3.0 on this display");
    glfwSetWindowSizeLimits(window, std::min(width, scaled(800)), std::min(height, scaled(500)),
                            GLFW_DONT_CARE, GLFW_DONT_CARE);
    return window;
}

// Where the desktop scales the window's coordinates itself, as Wayland does, that part is done already.
float scaleOf(GLFWwindow* window) {
    int points = 0;
    int pixels = 0;
    glfwGetWindowSize(window, &points, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    return pixels > points ? 1 : requestedScale();
}

} // namespace

bool isBuilt() {
    return true;
}

std::string tryOpenGl() {
    glfwMakeContextCurrent(openWindow({}, false));
    const auto textOf = [](GLenum name) {
        const GLubyte* text = glGetString(name);
        return text != nullptr ? reinterpret_cast<const char*>(text) : "unknown";
    };
    std::string found = fmt::format("OpenGL {} on {}", textOf(GL_VERSION), textOf(GL_RENDERER));
    glfwTerminate();
    return found;
}

DesktopWindow::DesktopWindow(std::optional<std::array<int, 2>> size)
    : window_(openWindow(size.value_or(std::array{1600, 900})), [](GLFWwindow*) { glfwTerminate(); }),
      input_(window_.get()), scale_(scaleOf(window_.get())) {
    glfwMakeContextCurrent(window_.get());
    glfwSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    configureInput();
    ImGui_ImplGlfw_InitForOpenGL(window_.get(), false);
    ImGui_ImplOpenGL3_Init("#version 130");
}

DesktopWindow::~DesktopWindow() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

std::array<int, 2> DesktopWindow::size() const {
    int width = 0;
    int height = 0;
    glfwGetWindowSize(window_.get(), &width, &height);
    return {static_cast<int>(static_cast<float>(width) / scale_),
            static_cast<int>(static_cast<float>(height) / scale_)};
}

void DesktopWindow::setTitle(const std::string& title) {
    if (title != title_)
        glfwSetWindowTitle(window_.get(), title.c_str());
    title_ = title;
}

bool DesktopWindow::takeCloseRequest() {
    const bool requested = glfwWindowShouldClose(window_.get()) == GLFW_TRUE;
    glfwSetWindowShouldClose(window_.get(), GLFW_FALSE);
    return requested;
}

bool DesktopWindow::isMinimized() const {
    return glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_TRUE;
}

void DesktopWindow::waitForFrame(std::optional<std::chrono::steady_clock::time_point> deadline) {
    // The event that wake() posts can be swallowed by any call that reads events, but its flag cannot.
    if (woken.exchange(false))
        framesOwed_ = framesToSettle;
    if (framesOwed_ > 0 || !input_.empty()) {
        glfwPollEvents();
        framesOwed_ = input_.empty() ? framesOwed_ - 1 : framesToSettle;
        return;
    }
    if (deadline) {
        const std::chrono::duration<double> left = *deadline - std::chrono::steady_clock::now();
        glfwWaitEventsTimeout(std::max(left.count(), 1e-4));
    } else {
        glfwWaitEvents();
    }
    woken = false;
    framesOwed_ = input_.empty() ? 1 : framesToSettle;
}

void DesktopWindow::wake() {
    woken = true;
    glfwPostEmptyEvent();
}

Keystrokes DesktopWindow::beginFrame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    Keystrokes keystrokes = input_.deal();
    ImGui::NewFrame();
    return keystrokes;
}

void DesktopWindow::endFrame() {
    ImGui::Render();
    // A frame that more input already waits behind would never be seen.
    if (!input_.empty())
        return;
    const ImVec4 ground = ImGui::GetStyleColorVec4(ImGuiCol_MenuBarBg);
    glClearColor(ground.x, ground.y, ground.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    keepPixelsSharp(*ImGui::GetDrawData());
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_.get());
}

} // namespace reticle::window
