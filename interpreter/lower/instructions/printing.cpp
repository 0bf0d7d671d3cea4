// NonSemantic.DebugPrintf.
#include "interpreter/lower/instructions/rules.h"
#include "interpreter/lower/stage_io.h"

namespace reticle {

std::vector<Word> identityOfInvocation(Lowering& lowering) {
    const auto input = [&](spv::BuiltIn builtIn, const Type& type) {
        return convert(load(builtInInput(lowering, builtIn, type)), uintType());
    };
    std::vector<Word> words;
    if (lowering.options.stage == spv::ExecutionModelGLCompute)
        words = input(spv::BuiltInGlobalInvocationId, vectorType(uintType(), 3)).words;
    else if (lowering.options.stage == spv::ExecutionModelFragment)
        words = slice(input(spv::BuiltInFragCoord, vectorType(floatType(), 4)), 0, 2).words;
    else if (lowering.options.stage == spv::ExecutionModelVertex)
        words = {input(spv::BuiltInVertexIndex, intType()).words[0],
                 input(spv::BuiltInInstanceIndex, intType()).words[0]};
    words.resize(PrintSite::identityWords, lowering.builder.constant(0));
    return words;
}

Rvalue lowerDebugPrintf(const Operands& in) {
    const Module& module = in.lowering.module;
    PrintSite site{module.definition(in.literal(2)).stringAt(0), in.lowering.tracker.line()};
    // See docs/debug-info.md.
    if (site.format == "reticle_assert") {
        if (in.lowering.options.forChecking)
            in.builder().emit({.opcode = Opcode::Assert}, {in[3].as(boolType()).words[0]}, 0);
        return {};
    }
    std::vector<Word> operands = identityOfInvocation(in.lowering);
    for (size_t index = 3; index < in.size(); ++index) {
        if (const SpirvInstruction& text = module.definition(in.literal(index));
            text.opcode == spv::OpString) {
            site.arguments.push_back({.text = text.stringAt(0)});
        } else if (const Rvalue value = in[index];
                   value.type->isNumeric() || value.type->kind == Type::Kind::Pointer) {
            site.arguments.push_back(
                {value.type->isNumeric() ? value.type : &numericType(Type::Kind::Unsigned, 64)});
            operands.insert(operands.end(), value.words.begin(), value.words.end());
        } else {
            site.arguments.push_back({.text = fmt::format("<{}>", toString(*value.type))});
        }
    }
    std::vector<PrintSite>& sites = in.lowering.program.prints;
    in.builder().emit({.opcode = Opcode::Print, .immediate = static_cast<uint32_t>(sites.size())}, operands,
                      0);
    sites.push_back(std::move(site));
    return {};
}

} // namespace reticle
