#include "frontend/spirv/assembly_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reticle::spirv {
namespace {

struct Word {
    std::string_view text;
    int line = 0;
};

size_t lengthOfWord(std::string_view text) {
    bool quoted = false;
    size_t end = 0;
    for (; end < text.size(); ++end) {
        if (text[end] == '\\')
            ++end;
        else if (text[end] == '"')
            quoted = !quoted;
        else if (!quoted && (text[end] == ';' || std::isspace(static_cast<unsigned char>(text[end])) != 0))
            break;
    }
    return std::min(end, text.size());
}

std::vector<Word> splitWords(std::string_view text, int line) {
    std::vector<Word> words;
    while (!text.empty()) {
        const size_t length = lengthOfWord(text);
        if (length != 0)
            words.push_back({text.substr(0, length), line});
        const std::string_view passed =
            text.substr(0, text[0] == ';' ? text.find('\n') : std::max<size_t>(length, 1));
        line += std::ranges::count(passed, '\n');
        text.remove_prefix(passed.size());
    }
    return words;
}

bool isOpcode(std::string_view word) {
    return word.size() > 2 && word.starts_with("Op") && word[2] >= 'A' && word[2] <= 'Z';
}

bool isOneOf(const Statement& statement, std::initializer_list<std::string_view> opcodes) {
    return std::ranges::count(opcodes, statement.opcode) != 0;
}

bool precedesStrings(const Statement& statement) {
    return isOneOf(statement, {"OpCapability", "OpExtension", "OpExtInstImport", "OpMemoryModel",
                               "OpEntryPoint", "OpExecutionMode", "OpExecutionModeId"});
}

bool precedesNames(const Statement& statement) {
    return precedesStrings(statement) ||
           isOneOf(statement, {"OpString", "OpSource", "OpSourceContinued", "OpSourceExtension"});
}

std::string stringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\')
            literal += '\\';
        literal += letter;
    }
    return literal + '"';
}

std::string spelled(const Statement& statement) {
    return fmt::format("{}{}{} {}\n", statement.result, statement.result.empty() ? "" : " = ",
                       statement.opcode, fmt::join(statement.operands, " "));
}

// Whether `print %name` could show its result. Debug instructions are left out of the module.
bool isPrintable(const Statement& statement) {
    if (statement.opcode == "OpExtInst")
        return statement.operands.size() > 2 && !statement.operands[2].starts_with("Debug") &&
               std::isdigit(static_cast<unsigned char>(statement.operands[2][0])) == 0;
    return !statement.opcode.starts_with("OpType") && !statement.opcode.starts_with("OpSpec") &&
           !statement.opcode.starts_with("OpExtInst") &&
           !isOneOf(statement, {"OpString", "OpDecorationGroup"});
}

std::string missingNames(const std::vector<Statement>& statements) {
    std::set<std::string_view> named;
    std::string names;
    for (const Statement& statement : statements) {
        if (statement.opcode == "OpName" && !statement.operands.empty())
            named.insert(statement.operands[0]);
        if (statement.result.size() < 2 || named.contains(statement.result))
            continue;
        // An expression cannot name something that starts with a digit.
        const bool isNumber = std::isdigit(static_cast<unsigned char>(statement.result[1])) != 0;
        if (!isOneOf(statement, {"OpVariable", "OpFunction", "OpFunctionParameter"}) &&
            (isNumber || !isPrintable(statement)))
            continue;
        names += fmt::format("OpName {} \"{}{}\"\n", statement.result, isNumber ? "_" : "",
                             statement.result.substr(1));
    }
    return names;
}

} // namespace

std::vector<Statement> splitStatements(std::string_view text, int firstLine) {
    const std::vector<Word> words = splitWords(text, firstLine);
    std::vector<Statement> statements;
    for (size_t i = 0; i < words.size(); ++i) {
        if (i + 2 < words.size() && words[i + 1].text == "=") {
            statements.push_back({words[i].line, words[i].text, words[i + 2].text});
            i += 2;
        } else if (isOpcode(words[i].text) || statements.empty()) {
            statements.push_back({words[i].line, {}, words[i].text});
        } else {
            statements.back().operands.push_back(words[i].text);
        }
    }
    return statements;
}

std::string withoutSource(const std::vector<Statement>& statements) {
    std::set<std::string_view> debugSets;
    std::string text;
    for (const Statement& statement : statements) {
        const std::vector<std::string_view>& operands = statement.operands;
        if (statement.opcode == "OpExtInstImport" && operands.at(0).starts_with("\"NonSemantic."))
            debugSets.insert(statement.result);
        else if (!isOneOf(statement, {"OpLine", "OpNoLine", "OpString", "OpSource", "OpSourceContinued"}) &&
                 !(statement.opcode.starts_with("OpExtInst") && operands.size() > 1 &&
                   debugSets.contains(operands[1])))
            text += spelled(statement);
    }
    return text;
}

std::string withOwnLines(const std::vector<Statement>& statements, std::string_view fileName) {
    const auto strings = std::ranges::find_if_not(statements, precedesStrings);
    const auto names = std::ranges::find_if_not(statements, precedesNames);
    std::string text;
    bool inFunction = false;
    bool followsMerge = false;
    std::set<std::string_view> debugSets;
    for (auto statement = statements.begin(); statement != statements.end(); ++statement) {
        if (statement == strings)
            text += fmt::format("%reticle_file = OpString {}\n", stringLiteral(fileName));
        if (statement == names)
            text += missingNames(statements);
        const std::vector<std::string_view>& operands = statement->operands;
        if (statement->opcode == "OpExtInstImport" && !operands.empty() &&
            operands[0].find(".DebugInfo.") != std::string_view::npos)
            debugSets.insert(statement->result);
        if (isOneOf(*statement, {"OpLine", "OpNoLine", "OpSource", "OpSourceContinued"}) ||
            (statement->opcode.starts_with("OpExtInst") && operands.size() > 1 &&
             debugSets.contains(operands[1])))
            continue;
        inFunction =
            statement->opcode == "OpFunction" || (inFunction && statement->opcode != "OpFunctionEnd");
        // Nothing may stand between a merge and its branch, so the merge bears the branch's line.
        const bool isMerge =
            isOneOf(*statement, {"OpSelectionMerge", "OpLoopMerge"}) && statement + 1 != statements.end();
        if (inFunction && !followsMerge &&
            !isOneOf(*statement, {"OpFunction", "OpFunctionParameter", "OpLabel", "OpVariable", "OpPhi"}))
            text += fmt::format("OpLine %reticle_file {} 0\n", statement[isMerge ? 1 : 0].line);
        followsMerge = isMerge;
        text += spelled(*statement);
    }
    return text;
}

} // namespace reticle::spirv
