// A camera that circles a MeshShape.
#pragma once

#include "ui/window/frame_model/mesh_shape.h"

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

namespace reticle::window {

struct Orbit {
    float yaw = 0.6F; // In radians.
    float pitch = 0.35F;
    float distance = 3.0F; // These two are in radii of the shape.
    glm::vec3 shift{0};

    // The drags are in heights of the view.
    void turn(glm::vec2 drag);
    void slide(glm::vec2 drag);
    void approach(float notches);

    // From the shape to the eye's space, in which the shape's radius is 1.
    glm::mat4 view(const MeshShape& shape) const;
    // From there to OpenGL's clip space.
    glm::mat4 projection(float aspect) const;

    bool operator==(const Orbit&) const = default;
};

// In shares of the view from its top left, and then the distance. Absent behind the eye.
std::optional<glm::vec3> projected(const glm::mat4& toClip, const glm::vec3& point);
// Of the vertices seen within `reach` of the place, the one that best combines being near it and near the
// eye.
std::optional<uint32_t> vertexNear(const MeshShape& shape, const glm::mat4& toClip, glm::vec2 place,
                                   glm::vec2 reach);

} // namespace reticle::window
