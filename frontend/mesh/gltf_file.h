// Has the library parse a .gltf or .glb file, after the checks that it needs to be safe on any.
#pragma once

#include <tiny_gltf.h>

namespace reticle::mesh {

// Adds the files that it reads to `files`. An image is left encoded, or in its buffer view.
tinygltf::Model parseGltf(const std::string& path, std::vector<std::string>& files);

} // namespace reticle::mesh
