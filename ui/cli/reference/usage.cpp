#include "ui/cli/reference/usage.h"

#include "ui/cli/output/lines.h"
#include "ui/cli/output/prose.h"

#include <fmt/format.h>

namespace reticle {
namespace {

Json jsonOfOption(const CliOption& option) {
    return Json::object(
        {{"names", Json::array(option.spellings())}, {"value", option.form}, {"help", option.help}});
}

StyledText textOfPrograms() {
    StyledText text;
    text.line("Reticle is a shader debugger. 'reticle PROGRAM --help' explains a program, and 'reticle "
              "manual' all.");
    text.line().line("Programs", Style::Strong);
    for (const CliProgram& program : cliPrograms())
        text.add(textOfTerm(program.synopsis(), program.summary, 44)).line();
    return text.line();
}

} // namespace

void showUsage(const CliProgram& program, const Console& console) {
    StyledText text = program.name.empty() ? textOfPrograms() : StyledText();
    text.add("Usage: ", Style::Strong).line(program.synopsis() + " [OPTIONS]").line();
    text.add(textOfLines(wrapped(fmt::format("{}.\n\n{}", program.summary, program.details))));
    for (const OptionGroup& group : program.allGroups()) {
        text.line().line(group.title == "Options" ? "Options" : fmt::format("{} options", group.title),
                         Style::Strong);
        for (const CliOption& option : group.options)
            text.add(textOfTerm(usageOf(option), option.help, 32)).line(option.required ? " (required)" : "");
    }
    if (!program.example.empty())
        text.line().line("Example", Style::Strong).add(textOfLines(indented(program.example, "  ")));
    console.show(Json::object({{"usage", program.synopsis()},
                               {"help", program.summary},
                               {"options", Json::array(program.allOptions(), jsonOfOption)}}),
                 text);
}

std::string usageOf(const CliOption& option) {
    return fmt::format("{}{}{}", fmt::join(option.spellings(), ", "), option.form.empty() ? "" : " ",
                       option.form);
}

} // namespace reticle
