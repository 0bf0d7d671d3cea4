#include "interpreter/module/debug_info/placed_code.h"

#include "base/error.h"

#include <algorithm>

namespace reticle {
namespace {

bool isIdle(spv::Op opcode) {
    constexpr std::array idle{spv::OpVariable, spv::OpPhi,       spv::OpBranch,         spv::OpNop,
                              spv::OpUndef,    spv::OpLoopMerge, spv::OpSelectionMerge, spv::OpUnreachable};
    return std::ranges::count(idle, opcode) != 0;
}

class CodePlacer {
public:
    CodePlacer(const Module& module, const DebugTables& tables, const DebugInfo& info, uint32_t function)
        : module_(module), tables_(tables), info_(info), code_{.function = function} {}

    PlacedCode place() {
        for (SpirvBlock& block : orderedBlocks(module_, code_.function)) {
            indexOf_[block.label] = code_.blocks.size();
            code_.blocks.push_back({.spirv = std::move(block)});
        }
        for (uint32_t index = 0; index < code_.blocks.size(); ++index) {
            linkBlock(index);
            readBlock(index);
        }
        for (uint32_t order = endOfPrologue(); order < code_.instructions.size(); ++order)
            code_.instructions[order].frames = statementFrames(order);
        return std::move(code_);
    }

private:
    // Initializers of globals, and what an optimizer has hoisted, come before the function's definition.
    uint32_t endOfPrologue() const {
        for (uint32_t order = 0; order < code_.blocks.front().end; ++order)
            if (const DebugOperands in(module_, *code_.instructions[order].instruction);
                in.op() == DebugOp::FunctionDefinition && in.size() > 1 && in.id(1) == code_.function)
                return order;
        return 0;
    }

    void linkBlock(uint32_t index) {
        PlacedCode::Block& block = code_.blocks[index];
        block.dominator = block.predecessors.empty() ? 0 : block.predecessors.front();
        for (uint32_t other : block.predecessors)
            while (other != block.dominator) {
                uint32_t& later = other > block.dominator ? other : block.dominator;
                later = code_.blocks[later].dominator;
            }
        if (block.spirv.continueTarget != 0) {
            block.continueBlock = indexOf_[block.spirv.continueTarget];
            block.loopEnd = std::max(indexOf_[block.spirv.merge], index + 1);
        }
        if (index != 0 && block.predecessors.empty())
            return;
        for (const uint32_t label : branchTargets(module_, block.spirv))
            if (indexOf_[label] > index)
                code_.blocks[indexOf_[label]].predecessors.push_back(index);
    }

    // A line ends with its block. So should a scope, but not every compiler repeats it.
    void readBlock(uint32_t index) {
        PlacedCode::Block& block = code_.blocks[index];
        block.first = code_.instructions.size();
        current_.block = index;
        current_.written = {};
        for (const SpirvInstruction& in : block.spirv.instructions) {
            const auto order = static_cast<uint32_t>(code_.instructions.size());
            if (const std::optional<SourceLine> place = tables_.lineIn(module_, in)) {
                current_.written = *place;
                current_.lineStart = order;
            }
            if (tables_.level == DebugLevel::Instructions) {
                current_.written = {0, static_cast<int>(&in - module_.instructions().data()) + 1};
                current_.lineStart = order;
            }
            if (tables_.level == DebugLevel::Variables)
                readScope({module_, in});
            current_.instruction = &in;
            code_.instructions.push_back(current_);
            if (in.id != 0)
                code_.orderOf[in.id] = order;
        }
        block.end = code_.instructions.size();
    }

    void readScope(const DebugOperands& in) {
        current_.lacksScope |= in.op() == DebugOp::NoScope;
        if (in.op() != DebugOp::Scope)
            return;
        if (in[0].op() == DebugOp::None)
            fail("invalid-module", "%{} is not a scope", in.id(0));
        current_.lacksScope = !tables_.scopes.contains(in.id(0));
        if (current_.lacksScope)
            return;
        current_.scope = in.id(0);
        current_.instance = in.size() > 1 ? in.idOf(1, DebugOp::InlinedAt) : 0;
    }

    // An optimizer's DebugValue often has the line of something else, so the text must bear it out.
    bool isAssignment(uint32_t order, const SourceFrame& frame) const {
        const PlacedInstruction& placed = code_.instructions[order];
        const DebugOperands update(module_, *placed.instruction);
        const auto variable = tables_.variables.find(update.id(0));
        if (variable == tables_.variables.end() ||
            (update[2].op() == DebugOp::Expression && update[2].size() != 0))
            return false;
        if (tables_.outline(frame.place.file) != nullptr)
            return module_.definition(update.id(1)).opcode != spv::OpUndef &&
                   std::ranges::any_of(assignmentsTo(tables_, variable->second), [&](const auto* assignment) {
                       return assignment->line == frame.place.line && !assignment->onlyDeclares;
                   });
        const PlacedCode::Block& block = code_.blocks[placed.block];
        for (uint32_t other = placed.lineStart; other < block.end; ++other) {
            const SpirvInstruction& in = *code_.instructions[other].instruction;
            if (code_.instructions[other].written == placed.written && !onlyDescribes(module_, in) &&
                !isIdle(in.opcode))
                return false;
        }
        return !variable->second.isParameter;
    }

    bool isStatementsWork(uint32_t order, const SourceFrame& frame) const {
        const SpirvInstruction& in = *code_.instructions[order].instruction;
        const SourceOutline* const outline = tables_.outline(frame.place.file);
        if (onlyDescribes(module_, in))
            return DebugOperands(module_, in).op() == DebugOp::Value && isAssignment(order, frame);
        if (tables_.level == DebugLevel::Instructions)
            return in.opcode != spv::OpVariable;
        // In assembly, each line is a statement.
        if (info_.files[frame.place.file].ends_with(".spvasm"))
            return in.opcode == spv::OpBranch || !isIdle(in.opcode);
        if (in.opcode == spv::OpBranch)
            return outline != nullptr && outline->statementAt(frame.place.line)->jumps;
        // With no text to tell, a compiler's last return is taken for the closing brace.
        if (in.opcode == spv::OpReturn && outline == nullptr && order + 1 == code_.instructions.size())
            return order == 0 || std::ranges::none_of(code_.instructions, [](const PlacedInstruction& other) {
                       return !other.frames.empty();
                   });
        return !isIdle(in.opcode);
    }

    // Whether the text has the frame's line in the frame's function, if it can tell.
    std::optional<bool> liesInItsFunction(const SourceFrame& frame) const {
        const auto function = tables_.scopes.find(frame.function);
        const SourceOutline* const outline = tables_.outline(frame.place.file);
        if (outline == nullptr || function == tables_.scopes.end() ||
            function->second.place.file != frame.place.file)
            return std::nullopt;
        const std::optional<LineRange> lines = outline->functionAt(function->second.place.line);
        return lines ? std::optional(lines->holds(frame.place.line)) : std::nullopt;
    }

    std::vector<SourceFrame> statementFrames(uint32_t order) const {
        const PlacedInstruction& placed = code_.instructions[order];
        if (placed.written.line == 0)
            return {};
        std::vector<SourceFrame> frames = framesAround(tables_, info_, code_.function, placed);
        const bool isSure = !placed.lacksScope || tables_.inlineSites.empty();
        if (frames.empty() || frames.back().instance != placed.instance ||
            (!tables_.inlineSites.empty() && !liesInItsFunction(frames.back()).value_or(isSure)))
            return {};
        for (SourceFrame& frame : frames) {
            const SourceOutline* const outline = tables_.outline(frame.place.file);
            if (outline != nullptr && outline->statementAt(frame.place.line) == nullptr)
                return {};
            if (outline != nullptr)
                frame.place.line = outline->statementAt(frame.place.line)->lines.first;
        }
        return isStatementsWork(order, frames.back()) ? frames : std::vector<SourceFrame>();
    }

    const Module& module_;
    const DebugTables& tables_;
    const DebugInfo& info_;
    PlacedCode code_;
    PlacedInstruction current_;
    std::unordered_map<uint32_t, uint32_t> indexOf_; // By label.
};

bool writesArgument(const DebugTables& tables, const std::string& callee, size_t argument) {
    constexpr std::array<std::string_view, 8> builtIns{
        "modf", "frexp", "uaddCarry", "usubBorrow", "umulExtended", "imulExtended", "sincos", "asuint"};
    if (callee == "GetDimensions" || callee.starts_with("Interlocked") ||
        (argument != 0 && std::ranges::count(builtIns, callee) != 0))
        return true;
    return std::ranges::any_of(tables.outlines, [&](const auto& entry) {
        const auto found = entry.second.writtenArguments.find(callee);
        return found != entry.second.writtenArguments.end() && (found->second >> argument & 1) != 0;
    });
}

} // namespace

bool PlacedCode::isAvailable(uint32_t id, uint32_t order) const {
    const auto defined = orderOf.find(id);
    if (defined == orderOf.end())
        return true;
    uint32_t block = instructions[order].block;
    while (block > instructions[defined->second].block)
        block = blocks[block].dominator;
    return defined->second < order && block == instructions[defined->second].block;
}

PlacedCode placeCode(const Module& module, const DebugTables& tables, const DebugInfo& info,
                     uint32_t function) {
    return CodePlacer(module, tables, info, function).place();
}

std::vector<SourceFrame> framesAround(const DebugTables& tables, const DebugInfo& info, uint32_t function,
                                      const PlacedInstruction& placed) {
    std::vector<SourceFrame> frames;
    for (SourceFrame frame{placed.instance, 0, placed.scope, placed.written};;) {
        const auto scope = tables.scopes.find(frame.scope);
        frame.function =
            scope == tables.scopes.end() || scope->second.function == 0 ? function : scope->second.function;
        // Nothing recurses, so a function that calls itself is the wrapper of an entry function.
        const bool isWrapper = !frames.empty() && frames.front().function == frame.function;
        if (info.functionNames.contains(frame.function) && !isWrapper)
            frames.insert(frames.begin(), frame);
        if (frame.instance == 0)
            return frames;
        const DebugTables::InlineSite& site = tables.inlineSites.at(frame.instance);
        const auto caller = tables.scopes.find(site.scope);
        frame = {site.parent,
                 0,
                 site.scope,
                 {caller == tables.scopes.end() ? frame.place.file : caller->second.place.file, site.line}};
    }
}

std::vector<const SourceOutline::Assignment*> assignmentsTo(const DebugTables& tables,
                                                            const DebugLocal& local) {
    std::vector<const SourceOutline::Assignment*> found;
    for (const auto& [file, outline] : tables.outlines) {
        if (!local.isGlobal && file != local.place.file)
            continue;
        const std::optional<LineRange> function = outline.functionAt(local.place.line);
        const SourceOutline::Statement* const statement = outline.statementAt(local.place.line);
        const int line = statement != nullptr ? statement->lines.first : local.place.line;
        const std::optional<LineRange> declared = local.isParameter || local.isGlobal
                                                      ? std::nullopt
                                                      : outline.declarationOf(local.name, {line, line});
        for (auto [entry, end] = outline.assignments.equal_range(local.name); entry != end; ++entry) {
            const SourceOutline::Assignment& assignment = entry->second;
            if (assignment.declaredAt == (declared ? declared->first : 0) &&
                (local.isGlobal || !function || function->holds(assignment.line)) &&
                (assignment.callee.empty() || writesArgument(tables, assignment.callee, assignment.argument)))
                found.push_back(&assignment);
        }
    }
    return found;
}

} // namespace reticle
