// A temporary folder for one test's files.
#pragma once

#include "base/error.h"
#include "base/files.h"

#include <cstdlib>
#include <filesystem>

namespace reticle {

class Scratch {
public:
    Scratch() : folder_((std::filesystem::temp_directory_path() / "reticle-test-XXXXXX").string()) {
        if (::mkdtemp(folder_.data()) == nullptr)
            fail("cannot-write", "cannot make {}", folder_);
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    const std::string& folder() const { return folder_; }
    std::string path(const std::string& name) const { return folder_ + "/" + name; }

    // Gives the file's path.
    std::string write(const std::string& name, std::string_view contents) const {
        std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
        writeFile(path(name), contents);
        return path(name);
    }

private:
    std::string folder_;
};

} // namespace reticle
