#include "ui/cli/commands/command.h"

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

Reply replyAfterLoading(const Session& session, const std::optional<Stop>& stop, const std::string& done) {
    Reply reply = stop ? replyWithStop(session, *stop) : Reply();
    reply.text = StyledText().line(done).add(reply.text);
    return reply;
}

Reply setInput(Request& request) {
    Session& session = request.session;
    if (request.words.empty())
        return listInputs(session.source().inputs);
    const std::string name = request.words.word("NAME", '=');
    const std::string value = unquoted(request.words.rest("VALUE"));
    return replyAfterLoading(session, session.set(name, value), fmt::format("Set {} to {}.", name, value));
}

Reply reloadSource(Request& request) {
    request.words.expectEnd();
    Session& session = request.session;
    const std::optional<Stop> stop = session.reload();
    request.console.notices(session.source().notices);
    return replyAfterLoading(session, stop, fmt::format("Reloaded {}.", session.path()));
}

} // namespace

CommandTopic changingCommands() {
    return {"Change (the pick, the breakpoints and the place are kept)",
            {
                {"set",
                 {},
                 "[NAME VALUE]",
                 "Change an input, as in 'set tint 1,0.5,0'; alone, list the inputs",
                 setInput,
                 Completes::Inputs},
                {"reload", {}, "", "Read the source files again", reloadSource},
            }};
}

} // namespace reticle
