#include "interpreter/lower/source_tracker.h"

#include "base/error.h"
#include "interpreter/module/disassemble.h"

#include <algorithm>

namespace reticle {
namespace {

bool isGeneratedName(const std::string& name) {
    return name.empty() || name.starts_with("reticle_");
}

} // namespace

SourceTracker::SourceTracker(const Module& module, const DebugInfo& info, Builder& builder, Symbols& symbols,
                             Detail detail)
    : module_(module), info_(info), builder_(builder), symbols_(symbols), detail_(detail) {
    symbols.files = info.files;
    symbols.macros = info.macros;
    symbols.warnings = info.warnings;
    symbols.hasLines = info.hasLines;
    symbols.stepsInstructions = stepsInstructions();
    if (stepsInstructions() || (isStepping() && !info.hasLines))
        symbols.instructions = disassemble(module);
}

std::optional<std::string> SourceTracker::localName(uint32_t id) const {
    const auto found = info_.declared.find(id);
    return found == info_.declared.end() ? std::nullopt : std::optional(found->second);
}

// What comes before a function's first statement counts as part of it.
std::vector<SourceFrame> SourceTracker::openingFrames(uint32_t function) const {
    for (const SpirvInstruction& instruction : module_.function(function))
        if (const SourceMark* const mark = info_.markAt(instruction);
            mark != nullptr && !mark->frames.empty())
            return {mark->frames.front()};
    if (info_.functionNames.contains(function))
        return {{.function = function}};
    return {};
}

void SourceTracker::enterFunction(uint32_t function) {
    const bool followsWrappers =
        stack_.empty() || (stack_.back().isShown &&
                           (stack_.back().frames.empty() || stack_.back().frames.back().place.line == 0));
    FunctionState state{.isShown =
                            started_ || (info_.isExact ? function == info_.userEntry : followsWrappers),
                        .outside = {.caller = currentCall(), .site = line_}};
    if (state.outside.caller && isStepping())
        state.outside.visible = visibleAt(stack_.back().frames.size() - 1);
    if (state.isShown)
        state.frames = openingFrames(function);
    stack_.push_back(std::move(state));
    currentCall();
}

Handle<InlinedCall> SourceTracker::currentCall() {
    return stack_.empty() || stack_.back().frames.empty() ? Handle<InlinedCall>{}
                                                          : callAt(stack_.back().frames.size() - 1);
}

Handle<InlinedCall> SourceTracker::callAt(size_t depth) {
    FunctionState& state = stack_.back();
    const SourceFrame& frame = state.frames[depth];
    if (const auto known = state.calls.find(frame.instance); known != state.calls.end())
        return known->second;
    InlinedCall call = state.outside;
    if (depth != 0)
        call = {.caller = callAt(depth - 1),
                .site = state.frames[depth - 1].place,
                .visible = visibleAt(depth - 1)};
    call.function = info_.functionNames.at(frame.function);
    symbols_.calls.push_back(std::move(call));
    return state.calls[frame.instance] = {static_cast<uint32_t>(symbols_.calls.size() - 1)};
}

Handle<Symbol> SourceTracker::visibleAt(size_t depth) {
    FunctionState& state = stack_.back();
    Handle<Symbol> newest;
    for (auto& [local, symbol] : state.bound) {
        if (!info_.isInScope(*local, state.frames[depth], state.order))
            continue;
        Handle<Symbol>& listed = state.lists[{local, newest.index}];
        symbol.previous = newest;
        newest = listed = listed ? listed : addSymbol(symbol);
    }
    return newest;
}

StopSite SourceTracker::siteAt(size_t depth) {
    return {.place = stack_.back().frames[depth].place, .call = callAt(depth), .visible = visibleAt(depth)};
}

void SourceTracker::releaseLocals() {
    for (const uint32_t cell : stack_.back().inspectedCells)
        builder_.keepAlive(cell);
}

void SourceTracker::leaveFunction(const Place& result) {
    const FunctionState callee = std::move(stack_.back());
    stack_.pop_back();
    line_ = callee.outside.site;
    for (const auto& [instance, call] : callee.calls)
        symbols_.calls[call.index].ids = callee.ids;
    const auto outermost =
        callee.frames.empty() ? callee.calls.end() : callee.calls.find(callee.frames.front().instance);
    if (!isStepping() || !builder_.isOpen() || outermost == callee.calls.end() || !callee.outside.caller)
        return;
    const Handle<InlinedCall> call = outermost->second;
    addReturn(call, result.type().words == 0
                        ? Handle<Symbol>{}
                        : addSymbol({.name = symbols_[call].function + "()", .location = result.location}));
    builder_.keepAlive(result.location.offset / 4);
}

void SourceTracker::addReturn(Handle<InlinedCall> callee, Handle<Symbol> result) {
    const InlinedCall& call = symbols_[callee];
    if (call.caller)
        addStop({.place = call.site,
                 .call = call.caller,
                 .visible = call.visible,
                 .returnedFrom = callee,
                 .result = result});
}

void SourceTracker::reach(const SpirvInstruction& instruction) {
    FunctionState& state = stack_.back();
    const SourceMark* const mark = info_.markAt(instruction);
    const bool moves = mark != nullptr && !mark->frames.empty();
    if (moves)
        line_ = mark->frames.back().place;
    if (moves && state.isShown) {
        state.frames = mark->frames;
        state.order = mark->order;
    }
    if (const Handle<InlinedCall> call = currentCall(); builder_.keepsOrigins())
        builder_.setOrigin({line_, call, instruction.opcode,
                            module_.setOf(instruction) == InstructionSet::Glsl ? instruction[1] : 0,
                            instruction.id});
    if (moves && state.isShown)
        follow(*mark);
    if (isStepping() && isExecuted(module_, instruction))
        beginInstruction(instruction);
}

void SourceTracker::follow(const SourceMark& mark) {
    const FunctionState& state = stack_.back();
    for (const uint32_t instance : mark.ended)
        if (const auto call = state.calls.find(instance); call != state.calls.end())
            addReturn(call->second, {});
    for (size_t depth = mark.frames.size() - mark.stops; depth < mark.frames.size(); ++depth) {
        started_ = true;
        // Counting each instruction would bring a module with no lines to the limit many times as fast.
        if (info_.hasLines)
            builder_.countStep();
        addStop(siteAt(depth));
    }
}

// A statement's stop also serves as that of its first instruction.
void SourceTracker::beginInstruction(const SpirvInstruction& instruction) {
    std::vector<StopSite>& stops = symbols_.stops;
    const bool isAtStatement = placedStops_ < stops.size() && !stops.back().returnedFrom;
    const bool adds = !isAtStatement && stepsInstructions() && started_ && currentCall();
    if (adds) {
        addStop(siteAt(stack_.back().frames.size() - 1));
        stops.back().isWithinStatement = true;
    }
    if (isAtStatement || adds)
        stops.back().startsInstruction = true;
    for (; placedStops_ < stops.size(); ++placedStops_)
        stops[placedStops_].instruction = &instruction - module_.instructions().data();
}

void SourceTracker::addStop(const StopSite& site) {
    if (!isStepping())
        return;
    builder_.emit({.opcode = Opcode::Stop, .immediate = static_cast<uint32_t>(symbols_.stops.size())}, {}, 0);
    symbols_.stops.push_back(site);
}

// The statements' stops come first, so that they have the same numbers with and without those of
// instructions.
void SourceTracker::finish(Program& program) {
    std::vector<StopSite> ordered;
    std::vector<uint32_t> numbers(symbols_.stops.size());
    for (const bool withinStatement : {false, true})
        for (size_t index = 0; index < numbers.size(); ++index)
            if (symbols_.stops[index].isWithinStatement == withinStatement) {
                numbers[index] = ordered.size();
                ordered.push_back(symbols_.stops[index]);
            }
    symbols_.stops = std::move(ordered);
    for (Op& op : program.ops)
        if (op.operation.opcode == Opcode::Stop)
            op.operation.immediate = numbers[op.operation.immediate];
}

Handle<Symbol> SourceTracker::addSymbol(Symbol symbol) {
    symbols_.symbols.push_back(std::move(symbol));
    return {static_cast<uint32_t>(symbols_.symbols.size() - 1)};
}

void SourceTracker::bind(const DebugLocal& local, const Location& location, bool followsValues) {
    if (isGeneratedName(local.name))
        return;
    if (location.space == Space::Registers && location.type->words != 0)
        stack_.back().inspectedCells.push_back(location.offset / 4);
    stack_.back().bound[&local] = {.name = local.name,
                                   .location = location,
                                   .declaration = local.declaration,
                                   .followsValues = followsValues};
}

void SourceTracker::bindId(uint32_t id, const Location& location) {
    Handle<Symbol>& newest = stack_.empty() ? symbols_.ids : stack_.back().ids;
    if (!stack_.empty() && location.space == Space::Registers && location.type->words != 0)
        stack_.back().inspectedCells.push_back(location.offset / 4);
    const std::string& text = symbols_.instructions[&module_.definition(id) - module_.instructions().data()];
    const std::string number = fmt::format("%{}", id);
    newest = addSymbol({.name = number, .location = location, .declaration = id, .previous = newest});
    if (const std::string name = text.substr(0, text.find(' ')); name != number)
        newest = addSymbol({.name = name, .location = location, .declaration = id, .previous = newest});
}

void SourceTracker::addGlobal(Symbol symbol) {
    // Analyses name the places in memory that they report.
    const Space space = symbol.location.space;
    const bool isNamed = builder_.keepsOrigins() && (space == Space::Shared || space == Space::Storage);
    if ((isStepping() || isNamed) && !isGeneratedName(symbol.name))
        symbols_.globals.push_back(addSymbol(std::move(symbol)));
}

bool SourceTracker::canMark(ProductRole role, const Pointer& target) {
    return isStepping() && (started_ || role == ProductRole::Parameter) && target.name &&
           !isGeneratedName(*target.name) && currentCall();
}

void SourceTracker::recordAssignment(const Pointer& target, const Rvalue& value, bool followsValues) {
    if (!canMark(ProductRole::Assignment, target))
        return;
    // A declaration with no initializer assigns nothing.
    if (std::ranges::all_of(
            value.words, [&](Word word) { return word == builder_.undefined() || word == builder_.unset(); }))
        return;
    mark(ProductRole::Assignment, target, value, followsValues);
}

void SourceTracker::mark(ProductRole role, const Pointer& target, const Rvalue& value, bool followsValues) {
    std::vector<Word> operands = target.indexes;
    operands.insert(operands.end(), value.words.begin(), value.words.end());
    builder_.emit({.opcode = Opcode::Produce,
                   .space = target.place.location.space,
                   .bytes = static_cast<uint8_t>(role),
                   .immediate = static_cast<uint32_t>(symbols_.products.size())},
                  operands, 0);
    symbols_.products.push_back({*target.name, static_cast<uint32_t>(target.indexes.size()), value.type,
                                 currentCall(), followsValues});
}

} // namespace reticle
