// `reticle manual`, `reticle schema` and `reticle completions`.
#include "ui/cli/arguments/call.h"
#include "ui/cli/completions/shells.h"
#include "ui/cli/output/console.h"
#include "ui/cli/output/lines.h"
#include "ui/cli/reference/manual.h"
#include "ui/cli/schema/json_schema.h"

namespace reticle {
namespace {

ExitStatus showDocument(const std::string& text, const Console& console) {
    console.show(console.showsJson() ? Json::object({{"text", text}}) : Json(), textOfLines(text));
    return ExitStatus::Success;
}

ExitStatus showManual(const Call& call, const Console& console) {
    const OptionValue format = call.value("--format").value_or(OptionValue{.text = "text"});
    for (const auto& [name, layOut] :
         {std::pair{"text", &plainTextOf}, {"roff", &roffOf}, {"markdown", &markdownOf}})
        if (format.text == name)
            return showDocument(layOut(completeManual()), console);
    format.reject();
}

ExitStatus showSchema(const Call& /*call*/, const Console& console) {
    const Json schema = publishedSchema();
    console.show(schema, textOfLines(schema.indented()));
    return ExitStatus::Success;
}

ExitStatus showCompletions(const Call& call, const Console& console) {
    for (const auto& [name, script] :
         {std::pair{"bash", &bashCompletions}, {"zsh", &zshCompletions}, {"fish", &fishCompletions}})
        if (call.operands()[0] == name)
            return showDocument(script(), console);
    fail("bad-arguments", "the shell must be bash, zsh or fish, not '{}'", call.operands()[0]);
}

} // namespace

CliProgram manualProgram() {
    return {
        .name = "manual",
        .summary = "Print the complete reference, with worked investigations",
        .details = "It is the text of `man reticle`.",
        .example = "reticle manual | less",
        .options = {{"--format", "text|roff|markdown",
                     "How to lay it out (text); Markdown has only the reference"}},
        .bounds = CliProgram::Bounds::Nothing,
        .result = "{text: string}",
        .handler = showManual,
    };
}

CliProgram schemaProgram() {
    return {
        .name = "schema",
        .summary = "Print the JSON Schema of all that --json prints",
        .details = "Each line of output is one instance of it.",
        .example = "reticle schema > reticle.schema.json",
        .bounds = CliProgram::Bounds::Nothing,
        .result = "{$schema: string, title: string, description: string, if: any, then: any, else: any, "
                  "$defs: any}",
        .handler = showSchema,
    };
}

CliProgram completionsProgram() {
    return {
        .name = "completions",
        .usage = "bash|zsh|fish",
        .summary = "Print a script that lets the shell complete programs, options, commands and sessions",
        .details = "Put the example's line for your shell in its start-up file; in zsh, after `compinit`.",
        .example = "source <(reticle completions bash)\nsource <(reticle completions zsh)\nreticle "
                   "completions fish | source",
        .operands = {"bash|zsh|fish", 1, 1},
        .bounds = CliProgram::Bounds::Nothing,
        .result = "{text: string}",
        .handler = showCompletions,
    };
}

} // namespace reticle
