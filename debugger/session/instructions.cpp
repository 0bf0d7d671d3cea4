// The picked invocation as SPIR-V instructions.
#include "debugger/disassembly.h"
#include "debugger/expression/syntax.h"
#include "debugger/session/state.h"
#include "interpreter/module/debug_info.h"
#include "interpreter/module/debug_info/debug_operands.h"
#include "interpreter/module/disassemble.h"

#include <algorithm>

namespace reticle {

void Session::State::stepByInstruction() {
    if (stepper().timeline().program().symbols.stepsInstructions)
        return;
    replayer.emulator().stepByInstruction(true);
    try {
        Picked again = pick(frame(), *tree, picked->request);
        again.stepper->takeOver(stepper());
        picked = std::move(again);
    } catch (...) {
        replayer.emulator().stepByInstruction(false);
        throw;
    }
    replayer.emulator().stepByInstruction(false);
}

void Session::State::prepareFor(const std::string& expression) {
    if (picked && expression.find('%') != std::string::npos && namesSpirvId(parseExpression(expression)))
        stepByInstruction();
}

Disassembly Session::disassembly() {
    const Timeline& timeline = state_->stepper().timeline();
    const Module module(state_->steppedShader().spirv.as<uint32_t>());
    const DebugInfo info = readDebugInfo(module);
    std::vector<std::string> texts = disassemble(module);
    const Moment& now = timeline.now();
    const bool isRunning = now.site && now.hasLocals && now.phase != Moment::Phase::Discarded;

    Disassembly listing;
    SourceLine place;
    for (auto index = static_cast<uint32_t>(module.globals().size()); index < texts.size(); ++index) {
        const SpirvInstruction& instruction = module.instructions()[index];
        if (instruction.opcode == spv::OpFunction || instruction.opcode == spv::OpLabel)
            place = {};
        if (const SourceMark* mark = info.markAt(instruction); info.hasLines && mark && !mark->frames.empty())
            place = mark->frames.back().place;
        if (onlyDescribes(module, instruction))
            continue;
        if (isRunning && index == timeline.site().instruction)
            listing.current = listing.instructions.size();
        listing.instructions.push_back(
            {index, std::move(texts[index]), place.line == 0 ? "" : info.files[place.file], place.line});
    }
    return listing;
}

} // namespace reticle
