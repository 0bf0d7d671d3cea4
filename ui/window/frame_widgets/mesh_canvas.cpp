#include "ui/window/frame_widgets/mesh_canvas.h"

#include "ui/window/platform/imgui_version.h"
#include "ui/window/widgets/theme.h"

#include <GL/gl.h>
#include <GL/glext.h>
#include <glm/gtc/type_ptr.hpp>

namespace reticle::window {
namespace {

// The picture is drawn this much larger each way, and averaged as it is shown.
constexpr float supersampling = 2;

constexpr const char* canvasVertexShader = R"(#version 130
uniform mat4 view;
uniform mat4 projection;
in vec3 point;
out vec3 seen;
void main() {
    seen = (view * vec4(point, 1.0)).xyz;
    gl_Position = projection * vec4(seen, 1.0);
})";

constexpr const char* canvasFragmentShader = R"(#version 130
uniform vec4 ink;
uniform bool lit;
in vec3 seen;
out vec4 colour;
void main() {
    vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
    float light = lit ? 0.3 + 0.7 * abs(dot(normal, vec3(-0.3, 0.5, 0.81))) : 1.0;
    colour = vec4(ink.rgb * light, ink.a);
})";

GLuint linkCanvasProgram() {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, text] : {std::pair(GL_VERTEX_SHADER, canvasVertexShader),
                                      std::pair(GL_FRAGMENT_SHADER, canvasFragmentShader)}) {
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glBindAttribLocation(program, 0, "point");
    glLinkProgram(program);
    return program;
}

void drawCorners(GLenum mode, size_t first, size_t end) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into its buffer as a pointer.
    const void* offset = reinterpret_cast<const void*>(first * sizeof(uint32_t));
    glDrawElements(mode, static_cast<GLsizei>(end - first), GL_UNSIGNED_INT, offset);
}

} // namespace

ImU32 colourOf(Flaw flaw) {
    const ImU32 colours[flawCount] = {rgb(0xA9B8D4), theme().function, theme().warning, theme().error};
    return colours[static_cast<size_t>(flaw)];
}

MeshCanvas::MeshCanvas() : program_(linkCanvasProgram()) {
    glGenVertexArrays(1, &vertexArray_);
    glGenBuffers(1, &points_);
    glGenBuffers(1, &corners_);
    glGenFramebuffers(1, &framebuffer_);
    glGenTextures(1, &picture_);
    glGenRenderbuffers(1, &depth_);
}

MeshCanvas::~MeshCanvas() {
    glDeleteRenderbuffers(1, &depth_);
    glDeleteTextures(1, &picture_);
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteBuffers(1, &corners_);
    glDeleteBuffers(1, &points_);
    glDeleteVertexArrays(1, &vertexArray_);
    glDeleteProgram(program_);
}

void MeshCanvas::upload(const MeshStudy& study, const MeshShape& shape) {
    std::vector<glm::vec3> points = shape.points;
    points.insert(points.end(), shape.guides.begin(), shape.guides.end());
    std::vector<uint32_t> corners;
    for (size_t flaw = 0; flaw < flawCount; ++flaw) {
        corners.insert(corners.end(), study.corners[flaw].begin(), study.corners[flaw].end());
        firstCorner_[flaw + 1] = corners.size();
    }
    glBindVertexArray(vertexArray_);
    glBindBuffer(GL_ARRAY_BUFFER, points_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(points).size_bytes()), points.data(),
                 GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(glm::vec3), nullptr);
    glEnableVertexAttribArray(0);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, corners_);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(corners).size_bytes()),
                 corners.data(), GL_STATIC_DRAW);
    glBindVertexArray(0);
    primitiveVertices_ = study.mesh.primitiveVertices;
    painted_.reset();
}

void MeshCanvas::draw(const Box& box, const MeshShape& shape, const Orbit& orbit) {
    const ImVec2 size = box.size() * supersampling;
    const Shot shot{std::max(static_cast<int>(size.x), 1), std::max(static_cast<int>(size.y), 1), orbit};
    if (painted_ != shot) {
        painted_ = shot;
        GLint viewport[4] = {};
        glGetIntegerv(GL_VIEWPORT, viewport);
        bindTarget(shot);
        glUseProgram(program_);
        const glm::mat4 projection =
            orbit.projection(static_cast<float>(shot.width) / static_cast<float>(shot.height));
        glUniformMatrix4fv(glGetUniformLocation(program_, "view"), 1, GL_FALSE,
                           glm::value_ptr(orbit.view(shape)));
        glUniformMatrix4fv(glGetUniformLocation(program_, "projection"), 1, GL_FALSE,
                           glm::value_ptr(projection));
        paint(shape);
        glUseProgram(0);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    }
    ImGui::GetWindowDrawList()->AddImageRounded(textureIdOf(picture_), box.min, box.max, {0, 1}, {1, 0},
                                                IM_COL32_WHITE, px(6));
}

void MeshCanvas::bindTarget(const Shot& shot) const {
    glBindTexture(GL_TEXTURE_2D, picture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, shot.width, shot.height, 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
    glBindRenderbuffer(GL_RENDERBUFFER, depth_);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, shot.width, shot.height);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture_, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
    glViewport(0, 0, shot.width, shot.height);
    const ImVec4 ground = ImGui::ColorConvertU32ToFloat4(theme().ground);
    glClearColor(ground.x, ground.y, ground.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void MeshCanvas::setInk(ImU32 colour, bool lit) const {
    const ImVec4 ink = ImGui::ColorConvertU32ToFloat4(colour);
    glUniform4f(glGetUniformLocation(program_, "ink"), ink.x, ink.y, ink.z, ink.w);
    glUniform1i(glGetUniformLocation(program_, "lit"), lit ? 1 : 0);
}

void MeshCanvas::paint(const MeshShape& shape) const {
    const bool solid = primitiveVertices_ == 3;
    const GLenum mode = solid ? GL_TRIANGLES : primitiveVertices_ == 2 ? GL_LINES : GL_POINTS;
    glBindVertexArray(vertexArray_);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glPointSize(px(5) * supersampling);

    // Faces are pushed back, so that their own edges show.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 1);
    for (size_t flaw = 0; flaw < flawCount; ++flaw) {
        setInk(colourOf(static_cast<Flaw>(flaw)), solid);
        drawCorners(mode, firstCorner_[flaw], firstCorner_[flaw + 1]);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    if (solid) {
        // Edges fade as they crowd, or a fine mesh would be all edges.
        const float crowding = std::sqrt(static_cast<float>(firstCorner_.back())) / 50;
        setInk(faded(theme().ground, 0.8F / std::max(crowding, 1.0F)), false);
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
        drawCorners(mode, 0, firstCorner_.back());
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    }
    setInk(theme().accent, false);
    glLineWidth(px(1) * supersampling);
    glDrawArrays(GL_LINES, static_cast<GLint>(shape.points.size()),
                 static_cast<GLsizei>(shape.guides.size()));
    glLineWidth(1);

    // What has no area or no place would not show at all, so its vertices are marked over everything.
    glDisable(GL_DEPTH_TEST);
    for (const Flaw flaw : {Flaw::Degenerate, Flaw::Nan}) {
        setInk(colourOf(flaw), false);
        drawCorners(GL_POINTS, firstCorner_[static_cast<size_t>(flaw)],
                    firstCorner_[static_cast<size_t>(flaw) + 1]);
    }
    glDisable(GL_BLEND);
    glBindVertexArray(0);
}

} // namespace reticle::window
