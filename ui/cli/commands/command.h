// The debugger's commands. Each is declared once, in the file of its topic; lookup, completion, help, the
// manual page and the JSON Schema all come from that declaration.
#pragma once

#include "debugger/session.h"
#include "ui/cli/commands/source_folder.h"
#include "ui/cli/commands/words.h"
#include "ui/cli/output/console.h"

namespace reticle {

struct Reply {
    Json json = Json::object();
    StyledText text;
    bool foundFault = false; // The command worked, and yet the exit status is 1.
    bool quits = false;
    bool isCut = false;
    std::string rest; // The command that shows more of what was cut; by default the same with --limit 0.
};

struct DebugCommand;

// What a handler works with.
struct Request {
    Session& session;
    const Console& console; // For notices.
    size_t limit = 0;       // Of rows or elements; 0 for all.
    Words words;
    std::string& lastPick; // Such as "pixel 80 45".
    const DebugCommand& command;
    const std::filesystem::path& sourceFolder; // For an InSourceFolder.
};

enum class Completes { Nothing, Expressions, Places, Inputs, Paths, Commands };

struct DebugCommand {
    std::string_view name;
    std::vector<std::string_view> aliases;
    std::string_view arguments;
    std::string_view help; // One line, with no full stop.
    Reply (*handler)(Request&) = nullptr;
    Completes completes = Completes::Nothing;
    bool repeats = false;     // An empty line at the prompt runs it again.
    std::string_view details; // Paragraphs, an empty line between them. Code goes in `backquotes`.
    std::string_view example; // Commands, one a line.
    std::string_view result;  // The shape of its JSON, as schema/shape.h explains.
};

struct CommandTopic {
    std::string_view title;
    std::vector<DebugCommand> commands;
};

CommandTopic walkingCommands();
CommandTopic pickingCommands();
CommandTopic movingCommands();
CommandTopic stoppingCommands();
CommandTopic lookingCommands();
CommandTopic analysingCommands();
CommandTopic changingCommands();
CommandTopic promptCommands();

const std::vector<CommandTopic>& commandTopics();
// The full names that start with the text.
std::vector<std::string> commandsStartingWith(std::string_view start);
// By its name, an alias, or a start that only one name has. Null when there is none.
const DebugCommand* findCommand(std::string_view word);
// The same, but fails with "unknown-command".
const DebugCommand& commandNamed(std::string_view word);
// "pixel X Y [--fragment N]"
std::string usageOf(const DebugCommand& command);

// It names the current node, except at the root and while the frame's only shader is stepped.
std::string promptFor(Session& session);

Reply replyWithStop(const Session& session, const Stop& stop);
// Says in both forms that rows were left out, if any were.
void markIfCut(Reply& reply, uint64_t shown, uint64_t total);

} // namespace reticle
