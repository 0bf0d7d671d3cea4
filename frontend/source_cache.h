// Compiled shaders and decoded textures, kept for as long as their files and options stay the same.
#pragma once

#include "frontend/glsl/compile.h"
#include "frontend/inputs/texture.h"

#include <any>

namespace reticle {

class SourceCache {
public:
    // In the language that the file's extension names.
    CompiledShader shader(const CompileRequest& request, const SourceOptions& options);
    // As separateRegisters.
    std::vector<CompiledShader> withSeparateRegisters(std::vector<CompiledShader> stages);
    // As loadTexture and testPattern.
    Resource texture(std::span<const std::string> paths, const TextureStyle& style);
    Resource pattern(const TextureStyle& style, uint32_t width = 256, uint32_t height = 256);

    // Anything else. `make` lists the files that it reads, and runs again when one of them has changed.
    template <class T>
    T remembered(const std::string& key, const std::function<T(std::vector<std::string>& files)>& make) {
        return std::any_cast<T>(rememberedValue(key, make));
    }

    // Drops what has not been asked for since the last call.
    void dropUnused();

private:
    template <class T>
    struct Entry {
        T value;
        bool used = true;
    };
    struct Remembered {
        std::any value;
        std::vector<std::string> files;
        std::string stamp;
    };
    const std::any& rememberedValue(const std::string& key,
                                    const std::function<std::any(std::vector<std::string>&)>& make);
    Resource image(const std::string& key, const std::function<Resource()>& make);

    std::map<std::string, Entry<CompiledShader>> shaders_;
    std::map<std::string, Entry<Resource>> images_;
    std::map<std::string, Entry<Remembered>> others_;
};

// With only the file's text or module.
CompileRequest readShaderFile(const std::string& path, const SourceOptions& options);
// For a shader in a file of its own. The options, or else its extension and content, give stage and dialect.
CompileRequest requestForFile(const std::string& path, const SourceOptions& options);

} // namespace reticle
