#include "ui/window/frame_model/orbit.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace reticle::window {
namespace {

constexpr float orbitFieldOfView = 0.7F;

glm::mat4 rotationOf(const Orbit& orbit) {
    return glm::rotate(glm::rotate(glm::mat4(1), orbit.pitch, {1, 0, 0}), -orbit.yaw, {0, 1, 0});
}

} // namespace

void Orbit::turn(glm::vec2 drag) {
    yaw -= drag.x * 3;
    pitch = std::clamp(pitch + drag.y * 3, -1.57F, 1.57F);
}

void Orbit::slide(glm::vec2 drag) {
    const glm::vec4 along(-drag.x, drag.y, 0, 0);
    shift += glm::vec3(glm::transpose(rotationOf(*this)) * along) * distance * orbitFieldOfView;
}

void Orbit::approach(float notches) {
    distance = std::clamp(distance * std::pow(0.85F, notches), 1e-3F, 50.0F);
}

glm::mat4 Orbit::view(const MeshShape& shape) const {
    const glm::mat4 eye = glm::translate(glm::mat4(1), {0, 0, -distance}) * rotationOf(*this);
    return glm::translate(glm::scale(glm::translate(eye, -shift), glm::vec3(1 / shape.radius)),
                          -shape.centre);
}

glm::mat4 Orbit::projection(float aspect) const {
    return glm::perspective(orbitFieldOfView, aspect, distance / 50, distance + glm::length(shift) + 2);
}

std::optional<glm::vec3> projected(const glm::mat4& toClip, const glm::vec3& point) {
    const glm::vec4 clip = toClip * glm::vec4(point, 1);
    if (!isPlaced(point) || clip.w <= 0)
        return std::nullopt;
    return glm::vec3(0.5F + clip.x / clip.w / 2, 0.5F - clip.y / clip.w / 2, clip.w);
}

std::optional<uint32_t> vertexNear(const MeshShape& shape, const glm::mat4& toClip, glm::vec2 place,
                                   glm::vec2 reach) {
    std::optional<uint32_t> best;
    float bestCost = 0;
    for (uint32_t vertex = 0; vertex < shape.points.size(); ++vertex) {
        const std::optional<glm::vec3> seen = projected(toClip, shape.points[vertex]);
        if (!seen)
            continue;
        const float miss = glm::length((glm::vec2(*seen) - place) / reach);
        const float cost = seen->z * (1 + miss / 40);
        if (miss <= 1 && (!best || cost < bestCost)) {
            best = vertex;
            bestCost = cost;
        }
    }
    return best;
}

} // namespace reticle::window
