// renderdoc_subject FILE: draws a Shadertoy shader at 160x90, between the labels at which RenderDoc begins
// and ends a capture.
#include "base/files.h"
#include "tests/support/vulkan/program.h"

#include <cstdio>

namespace {

using namespace reticle::vulkan_test;

constexpr VkExtent2D extent{160, 90};

std::string fragmentShaderOf(const std::string& path) {
    const reticle::Bytes text = reticle::readFile(path);
    return "layout(push_constant) uniform Inputs { vec3 iResolution; float iTime; int iFrame; };\n" +
           std::string(reinterpret_cast<const char*>(text.data()), text.size()) +
           "\nlayout(location = 0) out vec4 outColor;\n"
           "void main() { mainImage(outColor, vec2(gl_FragCoord.x, iResolution.y - gl_FragCoord.y)); }\n";
}

void drawForRenderDoc(const std::string& path) {
    Program program({});
    const Image image = program.image("picture", {.extent = extent});
    VkPipelineLayout layout = program.layout();
    VkPipeline pipeline =
        program.graphics({.fragment = fragmentShaderOf(path),
                          .layout = layout,
                          .dynamic = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}});
    const auto insertLabel = [&](const char* text) {
        const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, text};
        program.run([&](VkCommandBuffer commands) {
            program.function<PFN_vkCmdInsertDebugUtilsLabelEXT>("vkCmdInsertDebugUtilsLabelEXT")(commands,
                                                                                                 &label);
        });
    };
    insertLabel("capture-marker,begin_capture");
    program.run([&](VkCommandBuffer commands) {
        const VkRect2D area{{}, extent};
        const VkViewport viewport{0, 0, extent.width, extent.height, 0, 1};
        beginRendering(commands, {attachment(image, VK_ATTACHMENT_LOAD_OP_CLEAR)}, nullptr, 0, area);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        vkCmdSetViewport(commands, 0, 1, &viewport);
        vkCmdSetScissor(commands, 0, 1, &area);
        const float inputs[] = {extent.width, extent.height, 1, 0, 0};
        push(commands, layout, inputs);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdEndRendering(commands);
    });
    insertLabel("capture-marker,end_capture");
}

} // namespace

int main(int count, char** arguments) try {
    drawForRenderDoc(count == 2 ? arguments[1] : "");
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
