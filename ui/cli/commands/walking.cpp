#include "ui/cli/commands/frame_commands.h"
#include "ui/cli/commands/row_range.h"
#include "ui/cli/output/table.h"
#include "ui/cli/output/values.h"

#include <fmt/format.h>

namespace reticle {
namespace {

Json jsonOfTreeRow(const TreeRow& row) {
    Json json = Json::object({{"name", row.name},
                              {"label", row.label},
                              {"actions", Json::array(row.actions)},
                              {"path", row.path},
                              {"summary", row.summary}});
    if (!row.command.empty())
        json.add("command", row.command);
    return json;
}

// One call's arguments would widen every row. `info` has them whole.
std::string briefSummary(const TreeRow& row) {
    constexpr size_t longest = 72;
    const size_t cut = row.summary.rfind(' ', longest);
    return row.summary.size() <= longest || cut == std::string::npos ? row.summary
                                                                     : row.summary.substr(0, cut) + " ...";
}

TextRow textOfTreeRow(const std::string& name, const TreeRow& row) {
    return {{name, Style::Name},
            {row.label == row.name ? "" : row.label, Style::Strong},
            {row.command, Style::Place},
            {briefSummary(row)},
            {fmt::format("[{}]", fmt::join(row.actions, ", ")), Style::Faint}};
}

void addTreeRows(Reply& reply, const char* member, const std::vector<TreeRow>& rows, const RowRange& range,
                 const std::string TreeRow::*name) {
    Json json = Json::array();
    std::vector<TextRow> table;
    for (uint64_t index = range.first(); index < range.end(rows.size()); ++index) {
        json.append(jsonOfTreeRow(rows[index]));
        table.push_back(textOfTreeRow(rows[index].*name, rows[index]));
    }
    reply.json.add(member, json);
    reply.text.add(textOfTable(table));
    range.markIfPart(reply, rows.size());
}

Reply replyWithListing(const Listing& listing, const RowRange& range) {
    Reply reply{jsonOfTreeRow(listing.self),
                textOfTable({textOfTreeRow(listing.self.path, listing.self)}, "")};
    addTreeRows(reply, "children", listing.children, range, &TreeRow::name);
    return reply;
}

Reply listNode(Request& request) {
    const RowRange range(request);
    return replyWithListing(request.session.list(request.words.restAsName()), range);
}

Reply goToNode(Request& request) {
    const std::string path = unquoted(request.words.rest("PATH"));
    return replyWithListing(request.session.go(path), RowRange(request));
}

Reply findNodes(Request& request) {
    const RowRange range(request);
    const std::string text = unquoted(request.words.rest("TEXT"));
    const std::vector<TreeRow> matches = request.session.find(text);
    Reply reply;
    addTreeRows(reply, "matches", matches, range, &TreeRow::path);
    if (matches.empty())
        reply.text.line(fmt::format("No name or label has '{}' in it.", text));
    return reply;
}

bool needsLines(const Value& value) {
    return !value.parts.empty() && (value.shape == Value::Shape::Struct || needsLines(value.parts[0]));
}

StyledText textOfProperties(const Value& whole, const std::string& indent) {
    StyledText text;
    for (const Value& part : whole.parts) {
        text.add(indent).add(part.name, Style::Name);
        if (needsLines(part))
            text.line().add(textOfProperties(part, indent + "  "));
        else
            text.line(": " + toString(part));
    }
    return text;
}

Reply showInfo(Request& request) {
    const Value properties = request.session.info(request.words.restAsName());
    return {jsonOfContents(properties), textOfProperties(properties, "")};
}

DebugCommand listCommand() {
    return {.name = "list",
            .aliases = {"ls"},
            .arguments = "[PATH] [N-M]",
            .help = "Show a node's children, and what each allows",
            .handler = listNode,
            .completes = Completes::Paths,
            .details =
                "Each row has a name, a label, a summary and, in brackets, the commands that work on it. A "
                "PATH counts from the current node, or starts with `/`, or is a resource's label.",
            .example = "list /commands/cb0\nlist /resources 0-9",
            .result = "listing"};
}

DebugCommand goCommand() {
    return {.name = "go",
            .aliases = {"cd"},
            .arguments = "PATH",
            .help = "Move to a node; 'go ..' also leaves an invocation",
            .handler = goToNode,
            .completes = Completes::Paths,
            .details = "It shows the node's children. `next` and `prev` then move among its siblings, and "
                       "`go /` leads back to the root.",
            .example = "go commands/cb0/re0/draw0",
            .result = "listing"};
}

DebugCommand findNodesCommand() {
    return {.name = "find",
            .arguments = "TEXT",
            .help = "Search the names and labels",
            .handler = findNodes,
            .details = "It searches the whole frame and ignores letter case. It also finds the commands that "
                       "use a shader or a pipeline of that name.",
            .example = "find shadow",
            .result = "{matches: [row], ...cut}"};
}

DebugCommand infoCommand() {
    return {.name = "info",
            .arguments = "[NAME]",
            .help = "Show a node's properties; 'info pipeline' shows all state",
            .handler = showInfo,
            .completes = Completes::Paths,
            .details = "NAME is a child or any path; by default the current node. The JSON has the same "
                       "properties, as nested objects.",
            .example = "info pipeline\ninfo color0",
            .result = "any"};
}

} // namespace

Reply walkToSibling(Request& request, int direction) {
    const int count = request.words.empty() ? 1 : request.words.number<int>("N", 1);
    request.words.expectEnd();
    return replyWithListing(request.session.goToSibling(direction * count), RowRange(request));
}

std::string pathArgument(const std::string& path) {
    std::string rooted = path.starts_with('/') ? path : '/' + path;
    if (rooted.find_first_of(" \t'\"") == std::string::npos)
        return rooted;
    const char quote = rooted.find('"') == std::string::npos ? '"' : '\'';
    return quote + rooted + quote;
}

CommandTopic walkingCommands() {
    return {"Walk the frame (N-M or --all chooses the rows of a long result)",
            {listCommand(), goCommand(), findNodesCommand(), infoCommand(), fetchCommand(), historyCommand(),
             meshCommand(), graphCommand(), statusCommand()}};
}

} // namespace reticle
