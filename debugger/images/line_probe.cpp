#include "debugger/images/line_probe.h"

#include "debugger/images/unset_reads.h"

#include <algorithm>
#include <set>

namespace reticle {
namespace {

std::vector<uint32_t> successorsOf(const CodeBlock& block) {
    if (block.exit == Exit::End)
        return {};
    return block.exit == Exit::Branch ? std::vector{block.target, block.otherwise}
                                      : std::vector{block.target};
}

size_t localsVisibleFrom(const Symbols& symbols, Handle<Symbol> local) {
    size_t count = 0;
    for (; local; local = symbols[local].previous)
        ++count;
    return count;
}

class LineNarrower {
public:
    LineNarrower(const LineProbe& probe, Code& code, Program& program)
        : probe_(probe), code_(code), program_(program), stops_(program.symbols.stops) {}

    ProbePlan run() {
        findSites();
        keepInterface();
        for (ProbePlan::Site& site : plan_.sites)
            keepVariablesOf(site);
        plan_.mayLackValues = mayBeUnset(code_, reads_, readsShared_);
        removeMarkers();
        removeIdleBlocks();
        numberStops();
        return std::move(plan_);
    }

private:
    bool isOnLine(const StopSite& stop) const {
        return !stop.returnedFrom && !stop.isWithinStatement && stop.place.line == probe_.line &&
               program_.symbols.files[stop.place.file] == probe_.file;
    }

    void findSites() {
        for (uint32_t block = 0; block < code_.blocks.size(); ++block)
            for (uint32_t index = 0; index < code_.blocks[block].instructions.size(); ++index)
                if (const Operation operation = code_.blocks[block].instructions[index].operation;
                    operation.opcode == Opcode::Stop && isOnLine(stops_[operation.immediate]))
                    addSite(operation.immediate, {block, index});
    }

    void addSite(uint32_t stop, CodePoint point) {
        ProbePlan::Site site{stop, {stops_[stop].call, stops_[stop].place, stops_[stop].visible}, {stop}};
        kept_[stop] = point;
        if (probe_.afterLine)
            site.readAt = endsOfStatement(stops_[stop].call, point);
        // What the statement declares is in scope only at the next one.
        for (const uint32_t end : site.readAt)
            if (stops_[end].call == site.scope.call &&
                localsVisibleFrom(program_.symbols, stops_[end].visible) >
                    localsVisibleFrom(program_.symbols, site.scope.newest))
                site.scope.newest = stops_[end].visible;
        plan_.sites.push_back(std::move(site));
    }

    bool liesInStatementOf(Handle<InlinedCall> call, const StopSite& stop) const {
        return stop.isWithinStatement || (stop.call == call ? static_cast<bool>(stop.returnedFrom)
                                                            : program_.symbols.isWithin(stop.call, call));
    }

    // Where the invocation ends with the statement, it gets a stop that belongs to no call.
    std::vector<uint32_t> endsOfStatement(Handle<InlinedCall> call, CodePoint start) {
        std::vector<uint32_t> ends;
        std::set<uint32_t> entered;
        for (std::vector<CodePoint> pending{{start.block, start.index + 1}}; !pending.empty();) {
            auto [block, index] = pending.back();
            pending.pop_back();
            std::vector<Instruction>& instructions = code_.blocks[block].instructions;
            while (index < instructions.size() &&
                   (instructions[index].operation.opcode != Opcode::Stop ||
                    liesInStatementOf(call, stops_[instructions[index].operation.immediate])))
                ++index;
            if (index == instructions.size() && code_.blocks[block].exit == Exit::End) {
                instructions.push_back(
                    {{.opcode = Opcode::Stop, .immediate = static_cast<uint32_t>(stops_.size())}});
                stops_.emplace_back();
            }
            if (index < instructions.size()) {
                ends.push_back(instructions[index].operation.immediate);
                kept_[ends.back()] = {block, index};
                continue;
            }
            for (const uint32_t next : successorsOf(code_.blocks[block]))
                if (entered.insert(next).second)
                    pending.push_back({next, 0});
        }
        return ends;
    }

    void keepInterface() {
        using Role = Variable::Role;
        for (Variable& variable : code_.variables)
            if (variable.isWatched())
                variable.role = Role::Named;
        for (const StageWord& input : program_.interface.inputs)
            code_.ownerOf(input.slot).role = Role::Input;
        for (const StageWord& input : program_.interface.inputs)
            if (input.builtIn == spv::BuiltInGlobalInvocationId)
                code_.ownerOf(input.slot).role = Role::Result;
        for (const StageWord& output : program_.interface.outputs) {
            if (output.builtIn || probe_.keepsColors) {
                code_.ownerOf(output.slot).role = Role::Result;
                outputs_.insert(code_.cellOwners[output.slot]);
            }
        }
    }

    void keepVariablesOf(ProbePlan::Site& site) {
        std::deque<Type> types;
        Program unused;
        std::vector<const Symbol*> named;
        try {
            named =
                compileExpression(probe_.expression, program_, site.scope, ResultForm::Value, types, unused)
                    .symbols;
            site.hasValue = true;
        } catch (const Error& error) {
            plan_.error = error;
        }
        for (const Symbol* const symbol : named) {
            const Location& location = symbol->location;
            readsShared_ |= location.space == Space::Shared;
            if (location.space != Space::Registers)
                continue;
            const auto first = static_cast<uint32_t>(location.offset / 4);
            code_.ownerOf(first).role = Variable::Role::Result;
            for (const uint32_t stop : site.readAt)
                reads_.push_back({kept_.at(stop), first, location.type->words});
        }
    }

    void removeMarkers() {
        for (CodeBlock& block : code_.blocks)
            std::erase_if(block.instructions, [&](const Instruction& instruction) {
                const auto [opcode, number] =
                    std::pair(instruction.operation.opcode, instruction.operation.immediate);
                return opcode == Opcode::Produce || opcode == Opcode::KeepAlive || opcode == Opcode::Print ||
                       (opcode == Opcode::Stop && !kept_.contains(number));
            });
    }

    bool isEffect(const Instruction& instruction) const {
        const Opcode opcode = instruction.operation.opcode;
        if (storesCell(opcode))
            return outputs_.contains(code_.cellOwners[instruction.operation.immediate]);
        return opcode == Opcode::Discard || opcode == Opcode::StoreMemory || opcode == Opcode::Atomic ||
               opcode == Opcode::WriteTexel;
    }

    // Those from which a lane can still come to a stop or have an effect.
    std::vector<bool> usefulBlocks() {
        std::vector<std::vector<uint32_t>> predecessors(code_.blocks.size());
        std::vector<uint32_t> pending{0};
        for (uint32_t index = 0; index < code_.blocks.size(); ++index) {
            const CodeBlock& block = code_.blocks[index];
            for (const uint32_t next : successorsOf(block))
                predecessors[next].push_back(index);
            if (block.exit == Exit::Barrier ||
                std::ranges::any_of(block.instructions,
                                    [&](const Instruction& each) { return isEffect(each); })) {
                plan_.hasEffects = true;
                pending.push_back(index);
            }
        }
        for (const auto& [stop, point] : kept_)
            pending.push_back(point.block);
        std::vector<bool> useful(code_.blocks.size());
        while (!pending.empty()) {
            const uint32_t block = pending.back();
            pending.pop_back();
            if (!useful[block])
                pending.insert(pending.end(), predecessors[block].begin(), predecessors[block].end());
            useful[block] = true;
        }
        return useful;
    }

    // A lane that would enter one goes to an empty last block.
    void removeIdleBlocks() {
        const std::vector<bool> useful = usefulBlocks();
        const auto last = static_cast<uint32_t>(std::count(useful.begin(), useful.end(), true));
        if (last == useful.size())
            return;
        std::vector<CodeBlock> blocks;
        std::vector<uint32_t> numbers(useful.size(), last);
        for (size_t index = 0; index < useful.size(); ++index) {
            if (useful[index]) {
                numbers[index] = blocks.size();
                blocks.push_back(std::move(code_.blocks[index]));
            }
        }
        for (CodeBlock& block : blocks) {
            block.target = numbers[block.target];
            block.otherwise = numbers[block.otherwise];
            if (block.exit == Exit::Branch && block.target == block.otherwise)
                block.exit = Exit::Jump;
        }
        blocks.emplace_back();
        code_.blocks = std::move(blocks);
    }

    // In the finished program, the statements' stops come before those of instructions.
    void numberStops() {
        std::vector<uint32_t> numbers;
        uint32_t statements = 0;
        for (const StopSite& stop : stops_)
            numbers.push_back(stop.isWithinStatement ? statements : statements++);
        for (ProbePlan::Site& site : plan_.sites) {
            site.stop = numbers[site.stop];
            for (uint32_t& stop : site.readAt)
                stop = numbers[stop];
        }
    }

    const LineProbe& probe_;
    Code& code_;
    Program& program_;
    std::vector<StopSite>& stops_;
    ProbePlan plan_;
    std::map<uint32_t, CodePoint> kept_; // By stop.
    std::set<uint32_t> outputs_;         // The variables of those that are kept.
    std::vector<CellRead> reads_;
    bool readsShared_ = false;
};

} // namespace

ProbePlan narrowToLine(const LineProbe& probe, Code& code, Program& program) {
    return LineNarrower(probe, code, program).run();
}

} // namespace reticle
