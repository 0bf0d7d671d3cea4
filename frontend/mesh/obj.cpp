#include "base/error.h"
#include "base/text.h"
#include "frontend/mesh/formats.h"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>

namespace reticle::mesh {
namespace {

constexpr size_t mostCorners = 4096;
constexpr size_t mostMaterialMiB = 8;

// The library splits it at spaces, and takes a backslash for an escape.
std::string materialLibraryLine(const std::string& path, std::string_view names) {
    std::error_code missing;
    const bool isOneFile = std::filesystem::exists(fileBeside(path, names), missing);
    std::string line = "mtllib ";
    for (size_t at = 0; at < names.size(); ++at) {
        if (names[at] == ' ' && isOneFile)
            line += '\\';
        line += names[at] == '\\' && !names.substr(at).starts_with("\\ ") ? '/' : names[at];
    }
    return line;
}

// Only the statements that Reticle uses reach the library, which bounds nothing. Lines keep their numbers.
std::string usedStatements(const std::string& path, std::string_view text) {
    constexpr std::string_view blanks = " \t";
    std::string used;
    uint64_t vertices = 0;
    uint64_t triangles = 0;
    uint64_t libraries = 0;
    for (int number = 1; !text.empty(); ++number, used += '\n') {
        std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
        line = line.substr(0, line.find_last_not_of(blanks) + 1);
        const std::string_view keyword = line.substr(0, line.find_first_of(blanks));
        if (keyword == "v" || keyword == "vn" || keyword == "vt") {
            vertices += keyword == "v" ? 1 : 0;
            // Some exporters write the decimal comma of their locale.
            std::ranges::replace_copy(line, std::back_inserter(used), ',', '.');
        } else if (keyword == "f") {
            line = line.substr(0, line.find('#'));
            size_t corners = 0;
            for (size_t at = 1; (at = line.find_first_not_of(blanks, at)) != line.npos; ++corners)
                at = line.find_first_of(blanks, at);
            if (corners > mostCorners)
                failAt("too-large", path, number, fmt::format("a face may have {} corners", mostCorners));
            triangles += std::max<size_t>(corners, 2) - 2;
            used += line;
        } else if (keyword == "s" || keyword == "usemtl") {
            used += line;
        } else if (keyword == "mtllib" && line != keyword) {
            ++libraries;
            used += materialLibraryLine(path, line.substr(line.find_first_not_of(blanks, keyword.size())));
        }
        checkMeshSize(path, vertices, triangles, libraries);
    }
    return used;
}

// A mesh is of use without its materials, so a library that cannot be read is only a warning.
class MaterialLibraries : public tinyobj::MaterialReader {
public:
    MaterialLibraries(const std::string& path, Mesh& mesh) : path_(path), mesh_(mesh) {}

    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* byName, std::string* warnings, std::string* errors) override {
        const std::string file = fileBeside(path_, name);
        if (!tried_.insert(file).second)
            return false;
        mesh_.files.push_back(file);
        std::error_code missing;
        const uint64_t size = std::filesystem::file_size(file, missing);
        bytes_ += missing ? 0 : size;
        if (bytes_ > mostMaterialMiB << 20)
            failAt("too-large", file, 0, fmt::format("a mesh's materials may have {} MiB", mostMaterialMiB));
        checkMeshSize(path_, 0, 0, tried_.size());
        try {
            std::istringstream text(readText(file).text);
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
    std::set<std::string> tried_;
    uint64_t bytes_ = 0;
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
                material.diffuse_texname.empty() ? "" : fileBeside(path, material.diffuse_texname)};
}

} // namespace

Mesh readObj(const std::string& path) {
    Mesh mesh;
    std::istringstream text(usedStatements(path, readText(path).text));
    MaterialLibraries libraries(path, mesh);
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warnings;
    std::string errors;
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warnings, &errors, &text, &libraries))
        failAt("bad-input", path, 0, errors.substr(0, errors.find('\n')));
    // The library leaves such a face out.
    if (warnings.find("invalid vertex index") != std::string::npos)
        failAt("bad-input", path, 0, "a face names a vertex that is not there");
    checkMeshSize(path, 0, 0, materials.size());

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
            checkMeshSize(path, known.size(), 0, 0);
            if (isNew)
                part.vertices.push_back(vertexAt(path, attributes, index));
            part.indices.push_back(entry->second);
        }
    }
    return mesh;
}

} // namespace reticle::mesh
