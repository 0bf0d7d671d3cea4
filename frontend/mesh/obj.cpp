#include "base/error.h"
#include "base/text.h"
#include "frontend/mesh/formats.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>

namespace reticle::mesh {
namespace {

std::string besideFile(const std::string& path, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return (std::filesystem::path(path).parent_path() / name).string();
}

// A mesh is of use without its materials, so a library that cannot be read is only a warning.
class MaterialLibraries : public tinyobj::MaterialReader {
public:
    MaterialLibraries(const std::string& path, Mesh& mesh) : path_(path), mesh_(mesh) {}

    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* byName, std::string* warnings, std::string* errors) override {
        mesh_.files.push_back(besideFile(path_, name));
        try {
            std::istringstream text(readText(mesh_.files.back()).text);
            tinyobj::LoadMtl(byName, materials, &text, warnings, errors);
            return true;
        } catch (const Error&) {
            mesh_.warnings.push_back(fmt::format("cannot read the materials in {}", name));
            return false;
        }
    }

private:
    const std::string& path_;
    Mesh& mesh_;
};

template <size_t N>
void copyAttribute(const std::string& path, const std::vector<float>& values, int index, float* to) {
    if (index < 0 || static_cast<size_t>(index) >= values.size() / N)
        failAt("bad-input", path, 0,
               "a face names a vertex, a normal or a texture coordinate that is not there");
    std::copy_n(&values[index * N], N, to);
}

ModelVertex vertexAt(const std::string& path, const tinyobj::attrib_t& attributes,
                     const tinyobj::index_t& index) {
    ModelVertex vertex;
    copyAttribute<3>(path, attributes.vertices, index.vertex_index, vertex.position.data());
    if (!attributes.colors.empty())
        copyAttribute<3>(path, attributes.colors, index.vertex_index, vertex.color.data());
    if (index.normal_index != -1)
        copyAttribute<3>(path, attributes.normals, index.normal_index, vertex.normal.data());
    if (index.texcoord_index != -1) {
        copyAttribute<2>(path, attributes.texcoords, index.texcoord_index, vertex.uv.data());
        vertex.uv[1] = 1 - vertex.uv[1];
    }
    return vertex;
}

MeshPart partOfMaterial(const std::string& path, const tinyobj::material_t& material) {
    return {.name = material.name,
            .baseColor = {material.diffuse[0], material.diffuse[1], material.diffuse[2], material.dissolve},
            .texturePath =
                material.diffuse_texname.empty() ? "" : besideFile(path, material.diffuse_texname)};
}

} // namespace

Mesh readObj(const std::string& path) {
    Mesh mesh;
    std::istringstream text(readText(path).text);
    MaterialLibraries libraries(path, mesh);
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warnings;
    std::string errors;
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warnings, &errors, &text, &libraries))
        failAt("bad-input", path, 0, errors.substr(0, errors.find('\n')));

    // Faces with no material go into the first part.
    mesh.parts.emplace_back();
    for (const tinyobj::material_t& material : materials)
        mesh.parts.push_back(partOfMaterial(path, material));
    std::map<std::array<int64_t, 4>, uint32_t> known;
    int64_t face = 0;
    for (const tinyobj::shape_t& shape : shapes) {
        for (size_t corner = 0; corner < shape.mesh.indices.size(); ++corner) {
            face += corner % 3 == 0 ? 1 : 0;
            const tinyobj::index_t& index = shape.mesh.indices[corner];
            const int partIndex = shape.mesh.material_ids.at(corner / 3) + 1;
            MeshPart& part = mesh.parts.at(partIndex);
            // With no normals, faces share a vertex only within a smoothing group.
            const int64_t group = shape.mesh.smoothing_group_ids.at(corner / 3);
            const int64_t normal = index.normal_index != -1 ? index.normal_index
                                   : group != 0             ? -2 * group
                                                            : -2 * face - 1;
            const auto [entry, isNew] = known.try_emplace(
                {partIndex, index.vertex_index, normal, index.texcoord_index}, part.vertices.size());
            if (isNew)
                part.vertices.push_back(vertexAt(path, attributes, index));
            part.indices.push_back(entry->second);
        }
    }
    return mesh;
}

} // namespace reticle::mesh
