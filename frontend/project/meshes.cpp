#include "frontend/project/meshes.h"

#include "frontend/mesh/mesh.h"

#include <filesystem>

namespace reticle::project {
namespace {

struct LoadedPart {
    MeshPart material; // Without its vertices and indices.
    Resource vertices;
    Resource indices;
};

struct LoadedMesh {
    std::vector<LoadedPart> parts;
    std::vector<std::string> files;
    std::vector<std::string> warnings;
};

struct MeshAttribute {
    std::vector<std::string_view> hints; // One of them is part of the input's name.
    VkFormat format;
    uint32_t offset;
};

// In the order of the locations that feed an input whose name tells nothing.
const std::array<MeshAttribute, 5> meshAttributes{{
    {{"pos", "vertex"}, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ModelVertex, position)},
    {{"norm"}, VK_FORMAT_R32G32B32_SFLOAT, offsetof(ModelVertex, normal)},
    {{"uv", "tex", "coord"}, VK_FORMAT_R32G32_SFLOAT, offsetof(ModelVertex, uv)},
    {{"tangent"}, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(ModelVertex, tangent)},
    {{"col"}, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(ModelVertex, color)},
}};

// The hint that comes last in the name, so that "vertexNormal" is a normal.
const MeshAttribute* attributeNamed(std::string_view written) {
    const std::string name = lowerCase(written);
    const MeshAttribute* best = nullptr;
    size_t bestEnd = 0;
    for (const MeshAttribute& attribute : meshAttributes) {
        for (const std::string_view hint : attribute.hints) {
            if (const size_t start = name.rfind(hint);
                start != std::string::npos && start + hint.size() > bestEnd) {
                best = &attribute;
                bestEnd = start + hint.size();
            }
        }
    }
    return name.find("bitangent") == std::string::npos ? best : nullptr;
}

LoadedMesh intoResources(Mesh mesh, const std::string& label, bool bottomUp) {
    LoadedMesh loaded{.files = std::move(mesh.files), .warnings = std::move(mesh.warnings)};
    for (MeshPart& part : mesh.parts) {
        if (mesh.parts.size() > 1 && part.name.empty())
            part.name = std::to_string(loaded.parts.size());
        // OpenGL's textures have their bottom row first.
        for (ModelVertex& vertex : part.vertices)
            vertex.uv[1] = bottomUp ? 1 - vertex.uv[1] : vertex.uv[1];
        const std::string name = mesh.parts.size() > 1 ? label + "." + part.name : label;
        const Blob vertices = Blob::copyOf(std::exchange(part.vertices, {}));
        const Blob indices = Blob::copyOf(std::exchange(part.indices, {}));
        loaded.parts.push_back({std::move(part),
                                {name + ".vertices", vertices.size(), std::nullopt, vertices},
                                {name + ".indices", indices.size(), std::nullopt, indices}});
    }
    return loaded;
}

LoadedMesh loadMesh(const Context& context, const Located& name, bool bottomUp) {
    static const EnumNames<BuiltInShape> shapeNames{"shape",
                                                    {"plane", "quad", "cube", "sphere", "cylinder", "torus"}};
    const std::optional<BuiltInShape> shape = shapeNames.find(lowerCase(name.text));
    if (!shape && name.text.find('.') == std::string::npos)
        context.project.fail(name.line, "'{}' is neither a file nor a shape{}", name.text,
                             suggestion(name.text, {shapeNames.names.begin(), shapeNames.names.end()}));
    const std::string path = shape ? lowerCase(name.text) : context.project.locate(name);
    return context.cache.remembered<LoadedMesh>(
        fmt::format("mesh {} {}", bottomUp, path), [&](std::vector<std::string>& files) {
            LoadedMesh mesh = intoResources(shape ? meshOf(*shape) : readMesh(path),
                                            std::filesystem::path(path).stem().string(), bottomUp);
            if (!shape)
                mesh.files.push_back(path);
            files = mesh.files;
            return mesh;
        });
}

bool samplesBaseColor(const WorkProgram& program) {
    return std::ranges::any_of(program.stages, [](const LoadedStage& stage) {
        return std::ranges::count(stage.reflection.resources, baseColorTextureName, &ShaderResource::name) !=
               0;
    });
}

Resource baseColorTextureOf(const Context& context, const LoadedPart& part, bool bottomUp) {
    const MeshPart& material = part.material;
    const TextureStyle style{.bottomUp = bottomUp, .srgb = true};
    context.binder.addFile(material.texturePath);
    if (!material.texturePath.empty())
        return context.cache.texture({&material.texturePath, 1}, style);
    const std::string label = material.textureFile.empty() ? "white" : material.name + ".texture";
    const uint64_t identity = material.textureFile.empty() ? 0 : material.textureFile.identity();
    return context.cache.remembered<Resource>(
        fmt::format("material {} {}", bottomUp, identity), [&](std::vector<std::string>&) {
            const Image white{{.format = VK_FORMAT_R8G8B8A8_UNORM}, Bytes(4, std::byte{0xff})};
            return textureOf(identity == 0 ? white : decodeImage(material.textureFile.bytes(), label), style,
                             label);
        });
}

} // namespace

ResourceId Meshes::addOnce(const Resource& resource) {
    ResourceId& id = added_[resource.contents.identity()];
    if (!id)
        id = context_.loaded.frame.add(resource);
    return id;
}

std::vector<PartBuffers> Meshes::partsFor(const WorkProgram& program) {
    const Located& name = *program.spec.mesh;
    const LoadedMesh mesh = loadMesh(context_, name, program.bottomUp);
    for (const std::string& file : mesh.files)
        context_.binder.addFile(file);
    for (const std::string& warning : mesh.warnings)
        context_.warn(name.line, fmt::format("{}: {}", name.text, warning));
    std::vector<PartBuffers> parts;
    parts.reserve(mesh.parts.size());
    for (const LoadedPart& part : mesh.parts)
        parts.push_back(
            {mesh.parts.size() > 1 ? part.material.name : "", addOnce(part.vertices), addOnce(part.indices),
             static_cast<uint32_t>(part.indices.size / sizeof(uint32_t)), part.material.baseColor,
             samplesBaseColor(program) ? addOnce(baseColorTextureOf(context_, part, program.bottomUp))
                                       : ResourceId{}});
    return parts;
}

void Meshes::layOutVertices(const WorkProgram& program, VertexInputState& state) const {
    const WorkSpec& spec = program.spec;
    for (const Varying& input : program.stages.front().reflection.inputs) {
        if (!spec.mesh)
            context_.project.fail(spec.line, "the vertex shader has the input '{}', so '{}' needs a 'mesh'",
                                  input.name, spec.name);
        const MeshAttribute* attribute = attributeNamed(input.name);
        if (attribute == nullptr && input.location < meshAttributes.size()) {
            attribute = &meshAttributes[input.location];
            const std::array names{"position", "normal", "uv", "tangent", "color"};
            context_.warn(spec.line, fmt::format("by its location, the vertex input '{}' gets the mesh's {}",
                                                 input.name, names[input.location]));
        }
        if (attribute == nullptr || input.scalar.kind != ScalarType::Kind::Float || input.scalar.bytes > 4)
            context_.project.fail(spec.line,
                                  "a mesh has nothing for the vertex input '{}'; it has floats for position, "
                                  "normal, uv, tangent and color",
                                  input.name);
        state.attributes.push_back({input.location, 0, attribute->format, attribute->offset});
    }
    if (spec.mesh)
        state.bindings = {{0, sizeof(ModelVertex), VK_VERTEX_INPUT_RATE_VERTEX}};
}

} // namespace reticle::project
