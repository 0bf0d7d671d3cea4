#include "frontend/glsl/channel_kinds.h"

#include <fmt/core.h>

#include <map>

namespace reticle::glsl {
namespace {

// The type in each generated `sampler2D iChannelN`, by that name.
using ChannelTypes = std::map<std::string, Token*>;

ChannelTypes flatChannelsIn(Tokens& code) {
    ChannelTypes channels;
    for (size_t i = 1; i < code.size(); i++)
        if (code[i].place.generated() && code[i - 1] == "sampler2D" && code[i].text.starts_with("iChannel"))
            channels[code[i].text] = &code[i - 1];
    return channels;
}

// The types of those that are named on the line, or earlier in a statement that reaches it.
std::vector<Token*> channelsReadAt(TokenSpan code, Place line, ChannelTypes channels) {
    std::vector<Token*> types;
    bool reaches = false;
    for (auto token = code.rbegin(); token != code.rend(); ++token) {
        const bool isOnLine = token->place.file == line.file && token->place.line == line.line;
        reaches = !token->place.generated() && (isOnLine || (reaches && !token->isAnyOf({";", "{", "}"})));
        if (const auto channel = channels.extract(reaches ? token->text : ""))
            types.push_back(channel.mapped());
    }
    return types;
}

// Gives each choice of the channels another type, until the error leaves its line.
bool mendLine(const std::vector<Token*>& types, Place line, const FirstError& firstError) {
    for (const char* other : {"samplerCube", "sampler3D"}) {
        for (unsigned chosen = 1; chosen < 1U << types.size(); chosen++) {
            for (size_t i = 0; i < types.size(); i++)
                types[i]->text = (chosen >> i & 1) != 0 ? other : "sampler2D";
            const std::optional<Place> error = firstError();
            if (!error || error->file != line.file || error->line > line.line)
                return true;
        }
    }
    for (Token* type : types)
        type->text = "sampler2D";
    return false;
}

} // namespace

std::vector<std::string> inferChannelKinds(Tokens& code, const FirstError& firstError) {
    const ChannelTypes channels = flatChannelsIn(code);
    for (bool mended = true; const std::optional<Place> error = firstError();) {
        if (!mended)
            break;
        mended = mendLine(channelsReadAt(code, *error, flatChannelsIn(code)), *error, firstError);
    }
    std::vector<std::string> notices;
    for (const auto& [name, type] : channels)
        if (*type == "samplerCube")
            notices.push_back(fmt::format("{0} is read with three coordinates, so it is taken for a cubemap; "
                                          "if it is a volume, add `uniform sampler3D {0};`",
                                          name));
    return notices;
}

} // namespace reticle::glsl
