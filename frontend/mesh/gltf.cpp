#include "base/error.h"
#include "frontend/data/scalar.h"
#include "frontend/mesh/formats.h"
#include "frontend/mesh/gltf_file.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace reticle::mesh {
namespace {

constexpr size_t mostElements = 3 * mostTriangles;
// Of accessors that have no data, and so cost their file nothing.
constexpr size_t mostImpliedVertices = 65536;

glm::mat4 localTransform(const tinygltf::Node& node) {
    if (node.matrix.size() == 16)
        return glm::make_mat4(node.matrix.data());
    glm::dmat4 transform(1);
    if (node.translation.size() == 3)
        transform = glm::translate(transform, glm::make_vec3(node.translation.data()));
    if (node.rotation.size() == 4)
        transform *= glm::mat4_cast(
            glm::dquat(node.rotation[3], node.rotation[0], node.rotation[1], node.rotation[2]));
    if (node.scale.size() == 3)
        transform = glm::scale(transform, glm::make_vec3(node.scale.data()));
    return transform;
}

std::vector<uint32_t> asTriangleList(const std::vector<uint32_t>& indices, int mode) {
    if (mode != TINYGLTF_MODE_TRIANGLE_STRIP && mode != TINYGLTF_MODE_TRIANGLE_FAN)
        return {indices.begin(), indices.end() - indices.size() % 3};
    std::vector<uint32_t> list;
    for (size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
            list.insert(list.end(), {indices[i + 1], indices[i + 2], indices[0]});
        else
            list.insert(list.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
    }
    return list;
}

void moveToScene(MeshPart& part, const glm::mat4& transform) {
    const glm::mat3 normalTransform = glm::transpose(glm::inverse(glm::mat3(transform)));
    const bool mirrors = glm::determinant(glm::mat3(transform)) < 0;
    for (ModelVertex& vertex : part.vertices) {
        vertex.position = toArray(transform * glm::vec4(toVector(vertex.position), 1));
        vertex.normal = toArray(unitOrZero(normalTransform * toVector(vertex.normal)));
        const glm::vec3 tangent = unitOrZero(glm::mat3(transform) * glm::vec3(toVector(vertex.tangent)));
        vertex.tangent = {tangent.x, tangent.y, tangent.z, mirrors ? -vertex.tangent[3] : vertex.tangent[3]};
    }
    for (size_t first = 0; mirrors && first < part.indices.size(); first += 3)
        std::swap(part.indices[first + 1], part.indices[first + 2]);
}

// The library parses the file, but checks none of the indices and ranges in it.
class GltfScene {
public:
    GltfScene(const std::string& path, const tinygltf::Model& model, Mesh& mesh)
        : path_(path), model_(model), mesh_(mesh) {}

    void addAll() {
        if (model_.scenes.empty()) {
            for (const tinygltf::Mesh& mesh : model_.meshes)
                addMesh(mesh, mesh.name, glm::mat4(1));
            return;
        }
        std::vector<std::pair<int, glm::mat4>> nodes;
        const auto queue = [&](int node, const glm::mat4& transform) {
            item(model_.nodes, node, "node");
            if (nodes.size() == model_.nodes.size())
                fail("a node has two parents, or is its own ancestor");
            nodes.emplace_back(node, transform);
        };
        for (const int root : item(model_.scenes, std::max(model_.defaultScene, 0), "scene").nodes)
            queue(root, glm::mat4(1));
        for (size_t next = 0; next < nodes.size(); ++next) {
            const tinygltf::Node& node = model_.nodes[nodes[next].first];
            const glm::mat4 transform = nodes[next].second * localTransform(node);
            if (node.mesh >= 0)
                addMesh(item(model_.meshes, node.mesh, "mesh"), node.name, transform);
            for (const int child : node.children)
                queue(child, transform);
        }
    }

private:
    [[noreturn]] void fail(const std::string& message) const { failAt("bad-input", path_, 0, message); }

    template <class T>
    const T& item(const std::vector<T>& items, int index, const char* kind) const {
        if (index < 0 || static_cast<size_t>(index) >= items.size())
            fail(fmt::format("there is no {} {}", kind, index));
        return items[index];
    }

    Scalar scalarOf(int componentType) const {
        switch (componentType) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return {Scalar::Kind::Signed, 1};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return {Scalar::Kind::Unsigned, 1};
        case TINYGLTF_COMPONENT_TYPE_SHORT: return {Scalar::Kind::Signed, 2};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return {Scalar::Kind::Unsigned, 2};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return {Scalar::Kind::Unsigned, 4};
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return {Scalar::Kind::Float, 4};
        default: fail(fmt::format("unknown component type {}", componentType));
        }
    }

    std::vector<double> readView(int viewIndex, size_t offset, int componentType, size_t count,
                                 size_t width) const {
        const tinygltf::BufferView& view = item(model_.bufferViews, viewIndex, "buffer view");
        const auto bytes = std::as_bytes(std::span(item(model_.buffers, view.buffer, "buffer").data));
        const Scalar scalar = scalarOf(componentType);
        const size_t stride = view.byteStride != 0 ? view.byteStride : width * scalar.bytes;
        const Number end = Number(offset) + (Number(count) - 1) * stride + width * scalar.bytes;
        if (end > view.byteLength || Number(view.byteOffset) + view.byteLength > bytes.size())
            fail("an accessor reaches past the end of its buffer");
        std::vector<double> values(count * width);
        for (size_t i = 0; i < values.size(); ++i)
            values[i] = loadScalar(
                scalar, &bytes[view.byteOffset + offset + i / width * stride + i % width * scalar.bytes]);
        return values;
    }

    static size_t widthOf(const tinygltf::Accessor& accessor) {
        return std::max(tinygltf::GetNumComponentsInType(accessor.type), 1);
    }

    std::vector<double> readAccessor(const tinygltf::Accessor& accessor) const {
        const size_t width = widthOf(accessor);
        if (accessor.count > mostElements / width ||
            (accessor.sparse.isSparse && static_cast<size_t>(accessor.sparse.count) > accessor.count))
            fail("an accessor has too many elements");
        std::vector<double> values = accessor.bufferView < 0
                                         ? std::vector<double>(accessor.count * width)
                                         : readView(accessor.bufferView, accessor.byteOffset,
                                                    accessor.componentType, accessor.count, width);
        if (const auto& sparse = accessor.sparse; sparse.isSparse) {
            const auto places = readView(sparse.indices.bufferView, sparse.indices.byteOffset,
                                         sparse.indices.componentType, sparse.count, 1);
            const auto changes = readView(sparse.values.bufferView, sparse.values.byteOffset,
                                          accessor.componentType, sparse.count, width);
            for (size_t i = 0; i < places.size(); ++i)
                std::copy_n(&changes[i * width], width,
                            &values[checkedIndex(places[i], accessor.count) * width]);
        }
        const Scalar scalar = scalarOf(accessor.componentType);
        if (accessor.normalized && scalar.kind != Scalar::Kind::Float) {
            const double largest =
                std::ldexp(1.0, scalar.bytes * 8 - (scalar.kind == Scalar::Kind::Signed ? 1 : 0)) - 1;
            for (double& value : values)
                value = std::max(value / largest, -1.0);
        }
        return values;
    }

    uint32_t checkedIndex(double index, size_t count) const {
        if (!(index >= 0 && index < count))
            fail(fmt::format("there is no vertex {} among {}", index, count));
        return static_cast<uint32_t>(index);
    }

    template <size_t N>
    void readAttribute(const tinygltf::Primitive& primitive, const std::string& name,
                       std::array<float, N> ModelVertex::*member, MeshPart& part) const {
        if (!primitive.attributes.contains(name))
            return;
        const tinygltf::Accessor& accessor =
            item(model_.accessors, primitive.attributes.at(name), "accessor");
        if (name != "POSITION" && accessor.count != part.vertices.size())
            fail(fmt::format("{} has {} elements for {} vertices", name, accessor.count,
                             part.vertices.size()));
        const std::vector<double> values = readAccessor(accessor);
        part.vertices.resize(accessor.count);
        for (size_t i = 0; i < accessor.count; ++i)
            std::copy_n(&values[i * widthOf(accessor)], std::min(N, widthOf(accessor)),
                        (part.vertices[i].*member).begin());
    }

    Blob fileOf(const tinygltf::Image& image) const {
        if (image.bufferView < 0)
            return Blob::copyOf(image.image);
        const tinygltf::BufferView& view = item(model_.bufferViews, image.bufferView, "buffer view");
        const std::span bytes(item(model_.buffers, view.buffer, "buffer").data);
        if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset)
            fail("an image reaches past the end of its buffer");
        return Blob::copyOf(bytes.subspan(view.byteOffset, view.byteLength));
    }

    // Before anything is read, since nodes can repeat a mesh any number of times.
    void count(const tinygltf::Primitive& primitive) {
        const auto position = primitive.attributes.find("POSITION");
        uint64_t corners = 0;
        if (position != primitive.attributes.end()) {
            const tinygltf::Accessor& accessor = item(model_.accessors, position->second, "accessor");
            corners = std::min<uint64_t>(accessor.count, UINT32_MAX);
            vertices_ += corners;
            impliedVertices_ += accessor.bufferView < 0 ? corners : 0;
            if (impliedVertices_ > mostImpliedVertices)
                fail("the positions of a primitive have no data");
        }
        if (primitive.indices >= 0)
            corners =
                std::min<uint64_t>(item(model_.accessors, primitive.indices, "accessor").count, UINT32_MAX);
        triangles_ += primitive.mode > TINYGLTF_MODE_TRIANGLES ? corners : corners / 3;
        checkMeshSize(path_, vertices_, triangles_, ++primitives_);
    }

    void readMaterial(const tinygltf::Material& material, MeshPart& part) {
        const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
        std::copy_n(pbr.baseColorFactor.begin(), std::min<size_t>(pbr.baseColorFactor.size(), 4),
                    part.baseColor.begin());
        const int source = pbr.baseColorTexture.index < 0
                               ? -1
                               : item(model_.textures, pbr.baseColorTexture.index, "texture").source;
        if (source < 0)
            return;
        const tinygltf::Image& image = item(model_.images, source, "image");
        if (!image.uri.empty() && image.image.empty()) {
            part.texturePath = fileBeside(path_, image.uri);
            return;
        }
        const auto [entry, isNew] = textures_.try_emplace(source);
        if (isNew)
            entry->second = fileOf(image);
        part.textureFile = entry->second;
    }

    void addMesh(const tinygltf::Mesh& mesh, const std::string& nodeName, const glm::mat4& transform) {
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            count(primitive);
            if (primitive.mode >= 0 && primitive.mode < TINYGLTF_MODE_TRIANGLES) {
                mesh_.warnings.emplace_back("its points and lines are left out");
                continue;
            }
            MeshPart& part =
                mesh_.parts.emplace_back(MeshPart{.name = nodeName.empty() ? mesh.name : nodeName});
            readAttribute(primitive, "POSITION", &ModelVertex::position, part);
            readAttribute(primitive, "NORMAL", &ModelVertex::normal, part);
            readAttribute(primitive, "TEXCOORD_0", &ModelVertex::uv, part);
            readAttribute(primitive, "TANGENT", &ModelVertex::tangent, part);
            readAttribute(primitive, "COLOR_0", &ModelVertex::color, part);
            std::vector<uint32_t> indices(primitive.indices < 0 ? part.vertices.size() : 0);
            std::iota(indices.begin(), indices.end(), 0);
            if (primitive.indices >= 0)
                for (const double index : readAccessor(item(model_.accessors, primitive.indices, "accessor")))
                    indices.push_back(checkedIndex(index, part.vertices.size()));
            part.indices = asTriangleList(indices, primitive.mode);
            if (primitive.material >= 0)
                readMaterial(item(model_.materials, primitive.material, "material"), part);
            moveToScene(part, transform);
        }
    }

    const std::string& path_;
    const tinygltf::Model& model_;
    Mesh& mesh_;
    std::map<int, Blob> textures_; // By image.
    uint64_t vertices_ = 0;
    uint64_t impliedVertices_ = 0;
    uint64_t triangles_ = 0;
    uint64_t primitives_ = 0;
};

} // namespace

Mesh readGltf(const std::string& path) {
    Mesh mesh;
    const tinygltf::Model model = parseGltf(path, mesh.files);
    if (!model.skins.empty() || !model.animations.empty())
        mesh.warnings.emplace_back("its skins and animations are not applied");
    GltfScene(path, model, mesh).addAll();
    return mesh;
}

} // namespace reticle::mesh
