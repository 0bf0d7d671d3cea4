#include "tests/fuzz/harness/workplace.h"

#include "tests/support/scratch.h"

#include <filesystem>
#include <fstream>

namespace reticle::fuzz {

std::string saveInWorkplace(const std::string& name, Input contents) {
    static const Scratch workplace;
    std::string path = workplace.path(name);
    std::filesystem::create_directories(std::filesystem::path(path).parent_path());
    std::ofstream(path, std::ios::binary) << textOf(contents);
    return path;
}

} // namespace reticle::fuzz
