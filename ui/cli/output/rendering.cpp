#include "ui/cli/output/rendering.h"

#include "base/saving/save.h"

#include <fmt/core.h>

namespace reticle {

void saveRendering(const Rendering& rendering, const std::string& file) {
    if (rendering.picture)
        savePicture(file, *rendering.picture);
    else
        saveBuffer(file, rendering.bytes.bytes(), rendering.wordFormat);
}

Json jsonOfSaved(const Rendering& rendering, const std::string& file) {
    Json json = Json::object({{"file", file}, {"resource", rendering.resource}});
    if (const auto& picture = rendering.picture) {
        json.add("width", picture->width);
        json.add("height", picture->height);
        json.add("format", formatInfo(picture->format).name);
    } else {
        json.add("bytes", rendering.bytes.size());
    }
    return json;
}

StyledText textOfSaved(const Rendering& rendering, const std::string& file) {
    const auto& picture = rendering.picture;
    const std::string extent = picture ? fmt::format("{}x{}", picture->width, picture->height)
                                       : counted(rendering.bytes.size(), "byte");
    return StyledText("Saved ")
        .add(file, Style::Place)
        .add(fmt::format(": {}, {}", rendering.resource, extent));
}

} // namespace reticle
