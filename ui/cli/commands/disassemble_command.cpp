#include "ui/cli/commands/disassemble_command.h"

#include "debugger/disassembly.h"
#include "ui/cli/output/listing.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle {

Reply showDisassembly(Request& request) {
    const bool showsAll = request.words.flag("--all");
    const size_t around = request.words.empty() ? 8 : request.words.number<uint32_t>("N");
    request.words.expectEnd();
    const Disassembly listing = request.session.disassembly();
    const std::vector<SourceFile> files = request.session.files();
    const size_t count = listing.instructions.size();
    const bool isAround = !showsAll && listing.current;
    const size_t first = isAround ? *listing.current - std::min(*listing.current, around) : 0;
    const size_t wanted = (isAround ? std::min(count, *listing.current + around + 1) : count) - first;
    const size_t shown = request.limit == 0 || isAround ? wanted : std::min(wanted, request.limit);

    Reply reply;
    Json rows = Json::array();
    for (size_t at = first; at < first + shown; ++at) {
        const DisassembledInstruction& instruction = listing.instructions[at];
        const bool isCurrent = at == listing.current;
        Json row =
            Json::object({{"index", instruction.index}, {"text", instruction.text}, {"current", isCurrent}});
        if (instruction.line != 0) {
            row.add("file", instruction.file);
            row.add("line", instruction.line);
        }
        rows.append(row);
        if (at == first || instruction.line != listing.instructions[at - 1].line)
            reply.text.add(listedLine(files, instruction.file, instruction.line));
        reply.text.add(isCurrent ? "     => " : "        ", Style::Strong)
            .line(instruction.text, isCurrent ? Style::Strong : Style::Plain);
    }
    reply.json.add("instructions", rows);
    markIfCut(reply, shown, wanted);
    return reply;
}

} // namespace reticle
