#include "frontend/mesh/gltf_file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "frontend/mesh/formats.h"

#include <cstring>
#include <filesystem>

namespace reticle::mesh {
namespace {

constexpr int deepestJson = 128;
constexpr uint64_t mostLoadedBytes = uint64_t{2} << 30;

// Textures are decoded later, and only if a shader wants them. The library does not check a view's range.
bool keepEncoded(tinygltf::Image* image, int, std::string*, std::string*, int, int,
                 const unsigned char* bytes, int size, void*) {
    if (image->bufferView < 0)
        image->image.assign(bytes, bytes + size);
    return true;
}

// What a glTF file names is looked for only beside it, and never fetched.
struct NamedFiles {
    const std::string& path;
    std::vector<std::string>& read;
    uint64_t bytes = 0;

    static NamedFiles& of(void* self) { return *static_cast<NamedFiles*>(self); }

    void count(uint64_t more) {
        bytes += more;
        if (bytes > mostLoadedBytes)
            failAt("too-large", path, 0, "its buffers and images take more than 2 GiB");
    }
};

// A template, because later versions of the library have one more callback.
template <class Callbacks>
void connect(Callbacks& callbacks, NamedFiles& files) {
    callbacks.user_data = &files;
    callbacks.ExpandFilePath = [](const std::string& name, void* self) {
        return fileBeside(NamedFiles::of(self).path, name);
    };
    callbacks.FileExists = [](const std::string& file, void*) {
        std::error_code missing;
        return std::filesystem::is_regular_file(file, missing);
    };
    callbacks.ReadWholeFile = [](std::vector<unsigned char>* contents, std::string*, const std::string& file,
                                 void* self) {
        NamedFiles::of(self).count(std::filesystem::file_size(file));
        NamedFiles::of(self).read.push_back(file);
        const Blob bytes(readFile(file));
        contents->assign(bytes.as<unsigned char>().begin(), bytes.as<unsigned char>().end());
        return true;
    };
    callbacks.WriteWholeFile = [](std::string*, const std::string&, const std::vector<unsigned char>&,
                                  void*) { return false; };
    if constexpr (requires { callbacks.GetFileSizeInBytes; })
        callbacks.GetFileSizeInBytes = [](size_t* size, std::string*, const std::string& file, void*) {
            *size = std::filesystem::file_size(file);
            return true;
        };
}

// The library recurses into nested values. Gives the number of buffers.
uint64_t checkJson(const std::string& path, std::string_view json) {
    int depth = 0;
    bool isInBuffers = false;
    uint64_t buffers = 0;
    for (size_t at = 0; at < json.size(); ++at) {
        if (json[at] == '"') {
            isInBuffers = depth == 1 ? json.substr(at).starts_with("\"buffers\"") : isInBuffers;
            for (++at; at < json.size() && json[at] != '"'; ++at)
                at += json[at] == '\\' ? 1 : 0;
        } else if (json[at] == '[' || json[at] == '{') {
            buffers += isInBuffers && depth == 2 ? 1 : 0;
            if (++depth > deepestJson)
                failAt("too-large", path, 0, fmt::format("its JSON may be nested {} deep", deepestJson));
        } else if (json[at] == ']' || json[at] == '}') {
            --depth;
        }
    }
    return buffers;
}

// A header of 12 bytes, then chunks that each start with their length and their type.
void checkChunks(const std::string& path, std::string_view file, NamedFiles& files) {
    const auto chunkAt = [&](size_t start) {
        uint32_t length = 0;
        if (start + 8 <= file.size())
            std::memcpy(&length, &file[start], sizeof length);
        if (start + 8 + length > file.size())
            failAt("bad-input", path, 0, "this glTF file is cut short");
        return file.substr(start + 8, length);
    };
    const std::string_view json = chunkAt(12);
    const uint64_t buffers = checkJson(path, json);
    // Each buffer that names no file gets a copy of the second chunk.
    if (const size_t end = 20 + json.size(); end < file.size())
        files.count(buffers * chunkAt(end).size());
}

} // namespace

tinygltf::Model parseGltf(const std::string& path, std::vector<std::string>& files) {
    const Blob file(readFile(path));
    const std::string_view bytes(file.as<char>().data(), file.size());
    NamedFiles named{path, files};
    tinygltf::FsCallbacks callbacks{};
    connect(callbacks, named);
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(callbacks);
    loader.SetImageLoader(keepEncoded, nullptr);
    tinygltf::Model model;
    std::string errors;
    std::string warnings;
    bool loaded = false;
    try {
        if (bytes.starts_with("glTF")) {
            checkChunks(path, bytes, named);
            loaded = loader.LoadBinaryFromMemory(&model, &errors, &warnings, file.as<unsigned char>().data(),
                                                 file.size(), "");
        } else {
            const std::string text = decodeText(file.bytes()).text;
            checkJson(path, text);
            loaded = loader.LoadASCIIFromString(&model, &errors, &warnings, text.data(), text.size(), "");
        }
    } catch (const Error&) {
        throw;
    } catch (const std::exception& error) {
        errors = error.what();
    }
    for (const std::string& extension : model.extensionsRequired)
        if (extension.ends_with("_compression"))
            failAt("unsupported", path, 0, fmt::format("the extension {} is not supported", extension));
    if (!loaded)
        failAt("bad-input", path, 0,
               fmt::format("cannot read this as glTF: {}", errors.substr(0, errors.find('\n'))));
    return model;
}

} // namespace reticle::mesh
