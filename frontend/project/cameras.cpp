#include "frontend/project/cameras.h"

#include <fmt/format.h>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace reticle::project {
namespace {

constexpr const char* mainCamera = "camera";

glm::dvec3 asVector(const std::array<float, 3>& values) {
    return {values[0], values[1], values[2]};
}

glm::dmat4 turnedAbout(const glm::dmat4& matrix, double degrees, const glm::dvec3& axis) {
    return glm::rotate(matrix, glm::radians(degrees), axis);
}

// It scales, turns about Z, X and then Y, and moves.
glm::dmat4 modelMatrix(const Placement& placement, double time) {
    const glm::dvec3 angles = asVector(placement.rotation) + asVector(placement.spin) * time;
    glm::dmat4 matrix = glm::translate(glm::dmat4(1), asVector(placement.position));
    matrix = turnedAbout(turnedAbout(turnedAbout(matrix, angles.y, {0, 1, 0}), angles.x, {1, 0, 0}), angles.z,
                         {0, 0, 1});
    return glm::scale(matrix, asVector(placement.scale));
}

// From the camera's own space, in which it looks along -Z, to the world.
glm::dmat4 cameraMatrix(const CameraSpec& camera, double time) {
    glm::dmat4 matrix = glm::translate(glm::dmat4(1), asVector(camera.target));
    matrix = turnedAbout(turnedAbout(matrix, camera.yaw + camera.spin * time, {0, 1, 0}), -camera.pitch,
                         {1, 0, 0});
    return glm::translate(matrix, {0, 0, camera.distance});
}

// In the conventions of the program's own dialect.
glm::dmat4 projectionMatrix(const CameraSpec& camera, Extent size, const WorkProgram& program) {
    const double aspect = static_cast<double>(size[0]) / size[1];
    const double half = camera.orthographicHeight.value_or(0) / 2;
    glm::dmat4 matrix =
        camera.orthographicHeight
            ? glm::orthoRH_NO<double>(-half * aspect, half * aspect, -half, half, camera.near, camera.far)
            : glm::perspectiveRH_NO<double>(glm::radians<double>(camera.fov), aspect, camera.near,
                                            camera.far);
    if (program.stages.front().dialect == Dialect::Vulkan)
        matrix = glm::scale(glm::translate(glm::dmat4(1), {0, 0, 0.5}), {1, 1, 0.5}) * matrix;
    return program.bottomUp ? matrix : glm::scale(glm::dmat4(1), {1, -1, 1}) * matrix;
}

// "u_ViewProjectionMatrix", "uViewProj" and "view_proj" are all "viewproj".
std::string plainSpelling(std::string_view name) {
    if (name.size() > 1 && name[0] == 'u' &&
        (name[1] == '_' || std::isupper(static_cast<unsigned char>(name[1])) != 0))
        name.remove_prefix(1);
    std::string plain;
    for (const unsigned char letter : name)
        if (letter != '_' && letter != '.')
            plain += static_cast<char>(std::tolower(letter));
    for (const auto& [longer, shorter] : {std::pair<std::string_view, const char*>{"matrix", ""},
                                          {"projection", "proj"},
                                          {"position", "pos"},
                                          {"direction", "dir"}})
        if (const size_t place = plain.find(longer); place != std::string::npos)
            plain.replace(place, longer.size(), shorter);
    return plain;
}

struct Viewpoint {
    glm::dmat4 model;
    glm::dmat4 toWorld;
    glm::dmat4 projection;

    std::optional<glm::dmat4> matrix(std::string_view name) const {
        for (const std::string_view prefix : {"inverse", "inv"})
            if (name.starts_with(prefix))
                if (const std::optional<glm::dmat4> plain = matrix(name.substr(prefix.size())))
                    return glm::inverse(*plain);
        const glm::dmat4 view = glm::inverse(toWorld);
        if (name == "model" || name == "world")
            return model;
        if (name == "normal")
            return glm::dmat4(glm::transpose(glm::inverse(glm::dmat3(model))));
        if (name == "view")
            return view;
        if (name == "proj")
            return projection;
        if (name == "modelview")
            return view * model;
        if (name == "viewproj" || name == "space")
            return projection * view;
        if (name == "modelviewproj" || name == "mvp")
            return projection * view * model;
        return std::nullopt;
    }

    std::optional<std::vector<double>> numbers(const Field& field, std::string_view name) const {
        if (field.columns == 1 && (name == "pos" || name == "dir")) {
            const glm::dvec4 vector = name == "pos" ? toWorld[3] : -toWorld[2];
            return std::vector{vector.x, vector.y, vector.z, vector.w};
        }
        const std::optional<glm::dmat4> found = field.columns > 1 ? matrix(name) : std::nullopt;
        if (!found)
            return std::nullopt;
        std::vector<double> values;
        for (uint32_t column = 0; column < field.columns; ++column)
            for (uint32_t row = 0; row < field.rows; ++row)
                values.push_back((*found)[column][row] + 0.0); // The sum turns -0 into 0.
        return values;
    }
};

} // namespace

void Cameras::notePass(const PassSpec& pass, Extent size) {
    const Description& project = context_.project;
    if (!pass.camera)
        return;
    if (!project.cameras.contains(pass.camera->text))
        project.fail(pass.camera->line, "there is no camera '{}'{}", pass.camera->text,
                     suggestion(pass.camera->text, namesIn(project.cameras)));
    sizes_.try_emplace(pass.camera->text, size);
}

const CameraSpec& Cameras::camera(const std::string& name) {
    const auto [entry, isNew] = used_.try_emplace(name, context_.project.cameras.at(name));
    CameraSpec& spec = entry->second;
    if (!isNew)
        return spec;
    for (const auto& [key, amount] :
         {std::pair{"yaw", &spec.yaw}, {"pitch", &spec.pitch}, {"distance", &spec.distance}}) {
        const std::string input = fmt::format("{}.{}", name, key);
        if (const std::optional<std::string> given = context_.binder.ownValue(input, "float")) {
            const std::optional<Number> number = parseNumber(*given);
            if (!number)
                fail("bad-input", "'{}' is a float and cannot take '{}'", input, *given);
            *amount = static_cast<float>(*number);
        }
        context_.list({Input::Kind::Uniform, input, "float", fmt::to_string(*amount)});
    }
    context_.loaded.animated |= spec.spin != 0;
    return spec;
}

void Cameras::feed(const PassSpec& pass, const WorkProgram& program, Extent size, AutomaticValues& values) {
    const double time = values.at("iTime").front();
    const Placement& placement = program.spec.placement;
    context_.loaded.animated |= placement.spin != std::array<float, 3>{};
    const auto offer = [&](const Field& field, std::string_view quantity, const std::string& name,
                           Extent shape) {
        // A camera is listed among the inputs only once a shader looks through it.
        if (!Viewpoint{glm::dmat4(1), glm::dmat4(1), glm::dmat4(1)}.numbers(field, quantity))
            return;
        const Viewpoint viewpoint{modelMatrix(placement, time), cameraMatrix(camera(name), time),
                                  projectionMatrix(camera(name), shape, program)};
        values[field.name] = *viewpoint.numbers(field, quantity);
    };
    const std::string own = pass.camera ? pass.camera->text : mainCamera;
    for (const Field& field : program.uniforms()) {
        if (field.kind != Field::Kind::Numbers)
            continue;
        const std::string plain = plainSpelling(field.name);
        if (field.columns > 1)
            offer(field, plain, own, size);
        for (const auto& [name, spec] : context_.project.cameras) {
            const std::string prefix = plainSpelling(name);
            if (!plain.starts_with(prefix))
                continue;
            // In a uniform's name, "camera" is the pass's own.
            const bool isOwn = name == mainCamera || name == own;
            offer(field, plain.substr(prefix.size()), isOwn ? own : name,
                  isOwn || !sizes_.contains(name) ? size : sizes_.at(name));
        }
    }
}

} // namespace reticle::project
