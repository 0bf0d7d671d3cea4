#include "interpreter/lower/source_tracker.h"

#include <algorithm>

namespace reticle {
namespace {

bool isGeneratedName(const std::string& name) {
    return name.empty() || name.starts_with("reticle_");
}

bool doesWork(const Module& module, const SpirvInstruction& instruction) {
    constexpr std::array idle{spv::OpLine,      spv::OpNoLine,         spv::OpVariable,
                              spv::OpPhi,       spv::OpBranch,         spv::OpNop,
                              spv::OpLoopMerge, spv::OpSelectionMerge, spv::OpUnreachable};
    const InstructionSet set = module.setOf(instruction);
    return std::ranges::find(idle, instruction.opcode) == idle.end() && set != InstructionSet::DebugInfo &&
           set != InstructionSet::NonSemantic;
}

} // namespace

SourceTracker::SourceTracker(const Module& module, const DebugInfo& info, Builder& builder, Symbols& symbols,
                             bool forStepping)
    : module_(module), info_(info), builder_(builder), symbols_(symbols), forStepping_(forStepping),
      started_(!info.isExact) {
    symbols.files = info.files;
    symbols.macros = info.macros;
}

std::optional<std::string> SourceTracker::localName(uint32_t id) const {
    if (info_.isExact || !info_.locals.empty()) {
        const auto found = info_.declared.find(id);
        return found == info_.declared.end() ? std::nullopt : std::optional(found->second);
    }
    const std::string name = module_.name(id);
    const bool isTemporary = name == "param" || name == "indexable" || name == "arg";
    return isGeneratedName(name) || isTemporary ? std::nullopt : std::optional(name);
}

void SourceTracker::enterFunction(uint32_t function) {
    FunctionState state{.callerLine = line_};
    const auto name = info_.functionNames.find(function);
    if (name != info_.functionNames.end() && (started_ || function == info_.userEntry)) {
        state.call = {static_cast<uint32_t>(symbols_.calls.size())};
        symbols_.calls.push_back({.function = name->second, .site = line_});
        if (!stack_.empty() && stack_.back().call) {
            symbols_.calls.back().caller = stack_.back().call;
            symbols_.calls.back().visible = visibleFrom(stack_.back().scope);
        }
    }
    stack_.push_back(std::move(state));
}

void SourceTracker::releaseLocals() {
    for (const uint32_t cell : stack_.back().inspectedCells)
        builder_.keepAlive(cell);
}

void SourceTracker::leaveFunction(const Place& result) {
    const FunctionState callee = std::move(stack_.back());
    stack_.pop_back();
    line_ = callee.callerLine;
    if (!forStepping_ || !builder_.isOpen())
        return;
    if (callee.call && symbols_[callee.call].caller) {
        const InlinedCall& call = symbols_[callee.call];
        StopSite site{
            .place = line_, .call = call.caller, .visible = call.visible, .returnedFrom = callee.call};
        if (result.type().words != 0)
            site.result = addSymbol({.name = call.function + "()", .location = result.location});
        addStop(site);
        builder_.keepAlive(result.location.offset / 4);
    }
}

void SourceTracker::reach(const SpirvInstruction& instruction) {
    FunctionState& state = stack_.back();
    if (isDebugInstruction(module_, instruction, NonSemanticShaderDebugInfo100DebugScope))
        state.scope = instruction[2];
    const std::optional<SourceLine> place = lineIn(module_, info_, instruction);
    line_ = place.value_or(line_);
    if (builder_.keepsOrigins())
        builder_.setOrigin({line_, state.call, instruction.opcode,
                            module_.setOf(instruction) == InstructionSet::Glsl ? instruction[1] : 0,
                            instruction.id});
    if (!state.call)
        return;
    if (!info_.isExact) {
        guessStop(instruction);
    } else if (place) {
        started_ = true;
        addStop({.place = line_, .call = state.call, .visible = visibleFrom(state.scope)});
    }
}

void SourceTracker::guessStop(const SpirvInstruction& instruction) {
    FunctionState& state = stack_.back();
    // Each pass of a loop stops, even when the whole loop is on one line.
    if (instruction.opcode == spv::OpLoopMerge)
        state.lastStop.reset();
    if (line_.line == 0 || state.lastStop == line_ || !doesWork(module_, instruction))
        return;
    state.lastStop = line_;
    addStop({.place = line_, .call = state.call, .visible = visibleFrom(state.scope)});
}

void SourceTracker::addStop(const StopSite& site) {
    if (!site.returnedFrom)
        builder_.countStep();
    if (!forStepping_)
        return;
    builder_.emit({.opcode = Opcode::Stop, .immediate = static_cast<uint32_t>(symbols_.stops.size())}, {}, 0);
    symbols_.stops.push_back(site);
}

Handle<Symbol> SourceTracker::visibleFrom(uint32_t scope) const {
    const FunctionState& state = stack_.back();
    // The bound ends a cycle in malformed debug info.
    for (size_t depth = 0; depth <= info_.scopeParents.size() + 1; ++depth) {
        if (const auto newest = state.newestInScope.find(scope); newest != state.newestInScope.end())
            return newest->second;
        const auto parent = info_.scopeParents.find(scope);
        if (parent == info_.scopeParents.end())
            break;
        scope = parent->second;
    }
    return {};
}

Handle<Symbol> SourceTracker::addSymbol(Symbol symbol) {
    symbols_.symbols.push_back(std::move(symbol));
    return {static_cast<uint32_t>(symbols_.symbols.size() - 1)};
}

void SourceTracker::declare(uint32_t declaration, const DebugInfo::Local& local, const Place& place,
                            bool followsValues) {
    FunctionState& state = stack_.back();
    if (!forStepping_ || isGeneratedName(local.name) || std::exchange(state.declared[declaration], true))
        return;
    if (place.location.space == Space::Registers)
        state.inspectedCells.push_back(place.location.offset / 4);
    const Handle<Symbol> previous = visibleFrom(local.scope);
    state.newestInScope[local.scope] = addSymbol({.name = local.name,
                                                  .location = place.location,
                                                  .declaration = declaration,
                                                  .previous = previous,
                                                  .followsValues = followsValues});
}

void SourceTracker::addGlobal(Symbol symbol) {
    if (forStepping_ && !isGeneratedName(symbol.name))
        symbols_.globals.push_back(addSymbol(std::move(symbol)));
}

void SourceTracker::recordAssignment(const Pointer& target, const Rvalue& value) {
    if (!forStepping_ || !started_ || !target.name || isGeneratedName(*target.name) || !stack_.back().call)
        return;
    // A declaration with no initializer assigns nothing.
    if (std::ranges::all_of(
            value.words, [&](Word word) { return word == builder_.undefined() || word == builder_.unset(); }))
        return;
    std::vector<Word> operands = target.indexes;
    operands.insert(operands.end(), value.words.begin(), value.words.end());
    builder_.emit({.opcode = Opcode::Produce, .immediate = static_cast<uint32_t>(symbols_.products.size())},
                  operands, 0);
    symbols_.products.push_back(
        {*target.name, static_cast<uint32_t>(target.indexes.size()), value.type, stack_.back().call});
}

} // namespace reticle
