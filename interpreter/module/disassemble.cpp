#include "interpreter/module/disassemble.h"

#include "base/guard/library_guard.h"
#include "interpreter/module/debug_info/debug_operands.h"

#include <fmt/format.h>
#include <spirv-tools/libspirv.hpp>

namespace reticle {
namespace {

// A string may hold line breaks.
std::vector<std::string> instructionLines(const std::string& text) {
    std::vector<std::string> lines(1);
    bool inString = false;
    for (size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\n' && !inString) {
            lines.emplace_back();
            continue;
        }
        inString ^= text[at] == '"';
        lines.back() += text[at];
        if (inString && text[at] == '\\' && at + 1 < text.size())
            lines.back() += text[++at];
    }
    std::erase(lines, "");
    return lines;
}

std::string inNumbers(const SpirvInstruction& in) {
    std::string text = in.id != 0 ? fmt::format("%{} = ", in.id) : "";
    text += opcodeName(in.opcode) + (in.type != 0 ? fmt::format(" %{}", in.type) : "");
    for (const uint32_t word : in.operands)
        text += fmt::format(" {}", word);
    return text;
}

} // namespace

std::vector<std::string> disassemble(const Module& module) {
    std::string text;
    const auto work = [&] {
        spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
        tools.SetMessageConsumer([](spv_message_level_t, const char*, const spv_position_t&, const char*) {});
        tools.Disassemble(module.words().data(), module.words().size(), &text,
                          SPV_BINARY_TO_TEXT_OPTION_NO_HEADER | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
    };
    std::vector<std::string> lines;
    if (!runGuarded("SPIRV-Tools", work))
        lines = instructionLines(text);
    if (lines.size() == module.instructions().size())
        return lines;
    lines.clear();
    for (const SpirvInstruction& in : module.instructions())
        lines.push_back(inNumbers(in));
    return lines;
}

bool isExecuted(const Module& module, const SpirvInstruction& instruction) {
    return instruction.opcode != spv::OpVariable && !onlyDescribes(module, instruction);
}

} // namespace reticle
