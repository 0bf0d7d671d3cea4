#include "frontend/shadertoy/export.h"

#include "base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace reticle::shadertoy {
namespace {

using Json = nlohmann::json;

struct TabIds {
    Tab tab;
    std::string_view name;
    std::string_view apiId;
    std::string_view siteId;
    std::string_view preview; // The picture that stands for it among a channel's media.
};

constexpr TabIds tabIds[] = {
    {Tab::BufferA, "Buffer A", "257", "4dXGR8", "/previz/buffer00.png"},
    {Tab::BufferB, "Buffer B", "258", "XsXGR8", "/previz/buffer01.png"},
    {Tab::BufferC, "Buffer C", "259", "4sXGR8", "/previz/buffer02.png"},
    {Tab::BufferD, "Buffer D", "260", "XdfGR8", "/previz/buffer03.png"},
    {Tab::CubeA, "Cube A", "41", "4dX3Rr", "/previz/cubemap00.png"},
};

// The first of these members that is there. Numbers and booleans come both bare and in quotes.
std::string textOf(const Json& object, std::initializer_list<const char*> keys) {
    for (const char* key : keys)
        if (const auto member = object.find(key);
            member != object.end() && member->is_primitive() && !member->is_null())
            return member->is_string() ? member->get<std::string>() : member->dump();
    return "";
}

const Json& memberOf(const Json& object, const char* key) {
    static const Json absent;
    const auto member = object.find(key);
    return member != object.end() ? *member : absent;
}

std::optional<Tab> findTab(const std::string& id, const std::string& name, const std::string& media) {
    for (const TabIds& ids : tabIds)
        if (id == ids.apiId || id == ids.siteId)
            return ids.tab;
    // Old exports say "Buf A".
    for (const TabIds& ids : tabIds)
        if (media.ends_with(ids.preview) ||
            (name.starts_with(ids.name.substr(0, 3)) && name.back() == ids.name.back()))
            return ids.tab;
    return std::nullopt;
}

class ExportReader {
public:
    explicit ExportReader(const SourceFile& file) : file_(file) {}

    Export read(const std::string& wanted) {
        const Json document = parse();
        const Json& passes = memberOf(choose(document, wanted), "renderpass");
        if (!passes.is_array())
            refuse("this is no Shadertoy export: it has no list called \"renderpass\"");
        for (const Json& pass : passes)
            readPass(pass);
        std::ranges::stable_sort(result_.passes, {}, &Pass::tab);
        if (const auto twice = std::ranges::adjacent_find(result_.passes, {}, &Pass::tab);
            twice != result_.passes.end())
            refuse(fmt::format("there are two passes for {}", nameOf(twice->tab)));
        if (result_.passes.empty() || result_.passes.back().tab != Tab::Image)
            refuse("there is no Image pass");
        return std::move(result_);
    }

private:
    [[noreturn]] void refuse(const std::string& message, int line = 0) const {
        failAt("bad-input", file_.name, line, message);
    }

    Json parse() const {
        try {
            return Json::parse(file_.text);
        } catch (const Json::parse_error& error) {
            const std::string_view before =
                std::string_view(file_.text).substr(0, std::max<size_t>(error.byte, 1) - 1);
            const std::string what = error.what();
            const size_t start = what.find(": ") + 2;
            refuse("malformed JSON: " + what.substr(start, what.find("; last read") - start),
                   static_cast<int>(std::ranges::count(before, '\n')) + 1);
        } catch (const Json::exception& error) {
            refuse(fmt::format("malformed JSON: {}", error.what()));
        }
    }

    static const Json& unwrap(const Json& shader) {
        return shader.contains("Shader") ? shader["Shader"] : shader;
    }

    const Json& choose(const Json& document, const std::string& wanted) {
        if (const std::string error = textOf(document, {"Error"}); !error.empty())
            refuse("instead of a shader, this holds an error from Shadertoy: " + error);
        const Json& list = document.contains("shaders") ? document["shaders"] : document;
        if (!list.is_array() || list.empty())
            return unwrap(list);
        std::vector<std::string> names;
        for (const Json& entry : list) {
            const Json& info = memberOf(unwrap(entry), "info");
            names.push_back(textOf(info, {"name", "id"}));
            if (!wanted.empty() && (wanted == names.back() || wanted == textOf(info, {"id"})))
                return unwrap(entry);
        }
        if (!wanted.empty())
            refuse(fmt::format("--entry: there is no shader '{}'; this file has {}", wanted,
                               fmt::join(names, ", ")));
        if (list.size() > 1)
            result_.notices.push_back(fmt::format(
                "this is the first of {} shaders, '{}'; --entry NAME opens another", list.size(), names[0]));
        return unwrap(list[0]);
    }

    void readPass(const Json& json) {
        const std::string type = textOf(json, {"type"});
        const std::string name = textOf(json, {"name"});
        if (type == "sound") {
            result_.notices.emplace_back("the Sound pass is skipped");
            return;
        }
        if (!memberOf(json, "code").is_string())
            refuse(fmt::format("the pass '{}' has no code", name));
        const std::string raw = textOf(json, {"code"});
        const std::string code = decodeText(std::as_bytes(std::span(raw))).text;
        if (type == "common") {
            result_.common = {"Common", "", code};
            return;
        }
        const Json& outputs = memberOf(json, "outputs");
        const std::string id = outputs.is_array() && !outputs.empty() ? textOf(outputs[0], {"id"}) : "";
        const auto tab = type == "image"     ? Tab::Image
                         : type == "cubemap" ? Tab::CubeA
                         : type == "buffer"  ? findTab(id, name, "")
                                             : std::nullopt;
        if (!tab)
            refuse(fmt::format("cannot tell which tab the pass '{}' of type '{}' is", name, type));
        Pass& pass = result_.passes.emplace_back(Pass{*tab, {nameOf(*tab), "", code}});
        for (const Json& input : memberOf(json, "inputs")) {
            const std::string number = textOf(input, {"channel"});
            if (number.size() != 1 || number[0] < '0' || number[0] > '3')
                refuse(fmt::format("{} has an input for channel '{}', but channels go from 0 to 3",
                                   pass.code.name, number));
            pass.channels[number[0] - '0'] = readChannel(input, pass.code.name);
        }
    }

    Channel readChannel(const Json& input, const std::string& passName) const {
        const std::string type = textOf(input, {"ctype", "type"});
        const Json& sampler = memberOf(input, "sampler");
        const std::string filter = textOf(sampler, {"filter"});
        Channel channel{.media = textOf(input, {"src", "filepath"}),
                        .filter = filter == "nearest"  ? Channel::Filter::Nearest
                                  : filter == "mipmap" ? Channel::Filter::Mipmap
                                                       : Channel::Filter::Linear,
                        .repeat = textOf(sampler, {"wrap"}) == "repeat",
                        .flip = textOf(sampler, {"vflip"}) != "false",
                        .srgb = textOf(sampler, {"srgb"}) == "true"};
        const std::optional<Tab> tab = findTab(textOf(input, {"id"}), "", channel.media);
        if (type == "buffer" && (!tab || tab == Tab::CubeA))
            refuse(
                fmt::format("{} reads a buffer with the unknown id '{}'", passName, textOf(input, {"id"})));
        channel.pass = tab.value_or(Tab::BufferA);
        channel.kind = type == "buffer" || (type == "cubemap" && tab == Tab::CubeA) ? Channel::Kind::Pass
                       : type == "texture"                                          ? Channel::Kind::Texture
                       : type == "cubemap"                                          ? Channel::Kind::Cubemap
                       : type == "volume"                                           ? Channel::Kind::Volume
                       : type == "keyboard"                                         ? Channel::Kind::Keyboard
                                                                                    : Channel::Kind::Stream;
        return channel;
    }

    const SourceFile& file_;
    Export result_;
};

} // namespace

std::string nameOf(Tab tab) {
    return std::string(tab == Tab::Image ? "Image" : tabIds[static_cast<size_t>(tab)].name);
}

Export readExport(const SourceFile& file, const std::string& wanted) {
    return ExportReader(file).read(wanted);
}

} // namespace reticle::shadertoy
