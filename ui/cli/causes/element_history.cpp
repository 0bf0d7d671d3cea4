#include "debugger/causes.h"
#include "ui/cli/causes/cause_commands.h"
#include "ui/cli/causes/moments.h"
#include "ui/cli/commands/row_range.h"
#include "ui/cli/output/table.h"
#include "ui/cli/output/values.h"

namespace reticle {
namespace {

Json jsonOfElementWrite(const ElementWrite& write, size_t order) {
    Json json = Json::object({{"command", write.command},
                              {"what", write.what},
                              {"after", write.after ? jsonOfContents(*write.after) : Json()},
                              {"order", order}});
    if (write.file.empty())
        return json;
    json.add("file", write.file);
    json.add("line", write.line);
    json.add("atomic", write.isAtomic);
    addMoment(json, write.moment);
    return json;
}

TextRow rowOfElementWrite(const ElementWrite& write) {
    return {{write.after ? toString(*write.after) : "", Style::Strong},
            {write.isAtomic       ? "atomic"
             : write.file.empty() ? write.what
                                  : "store"},
            {write.file.empty() ? "" : fmt::format("{}:{}", write.file, write.line), Style::Place},
            write.moment
                ? TextCell{commandForMoment(*write.moment), Style::Name}
                : TextCell{write.file.empty() ? write.command : write.what + " shader in " + write.command}};
}

} // namespace

Reply showElementHistory(Request& request) {
    const RowRange range(request);
    const ElementHistory history = request.session.history(
        unquoted(request.words.rest("NAME[INDEX]")), range.count() == 0 ? 0 : range.first() + range.count());
    Json rows = Json::array();
    std::vector<TextRow> table{{{toString(*history.first), Style::Strong}, {"first contents"}}};
    for (uint64_t order = range.first(); order < range.end(history.total); ++order) {
        rows.append(jsonOfElementWrite(history.writes[order], order));
        table.push_back(rowOfElementWrite(history.writes[order]));
    }
    Reply reply{Json::object({{"element", history.element},
                              {"type", history.first->type},
                              {"first", jsonOfContents(*history.first)},
                              {"fragments", rows}})};
    reply.text.add(history.first->type + " ", Style::Faint).add(history.element, Style::Strong);
    reply.text.line(history.total == 0 ? " is never written" : " has " + counted(history.total, "write"));
    reply.text.add(textOfTable(table));
    for (const std::string& notice : history.notices)
        request.console.notice(notice);
    range.markIfPart(reply, history.total);
    return reply;
}

} // namespace reticle
