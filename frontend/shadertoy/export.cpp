#include "frontend/shadertoy/export.h"

#include "base/ascii.h"
#include "base/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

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
    {Tab::BufferA, "Buffer A", "257", "4dXGR8", "buffer00.png"},
    {Tab::BufferB, "Buffer B", "258", "XsXGR8", "buffer01.png"},
    {Tab::BufferC, "Buffer C", "259", "4sXGR8", "buffer02.png"},
    {Tab::BufferD, "Buffer D", "260", "XdfGR8", "buffer03.png"},
    {Tab::CubeA, "Cube A", "41", "4dX3Rr", "cubemap00.png"},
};

// The key is in lower case. Other tools write it in any.
const Json& memberOf(const Json& object, std::string_view key) {
    static const Json absent;
    for (auto member = object.begin(); object.is_object() && member != object.end(); ++member)
        if (lowerCase(member.key()) == key)
            return *member;
    return absent;
}

// The first of these members that is there. Numbers and booleans come both bare and in quotes.
std::string textOf(const Json& object, std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
        const Json& member = memberOf(object, key);
        if (member.is_number_float())
            return fmt::format("{:g}", member.get<double>());
        if (!member.is_primitive() || member.is_null())
            continue;
        const std::string text = member.is_string() ? member.get<std::string>() : member.dump();
        const size_t start = text.find_first_not_of(" \t");
        if (start != std::string::npos)
            return text.substr(start, text.find_last_not_of(" \t") + 1 - start);
    }
    return "";
}

std::optional<Tab> findTab(const std::string& id, const std::string& name, const std::string& media) {
    for (const TabIds& ids : tabIds)
        if (id == ids.apiId || lowerCase(id) == lowerCase(ids.siteId))
            return ids.tab;
    // Old exports say "Buf A".
    for (const TabIds& ids : tabIds) {
        const std::string usual = lowerCase(ids.name);
        const std::string given = lowerCase(name);
        if ((lowerCase(media).ends_with(ids.preview) &&
             lowerCase(media).find("previz") != std::string::npos) ||
            (given.starts_with(usual.substr(0, 3)) && given.back() == usual.back()))
            return ids.tab;
    }
    return std::nullopt;
}

std::string outputIdOf(const Json& pass) {
    const Json& outputs = memberOf(pass, "outputs");
    return textOf(outputs.is_array() && !outputs.empty() ? outputs[0] : outputs, {"id"});
}

std::optional<Tab> tabOfPass(const Json& pass) {
    const std::string type = lowerCase(textOf(pass, {"type"}));
    return type == "image"     ? Tab::Image
           : type == "cubemap" ? Tab::CubeA
           : type == "buffer"  ? findTab(outputIdOf(pass), textOf(pass, {"name"}), "")
                               : std::nullopt;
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
            if (const std::optional<Tab> tab = tabOfPass(pass);
                tab && tab != Tab::Image && !outputIdOf(pass).empty())
                outputs_[outputIdOf(pass)] = *tab;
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

    int lineAt(size_t offset) const {
        return static_cast<int>(std::ranges::count(std::string_view(file_.text).substr(0, offset), '\n')) + 1;
    }

    Json parse() const {
        // The parser would take it for the end.
        if (const size_t zero = file_.text.find('\0'); zero != std::string::npos)
            refuse("malformed JSON: a zero byte", lineAt(zero));
        try {
            return Json::parse(file_.text);
        } catch (const Json::parse_error& error) {
            const std::string what = error.what();
            const size_t start = what.find(": ") + 2;
            refuse("malformed JSON: " + what.substr(start, what.find("; last read") - start),
                   lineAt(std::max<size_t>(error.byte, 1) - 1));
        } catch (const Json::exception& error) {
            refuse(fmt::format("malformed JSON: {}", error.what()));
        }
    }

    static const Json& unwrap(const Json& shader) {
        const Json& inner = memberOf(shader, "shader");
        return inner.is_object() ? inner : shader;
    }

    const Json& choose(const Json& document, const std::string& wanted) {
        if (const std::string error = textOf(document, {"error"});
            !error.empty() && memberOf(unwrap(document), "renderpass").is_null())
            refuse("instead of a shader, this holds an error from Shadertoy: " + error);
        const Json& list = memberOf(document, "shaders").is_null() ? document : memberOf(document, "shaders");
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
        const std::string type = lowerCase(textOf(json, {"type"}));
        const std::string name = textOf(json, {"name"});
        if (type == "sound") {
            result_.notices.emplace_back("the Sound pass is skipped");
            return;
        }
        if (!memberOf(json, "code").is_string())
            refuse(fmt::format("the pass '{}' has no code", name));
        const auto raw = memberOf(json, "code").get<std::string>();
        const std::string code = decodeText(std::as_bytes(std::span(raw))).text;
        if (type == "common") {
            if (result_.common)
                refuse("there are two passes for Common");
            result_.common = {"Common", "", code};
            return;
        }
        const std::optional<Tab> tab = tabOfPass(json);
        if (!tab)
            refuse(fmt::format("cannot tell which tab the pass '{}' of type '{}' is", name, type));
        Pass& pass = result_.passes.emplace_back(Pass{*tab, {nameOf(*tab), "", code}});
        const Json& inputs = memberOf(json, "inputs");
        if (!inputs.is_array() && !inputs.is_null())
            refuse(fmt::format("the inputs of {} are no list", pass.code.name));
        for (const Json& input : inputs) {
            const std::string number = textOf(input, {"channel"});
            if (number.size() != 1 || number[0] < '0' || number[0] > '3')
                refuse(fmt::format("{} has an input for channel '{}', but channels go from 0 to 3",
                                   pass.code.name, number));
            pass.channels[number[0] - '0'] = readChannel(input, pass.code.name);
        }
    }

    // The index of the setting's value among `words`. One that the site does not have gets a notice.
    size_t setting(const Json& sampler, const char* key, const std::vector<std::string_view>& words,
                   size_t usual) {
        const std::string word = lowerCase(textOf(sampler, {key}));
        const size_t index = std::ranges::find(words, word) - words.begin();
        if (index == words.size() && !word.empty())
            result_.notices.push_back(fmt::format(
                "a channel's {} is '{}', which is unknown, so it is taken as {}", key, word, words[usual]));
        return index < words.size() ? index : usual;
    }

    bool isSet(const Json& sampler, const char* key, bool usual) {
        return setting(sampler, key, {"false", "true", "0", "1", "no", "yes"}, usual ? 1 : 0) % 2 == 1;
    }

    Channel readChannel(const Json& input, const std::string& passName) {
        const std::string type = lowerCase(textOf(input, {"ctype", "type"}));
        const Json& sampler = memberOf(input, "sampler");
        Channel channel{.media = textOf(input, {"src", "filepath"}),
                        .filter = static_cast<Channel::Filter>(
                            setting(sampler, "filter", {"nearest", "linear", "mipmap"}, 1)),
                        .repeat = setting(sampler, "wrap", {"clamp", "repeat"}, 0) == 1,
                        .flip = isSet(sampler, "vflip", true),
                        .srgb = isSet(sampler, "srgb", false)};
        const std::string id = textOf(input, {"id"});
        const std::optional<Tab> tab =
            outputs_.contains(id) ? outputs_.at(id) : findTab(id, "", channel.media);
        if (type == "buffer" && (!tab || tab == Tab::CubeA))
            refuse(fmt::format("{} reads a buffer with the unknown id '{}'", passName, id));
        channel.pass = tab.value_or(Tab::BufferA);
        channel.kind = type == "buffer" || (type == "cubemap" && tab == Tab::CubeA) ? Channel::Kind::Pass
                       : type == "texture"                                          ? Channel::Kind::Texture
                       : type == "cubemap"                                          ? Channel::Kind::Cubemap
                       : type == "volume"                                           ? Channel::Kind::Volume
                       : type == "keyboard"                                         ? Channel::Kind::Keyboard
                                                                                    : Channel::Kind::Stream;
        constexpr std::string_view streams[] = {"music", "musicstream", "mic", "video", "webcam"};
        if (channel.kind == Channel::Kind::Stream && std::ranges::count(streams, type) == 0)
            result_.notices.push_back(
                fmt::format("{} has an input of the unknown type '{}'", passName, type));
        return channel;
    }

    const SourceFile& file_;
    std::map<std::string, Tab> outputs_; // By id.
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
