#include "bench/targets/many_draws.h"

#include "frame/trace/trace_file.h"
#include "frontend/source.h"

#include <algorithm>
#include <cstring>
#include <random>

namespace reticle::bench {
namespace {

Frame frameWithOneSquare(const Scratch& scratch) {
    scratch.write("square.vert", R"(#version 450
        layout(push_constant) uniform Place { vec3 centre; };
        layout(location = 0) out vec2 uv;
        void main() {
            uv = vec2((0x32 >> gl_VertexIndex) & 1, (0x2C >> gl_VertexIndex) & 1);
            gl_Position = vec4(centre.xy + (uv - 0.5) * 0.08, centre.z, 1);
        })");
    scratch.write("square.frag", R"(#version 450
        layout(binding = 0) uniform sampler2D albedo;
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 color;
        void main() { color = texture(albedo, uv); })");
    return SourceLoader()
        .load(scratch.write("squares.toml", R"(version = 1
            size = [1280, 720]
            [[pass]]
            vertex = "square.vert"
            fragment = "square.frag"
            vertices = 6
            depth = true)"),
              {})
        .frame;
}

// It compresses to about a half, as photographs do.
Resource noiseTexture(uint32_t number) {
    const ImageShape shape{.format = VK_FORMAT_R8G8B8A8_UNORM, .width = 1024, .height = 1024};
    const auto make = [number, size = byteSize(shape)] {
        Bytes bytes(size);
        std::mt19937_64 random(number);
        for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
            const uint64_t texels = random() & 0xF0F0F0F0F0F0F0F0;
            std::memcpy(&bytes[at], &texels, sizeof texels);
        }
        return bytes;
    };
    return {fmt::format("texture{}", number), byteSize(shape), shape, Blob(byteSize(shape), make)};
}

} // namespace

std::string saveManyDraws(const Scratch& scratch, uint32_t draws, uint32_t textures) {
    Frame frame = frameWithOneSquare(scratch);
    const auto firstTexture = static_cast<uint32_t>(frame.resources.size());
    for (uint32_t number = 0; number < textures; ++number)
        frame.add(noiseTexture(number));
    const auto square = std::ranges::find_if(
        frame.commands, [](const Command& command) { return std::holds_alternative<Draw>(command.action); });
    std::vector<Command> squares(draws, *square);
    std::mt19937 random(1);
    std::uniform_real_distribution<float> across(-1, 1);
    for (uint32_t number = 0; number < draws; ++number) {
        ShaderInputs& inputs = std::get<Draw>(squares[number].action).inputs;
        inputs.descriptors.at(0).elements.edit().at(0).image = {{firstTexture + number % textures}};
        const float reach = number % 100 == 50 ? 0 : 1;
        // The one that is seen there comes half way, so that neither end of the frame finds it at once.
        const float depth = number == draws / 2 + 50
                                ? 0.1F
                                : 0.2F + 0.7F * static_cast<float>(number) / static_cast<float>(draws);
        const std::array centre{across(random) * reach, across(random) * reach, depth};
        std::memcpy(inputs.pushConstants.data(), centre.data(), sizeof centre);
    }
    frame.commands.insert(frame.commands.erase(square), squares.begin(), squares.end());
    std::string path = scratch.path(fmt::format("draws{}.rtrace", draws));
    saveTrace(frame, path);
    return path;
}

} // namespace reticle::bench
