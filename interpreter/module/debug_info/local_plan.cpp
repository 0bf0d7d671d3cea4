// Finds a function's variables: what holds each, which DebugValues can be trusted, and where it is in scope.
#include "interpreter/module/debug_info/plans.h"

#include <algorithm>
#include <set>

namespace reticle {
namespace {

bool isCompilersName(const std::string& name) {
    constexpr auto made = std::to_array<std::string_view>(
        {"indexable", "loop_bound", "flattenTemp", "storeTemp", "storeTempPre", "storeTempPost", "coordTemp",
         "tempArg", "tempReturn", "aggShadow", "scalarCopy", "byteAddrTemp", "sizeQueryTemp", "intermVec"});
    return name.empty() || name.find_first_of(".@") != std::string::npos ||
           std::ranges::count(made, name) != 0;
}

bool takesPointers(spv::Op opcode) {
    constexpr std::array users{
        spv::OpLoad,         spv::OpStore,  spv::OpAccessChain, spv::OpCopyMemory, spv::OpInBoundsAccessChain,
        spv::OpFunctionCall, spv::OpExtInst};
    return std::ranges::count(users, opcode) != 0;
}

class LocalPlanner {
public:
    LocalPlanner(const Module& module, const DebugTables& tables, const PlacedCode& code, DebugInfo& info)
        : module_(module), tables_(tables), code_(code), info_(info) {}

    std::vector<DebugLocal> plan() {
        for (uint32_t order = 0; order < code_.instructions.size(); ++order)
            survey(order);
        for (const SpirvInstruction& in : module_.function(code_.function))
            tables_.variables.empty() ? addNamed(in) : addDescribed(in);
        for (const auto& [instance, entry] : instances_)
            for (const auto& [id, variable] : tables_.variables)
                if (functionOf(variable) == entry.function && variable.place.line != 0)
                    localOf(variable, instance);
        std::vector<DebugLocal> all;
        for (auto& [key, local] : locals_)
            if (!isCompilersName(local.name))
                all.push_back(finished(std::move(local)));
        // An argument's copy outlives a call that was inlined. A text that declares no such name tells it.
        std::erase_if(all, [&](const DebugLocal& local) {
            return local.name == "param" && tables_.variables.empty() && !local.isParameter &&
                   local.lastLine == 0 && tables_.outline(local.place.file) != nullptr;
        });
        distrustStaleParts(module_, code_, all);
        addArgumentCopies(all);
        std::ranges::stable_sort(all, {}, [](const DebugLocal& local) {
            return std::tuple(!local.isParameter, local.isParameter ? 0 : local.place.line,
                              local.isParameter ? 0 : local.firstUse);
        });
        return all;
    }

private:
    struct InstanceEntry {
        uint32_t function = 0;
        uint32_t order = 0;
    };

    void survey(uint32_t order) {
        const PlacedInstruction& placed = code_.instructions[order];
        const SpirvInstruction& in = *placed.instruction;
        for (const SourceFrame& frame : placed.frames)
            instances_.try_emplace(frame.instance, InstanceEntry{frame.function, order});
        if (!takesPointers(in.opcode) || onlyDescribes(module_, in))
            return;
        // The other operands of these are literals, or no pointers.
        const size_t first = in.opcode == spv::OpExtInst ? 2 : 0;
        const size_t end = in.opcode == spv::OpLoad || in.opcode == spv::OpStore ? 1 : in.size();
        for (size_t at = first; at < end; ++at)
            uses_[in[at]].push_back(order);
    }

    uint32_t functionOf(const DebugLocal& variable) const {
        const auto scope = tables_.scopes.find(variable.scope);
        return scope == tables_.scopes.end() ? 0 : scope->second.function;
    }

    DebugLocal& localOf(const DebugLocal& variable, uint32_t instance) {
        DebugLocal& local = locals_.try_emplace({variable.declaration, instance}, variable).first->second;
        local.instance = instance;
        return local;
    }

    void addNamed(const SpirvInstruction& in) {
        if (in.opcode != spv::OpVariable && in.opcode != spv::OpFunctionParameter)
            return;
        std::string name = module_.name(in.id);
        name.erase(0, name.starts_with("_dbgvar_") ? 8 : 0);
        if (!isArgumentCopy(in) && (in.opcode == spv::OpFunctionParameter || !uses_[in.id].empty()))
            localOf({.name = name, .declaration = in.id}, 0).holder = in.id;
    }

    bool isArgumentCopy(const SpirvInstruction& in) {
        const std::string name = in.opcode == spv::OpVariable ? module_.name(in.id) : "";
        return (name == "param" || name == "arg" || name.starts_with("param.var.")) &&
               std::ranges::any_of(uses_[in.id], [&](uint32_t order) {
                   return code_.instructions[order].instruction->opcode == spv::OpFunctionCall;
               });
    }

    // They have no names. Without renewing them, an `out` parameter would start with the last pass's result.
    void addArgumentCopies(std::vector<DebugLocal>& all) {
        for (const SpirvInstruction& in : code_.blocks.front().spirv.instructions) {
            if (!isArgumentCopy(in) || std::ranges::count(all, in.id, &DebugLocal::holder) != 0)
                continue;
            DebugLocal copy{
                .firstUse = uses_[in.id].front(), .lastUse = uses_[in.id].back(), .holder = in.id};
            renewInEachPass(copy);
            if (copy.renewedAt != nullptr)
                all.push_back(std::move(copy));
        }
    }

    // An optimizer may describe a parameter in the caller's scope, just before the callee's code.
    std::optional<uint32_t> instanceAt(const DebugLocal& variable, const SpirvInstruction& in) const {
        const auto order = code_.orderOf.find(in.id);
        if (variable.isGlobal || tables_.inlineSites.empty() || order == code_.orderOf.end())
            return 0;
        const uint32_t end = code_.blocks[code_.instructions[order->second].block].end;
        for (uint32_t at = order->second; at < end; ++at)
            for (const SourceFrame& frame :
                 framesAround(tables_, info_, code_.function, code_.instructions[at]))
                if (frame.function == functionOf(variable))
                    return frame.instance;
        const auto own = instances_.find(0);
        return own != instances_.end() && own->second.function == functionOf(variable) ? std::optional(0U)
                                                                                       : std::nullopt;
    }

    void addDescribed(const SpirvInstruction& in) {
        constexpr size_t firstIndex = 5;
        const DebugOperands debug(module_, in);
        if (debug.op() != DebugOp::Declare && debug.op() != DebugOp::Value)
            return;
        const DebugLocal& variable = tables_.variables.at(debug.idOf(0, DebugOp::LocalVariable));
        const std::optional<uint32_t> instance = instanceAt(variable, in);
        if (!instance)
            return;
        DebugLocal& local = localOf(variable, *instance);
        const DebugOperands expression = debug[2];
        const size_t operations = expression.op() == DebugOp::Expression ? expression.size() : 0;
        const bool dereferences = operations == 1 && expression[0].op() == DebugOp::Operation &&
                                  expression[0].number(0) == NonSemanticShaderDebugInfo100Deref;
        const SpirvInstruction& value = module_.definition(debug.id(1));
        DebugUpdate update{.at = &in,
                           .value = value.id,
                           .indexes = in.operands.subspan(firstIndex),
                           .isPointer = debug.op() == DebugOp::Declare || dereferences};
        const auto order = code_.orderOf.find(in.id);
        const auto isAvailable = [&](uint32_t id) {
            return module_.definition(id).opcode == spv::OpVariable || order == code_.orderOf.end() ||
                   code_.isAvailable(id, order->second);
        };
        if ((operations != 0 && !dereferences) || value.type == 0 || onlyDescribes(module_, value) ||
            !isAvailable(value.id) || !std::ranges::all_of(update.indexes, isAvailable))
            update.value = 0;
        // Where an optimizer has removed the variable, it leaves an OpUndef in its place.
        if (update.isPointer &&
            (value.opcode == spv::OpUndef || (value.opcode != spv::OpVariable && !update.indexes.empty())))
            update = {.at = &in, .indexes = update.indexes};
        if (update.isPointer && update.value != 0 && update.indexes.empty()) {
            local.holder = update.value;
            local.declaredBy = &in;
        } else if (order != code_.orderOf.end()) {
            const std::vector<SourceFrame>& frames = code_.instructions[order->second].frames;
            update.statement = frames.empty() ? 0 : frames.back().place.line;
            local.updates.push_back(update);
        }
    }

    DebugLocal finished(DebugLocal local) {
        // Slang follows each DebugValue by a store. A variable that nothing touches says less than they do.
        if (local.holder != 0 && (local.updates.empty() || !uses_[local.holder].empty()))
            local.updates.clear();
        else
            local.holder = 0;
        std::vector<uint32_t> uses = local.holder != 0 ? uses_[local.holder] : std::vector<uint32_t>();
        for (const DebugUpdate& update : local.updates)
            uses.push_back(code_.orderOf.at(update.at->id));
        if (uses.empty() && local.declaredBy != nullptr && code_.orderOf.contains(local.declaredBy->id))
            uses.push_back(code_.orderOf.at(local.declaredBy->id));
        for (const uint32_t order : uses) {
            local.firstUse = std::min(local.firstUse, order);
            local.lastUse = std::max(local.lastUse, order);
        }
        local.isParameter |=
            local.holder != 0 && module_.definition(local.holder).opcode == spv::OpFunctionParameter;
        if (local.place.line == 0 && local.isParameter && instances_.contains(local.instance))
            local.place = code_.instructions[instances_.at(local.instance).order].frames.back().place;
        if (!local.isParameter && !local.isGlobal)
            findDeclaration(local, uses);
        if (local.holder == 0)
            for (const SourceOutline::Assignment* assignment : assignmentsTo(tables_, local))
                local.assignments.push_back({assignment->line, assignment->path});
        matchPhisToAssignments(local);
        if (const auto entry = instances_.find(local.instance);
            local.instance != 0 && entry != instances_.end())
            local.renewedAt = code_.instructions[std::min(entry->second.order, local.firstUse)].instruction;
        if (local.scope == 0 && local.lastLine == 0 && !hasNamesake(local))
            local.lastUse = UINT32_MAX;
        return local;
    }

    // The value of `x = a ? b : c` is a phi, whose DebugValue may have no line.
    void matchPhisToAssignments(DebugLocal& local) const {
        for (DebugUpdate& update : local.updates) {
            const int line = code_.instructions[code_.orderOf.at(update.at->id)].unfinishedLine;
            if (update.value != 0 && module_.definition(update.value).opcode == spv::OpPhi &&
                std::ranges::count(local.assignments, line, &WrittenAssignment::line) != 0 &&
                std::ranges::count(local.updates, line, &DebugUpdate::statement) == 0)
                update.statement = line;
        }
    }

    bool hasNamesake(const DebugLocal& local) const {
        return std::ranges::any_of(locals_, [&](const auto& entry) {
            return entry.first.first < local.declaration && module_.name(entry.first.first) == local.name;
        });
    }

    // glslang 12 gives the line of the first use, and OpName none at all.
    void findDeclaration(DebugLocal& local, const std::vector<uint32_t>& uses) const {
        LineRange used{local.place.line, local.place.line};
        for (const uint32_t order : uses) {
            const std::vector<SourceFrame>& frames = code_.instructions[order].frames;
            if (frames.empty() || local.scope != 0)
                continue;
            local.place.file = frames.back().place.file;
            const int line = frames.back().place.line;
            used = {used.first == 0 ? line : std::min(used.first, line), std::max(used.last, line)};
        }
        const SourceOutline* const outline = tables_.outline(local.place.file);
        const std::optional<LineRange> declared =
            outline != nullptr ? outline->declarationOf(local.name, used) : std::nullopt;
        if (declared) {
            local.place.line = declared->first;
            local.lastLine = declared->last;
        }
        // glslang 12 gives no line for functions either.
        const bool knowsLine = declared || (local.place.line != 0 && functionOf(local) != 0 &&
                                            tables_.scopes.at(functionOf(local)).place.line != 0);
        if (knowsLine && local.holder != 0 && module_.definition(local.holder).size() == 1)
            renewInEachPass(local);
    }

    void renewInEachPass(DebugLocal& local) const {
        for (const PlacedCode::Block& header : code_.blocks) {
            if (header.loopEnd == 0 || local.firstUse < header.first ||
                local.lastUse >= code_.blocks[header.loopEnd - 1].end)
                continue;
            const SourceLine start = code_.instructions[header.end - 1].written;
            if (local.name.empty() ||
                (start.line != 0 && start.file == local.place.file && start.line < local.place.line))
                local.renewedAt = code_.instructions[header.first].instruction;
        }
    }

    const Module& module_;
    const DebugTables& tables_;
    const PlacedCode& code_;
    DebugInfo& info_;
    std::map<std::pair<uint32_t, uint32_t>, DebugLocal> locals_; // By declaration and instance.
    std::map<uint32_t, InstanceEntry> instances_;
    std::unordered_map<uint32_t, std::vector<uint32_t>> uses_; // Their orders, by pointer.
};

} // namespace

void planLocals(const Module& module, const DebugTables& tables, const PlacedCode& code, DebugInfo& info) {
    info.locals[code.function] = LocalPlanner(module, tables, code, info).plan();
}

} // namespace reticle
