#include "debugger/playing/sequence.h"
#include "ui/cli/commands/command.h"
#include "ui/cli/profile/profile_output.h"

#include <algorithm>

namespace reticle {
namespace {

const char* nameOfKind(Input::Kind kind) {
    switch (kind) {
    case Input::Kind::PushConstant: return "push-constant";
    case Input::Kind::SpecializationConstant: return "specialization-constant";
    case Input::Kind::Texture: return "texture";
    case Input::Kind::Buffer: return "buffer";
    case Input::Kind::Uniform: break;
    }
    return "uniform";
}

Json jsonOfInput(const Input& input) {
    return Json::object({{"name", input.name},
                         {"type", input.type},
                         {"kind", nameOfKind(input.kind)},
                         {"value", input.value}});
}

Reply listInputs(const std::vector<Input>& inputs) {
    Reply reply{Json::object({{"inputs", Json::array(inputs, jsonOfInput)}})};
    for (const Input& input : inputs) {
        reply.text.add(input.type + " ", Style::Faint).add(input.name, Style::Name);
        reply.text.add(input.value.empty() ? "" : " = " + input.value);
        reply.text.line(fmt::format("  ({})", nameOfKind(input.kind)), Style::Faint);
    }
    if (inputs.empty())
        reply.text.line("This source has no inputs.");
    return reply;
}

Reply replyAfterLoading(Session& session, const std::optional<Stop>& stop, const std::string& done) {
    Reply reply = stop ? replyWithStop(session, *stop) : Reply();
    reply.text = StyledText().line(done).add(reply.text);
    if (session.options().backend != Backend::Gpu)
        return reply;
    const ProfileReport times = session.profile({.runs = 3, .onlyEdited = true});
    if (!times.device.empty()) {
        reply.json.add("times", jsonOfEditTimes(times));
        reply.text.add(textOfEditTimes(times));
    }
    return reply;
}

// A size or the name of a built-in texture is no file.
bool namesFile(const Session& session, const std::string& name, const std::string& value) {
    const bool isNumbers = std::ranges::any_of(session.source().inputs, [&](const Input& input) {
        return input.name == name && input.kind != Input::Kind::Texture && input.kind != Input::Kind::Buffer;
    });
    std::error_code missing;
    return !isNumbers && value.find_first_not_of("0123456789") != std::string::npos &&
           std::filesystem::exists(value, missing);
}

Reply setInput(Request& request) {
    Session& session = request.session;
    if (request.words.empty())
        return listInputs(session.source().inputs);
    const std::string name = request.words.word("NAME", '=');
    const std::string value = unquoted(request.words.rest("VALUE"));
    const bool isFile = namesFile(session, name, value);
    const InSourceFolder folder(request.sourceFolder);
    const std::optional<Stop> stop = session.set(name, isFile ? folder.callersFile(value) : value);
    return replyAfterLoading(session, stop, fmt::format("Set {} to {}.", name, value));
}

Reply reloadSource(Request& request) {
    request.words.expectEnd();
    Session& session = request.session;
    const InSourceFolder folder(request.sourceFolder);
    const std::optional<Stop> stop = session.reload();
    request.console.notices(session.source().notices);
    return replyAfterLoading(session, stop, fmt::format("Reloaded {}.", session.path()));
}

Reply advanceFrames(Request& request) {
    Session& session = request.session;
    const std::optional<std::string> file = request.words.option("--out");
    const uint32_t count = request.words.empty() ? 1 : wholeNumber<uint32_t>(request.words.word("N"), "N", 1);
    request.words.expectEnd();
    const InSourceFolder folder(request.sourceFolder);
    if (file)
        saveSequence(session, folder.callersFile(*file), count, session.progress());
    else
        session.advance(count);
    const std::optional<Stop> stop = session.stop();
    Reply reply = stop ? replyWithStop(session, *stop) : Reply();
    const SourceOptions& options = session.options().source;
    const double time = options.time ? *options.time : options.frame / 60.0;
    reply.json.add("animation", Json::object({{"frame", options.frame}, {"time", time}}));
    StyledText text;
    if (file)
        text.line(fmt::format("Saved {} to {}.", sequenceFile(*file, 0), sequenceFile(*file, count - 1)));
    reply.text = text.line(fmt::format("Frame {}, at {:.3f} s.", options.frame, time)).add(reply.text);
    return reply;
}

Reply editShader(Request& request) {
    Session& session = request.session;
    const bool reverts = request.words.flag("--revert");
    const std::string stage = request.words.word("STAGE");
    const std::string file = reverts ? "" : unquoted(request.words.rest("FILE"));
    request.words.expectEnd();
    if (!reverts && file.empty())
        fail("bad-arguments", "FILE is missing");
    const InSourceFolder folder(request.sourceFolder);
    const std::optional<Stop> stop = session.edit(stage, reverts ? "" : folder.callersFile(file));
    return replyAfterLoading(session, stop,
                             reverts ? fmt::format("Restored the {} shader.", stage)
                                     : fmt::format("Replaced the {} shader by {}.", stage, file));
}

} // namespace

CommandTopic changingCommands() {
    return {
        "Change (the pick, the breakpoints and the place are kept)",
        {
            {.name = "set",
             .arguments = "[NAME VALUE]",
             .help = "Change an input, as in 'set tint 1,0.5,0'; alone, list the inputs",
             .handler = setInput,
             .completes = Completes::Inputs,
             .details = "An input is a uniform, a push constant, a specialization constant, a texture or "
                        "a buffer. VALUE is as `--set`, `--texture` or `--buffer` takes it. A picked "
                        "invocation runs again to the same place.",
             .example = "set tint 1,0.5,0",
             .result = "stop | {inputs?: [{name: string, type: string, kind: 'uniform' | 'push-constant' "
                       "| 'specialization-constant' | 'texture' | 'buffer', value: string}]}"},
            {.name = "reload",
             .help = "Read the source files again",
             .handler = reloadSource,
             .details = "A picked invocation runs again to the same line, call and loop pass. If the "
                        "source does not compile, the old one stays.",
             .example = "reload",
             .result = "{...stop, ...edited} | edited"},
            {.name = "advance",
             .arguments = "[N] [--out FILE]",
             .help = "Play N frames of an animation (1), carrying its feedback buffers along",
             .handler = advanceFrames,
             .details =
                 "A frame is a sixtieth of a second, and starts from what the one before left. So what "
                 "`set` and `reload` change between frames, such as `iMouse` or `iKeyboard`, acts from "
                 "then on. With `--out`, each frame is saved before it is left, as FILE with a number "
                 "from 0000.",
             .example = "advance 30",
             .result = "{...stop, animation: {frame: integer, time: number}} | {animation: {frame: integer, "
                       "time: number}}"},
            {.name = "edit",
             .arguments = "STAGE FILE|--revert",
             .help = "Replace a shader of the current draw or dispatch by a source or a module",
             .handler = editShader,
             .details = "From the root it is the last command with that stage. Every pipeline that has the "
                        "shader gets the new one, with the same specialization and bindings; one that does "
                        "not fit them is refused. `reload` reads FILE again, and `--revert` brings the "
                        "first shader back. Nothing is written to a trace.",
             .example = "source --out fixed.frag\nedit fragment fixed.frag\nedit fragment --revert",
             .result = "{...stop, ...edited} | edited"},
        }};
}

} // namespace reticle
