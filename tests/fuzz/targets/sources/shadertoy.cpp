// A Shadertoy export, as it is read and as an edited tab is saved into it.
#include "base/text.h"
#include "frontend/shadertoy/export_tabs.h"
#include "tests/fuzz/harness/target.h"

#include <stdexcept>

namespace reticle::fuzz {
namespace {

constexpr std::string_view exportFromApi = R"({"Shader": {"info": {"id": "a", "name": "A"}, "renderpass": [
{"type": "image", "code": "a\r\n\"b\"", "inputs": [{"channel": 0, "ctype": "buffer", "id": 257, "src": "",
 "sampler": {"filter": "mipmap", "wrap": "clamp", "vflip": "true", "srgb": false}}]},
{"type": "buffer", "name": "Buf A", "code": "\u00e9", "outputs": [{"id": 257}]},
{"type": "common", "code": ""}, {"type": "sound"}]}})";

constexpr std::string_view exportFromSite = R"([{"renderpass": [
{"type": "cubemap", "code": "c", "outputs": [{"id": "4dX3Rr"}], "inputs": [{"channel": "3", "type": "keyboard"}]},
{"type": "image", "code": "i", "inputs": [{"channel": 1, "type": "cubemap", "id": "4dX3Rr",
 "filepath": "/media/previz/cubemap00.png"}]}]}, {"info": {"name": "B"}}])";

void runOnExport(Input input) {
    SourceFile file{"a.json", "", decodeText(input).text};
    SourceFile tab = shadertoy::readTabs(file, "").front();
    tab.text = "\"code\": \\";
    file.text = shadertoy::replaceTab(file, "", tab);
    if (shadertoy::readTabs(file, "").front().text != tab.text)
        throw std::logic_error("the saved tab does not come back");
}

const Registration exportTarget({
    .name = "shadertoy",
    .run = runOnExport,
    .seeds =
        [] {
            return std::vector{bytesOf(exportFromApi), bytesOf(exportFromSite)};
        },
    .words = {"\"code\": ", "\"CODE\": \"\",", "\"shaders\": ", "\"Error\": ", "\"volume\"", "\"XsXGR8\"",
              "null", "[]", "{}", "1e999", "2.0", "\\u0000", "\\ud800", "\\\\"},
    .quickRuns = 1000,
});

} // namespace
} // namespace reticle::fuzz
