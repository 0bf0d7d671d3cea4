#include "debugger/profile/ledger.h"

#include <algorithm>

namespace reticle {

Cost WorkCosts::total() const {
    Cost sum = 0;
    for (const auto& [stage, cost] : byStage)
        sum += cost;
    return sum;
}

WorkCosts& WorkCosts::operator+=(const WorkCosts& other) {
    for (const auto& [line, cost] : other.byLine)
        byLine[line] += cost;
    for (const auto& [stage, cost] : other.byStage)
        byStage[stage] += cost;
    return *this;
}

// One stage of one command.
class Ledger::StageBooking {
public:
    StageBooking(Ledger& ledger, const StageTally& stage, WorkCosts& costs)
        : ledger_(ledger), program_(*stage.program), origins_(program_.origins), tally_(stage.tally),
          costs_(costs), calls_(program_.symbols.calls.size()) {
        for (const std::string& name : program_.symbols.files)
            files_.push_back(ledger.fileNumber(ledger.frame_[stage.shader], name));
    }

    // Gives the stage's whole cost.
    Cost run(Stack& shader) {
        bookStatements();
        for (size_t op = 0; op < program_.ops.size(); ++op)
            bookOperation(op);
        for (size_t block = 0; block < program_.blocks.size(); ++block)
            if (const Exit exit = program_.blocks[block].exit;
                exit == Exit::Branch || exit == Exit::Barrier) {
                const CostClass kind = exit == Exit::Branch ? CostClass::Branch : CostClass::Barrier;
                charge(origins_.ofExit[block], activityOf(kind),
                       tally_.blocks[block].warps * reticle::costOf(kind));
            }
        return bookCalls(shader);
    }

private:
    struct Call {
        Account* function = nullptr; // Null if it never ran.
        Cost cost = 0;               // With its callees', once they are booked.
    };

    LineKey keyOf(SourceLine place) const { return {files_[place.file], place.line}; }

    Account& lineAt(SourceLine place) {
        Account& account = ledger_.lines_[keyOf(place)];
        account.place = keyOf(place);
        return account;
    }

    Account& functionOf(const Origin& origin) {
        Call& call = calls_[origin.call.index];
        if (call.function == nullptr) {
            call.function =
                &ledger_.functions_[{files_[origin.place.file], program_.symbols[origin.call].function}];
            if (call.function->place.second == 0)
                call.function->place = keyOf(origin.place);
        }
        return *call.function;
    }

    // Lanes that a block demotes have run only its statements up to that one.
    uint64_t hitsOf(const StatementOrigin& statement) const {
        const BlockTally& tally = tally_.blocks[statement.block];
        const Block& block = program_.blocks[statement.block];
        for (uint32_t op = block.firstOp; op < block.endOp && tally.demoted != 0; ++op)
            if (program_.ops[op].operation.opcode == Opcode::Discard &&
                origins_.ofOp[op].origin < statement.origin)
                return tally.lanes - tally.demoted;
        return tally.lanes;
    }

    void bookStatements() {
        for (const StatementOrigin& statement : origins_.statements) {
            const Origin& origin = origins_.all[statement.origin];
            const uint64_t warps = tally_.blocks[statement.block].warps;
            if (warps == 0 || !origin.call)
                continue;
            const uint64_t hits = hitsOf(statement);
            lineAt(origin.place).hits += hits;
            for (Account* account : {&lineAt(origin.place), &functionOf(origin)}) {
                account->lanes += hits;
                account->warps += warps;
            }
        }
    }

    void bookOperation(size_t index) {
        const OpOrigin& origin = origins_.ofOp[index];
        const Operation& operation = program_.ops[index].operation;
        const CostClass kind = classOf(operation, origin.compiled);
        // A driver hoists only what it gains by.
        const uint64_t warps =
            std::min(tally_.blocks[origin.block].warps, tally_.blocks[origin.hoistedTo].warps);
        charge(origin.origin, activityOf(kind),
               makesTraffic(operation.opcode) ? tally_.costOfTraffic(program_, index)
                                              : warps * reticle::costOf(kind));
    }

    void charge(uint32_t originIndex, Activity activity, Cost cost) {
        const Origin& origin = origins_.all[originIndex];
        if (cost == 0 || !origin.call)
            return;
        lineAt(origin.place).own[static_cast<size_t>(activity)] += cost;
        functionOf(origin).own[static_cast<size_t>(activity)] += cost;
        calls_[origin.call.index].cost += cost;
        costs_.byLine[keyOf(origin.place)] += cost;
    }

    Stack& stackOf(Handle<InlinedCall> call, Stack& shader) const {
        return call ? stackOf(program_.symbols[call].caller, shader).children[program_.symbols[call].function]
                    : shader;
    }

    // A callee comes after its caller, so going backwards finds each one's cost complete.
    Cost bookCalls(Stack& shader) {
        std::vector<uint32_t> entryBlocks(calls_.size());
        for (auto origin = origins_.all.rbegin(); origin != origins_.all.rend(); ++origin)
            if (origin->call)
                entryBlocks[origin->call.index] = origin->block;
        Cost total = 0;
        for (auto index = static_cast<uint32_t>(calls_.size()); index-- > 0;) {
            const Call& call = calls_[index];
            const InlinedCall& symbol = program_.symbols.calls[index];
            if (call.function != nullptr)
                call.function->hits += tally_.blocks[entryBlocks[index]].lanes;
            if (call.cost == 0)
                continue;
            Stack& stack = stackOf({index}, shader);
            stack.cost += call.cost;
            if (call.function != nullptr)
                stack.place = call.function->place;
            if (!symbol.caller) {
                total += call.cost;
                continue;
            }
            calls_[symbol.caller.index].cost += call.cost;
            functionOf({symbol.site, symbol.caller}).called += call.cost;
            lineAt(symbol.site).called += call.cost;
        }
        return total;
    }

    Ledger& ledger_;
    const Program& program_;
    const Origins& origins_;
    const Tally& tally_;
    WorkCosts& costs_;
    std::vector<uint32_t> files_;
    std::vector<Call> calls_;
};

// Shaders share a file when both its name and its text agree.
uint32_t Ledger::fileNumber(const Shader& shader, const std::string& name) {
    const auto [known, isNew] = fileNumbers_.try_emplace({&shader, name});
    if (!isNew)
        return known->second;
    const auto source = std::ranges::find(shader.sources, name, &SourceFile::name);
    const SourceFile file =
        source != shader.sources.end() ? *source : SourceFile{name.empty() ? shader.label : name};
    known->second = std::ranges::find_if(files_,
                                         [&](const SourceFile& other) {
                                             return other.name == file.name && other.text == file.text;
                                         }) -
                    files_.begin();
    if (known->second == files_.size())
        files_.push_back(file);
    return known->second;
}

WorkCosts Ledger::book(const CommandTally& command, const std::string& passName) {
    WorkCosts costs;
    Stack& pass = root_.children[passName];
    for (const StageTally& stage : command.stages) {
        const Shader& shader = frame_[stage.shader];
        // Only generated shaders have no source by now.
        if (shader.sources.empty())
            continue;
        Stack& stack = pass.children[shader.sources.front().name];
        const Cost cost = StageBooking(*this, stage, costs).run(stack);
        costs.byStage[stage.program->interface.stage] += cost;
        for (Stack* holder : {&root_, &pass, &stack})
            holder->cost += cost;
    }
    return costs;
}

double Ledger::shareOf(Cost cost) const {
    return root_.cost == 0 ? 0 : static_cast<double>(cost) / static_cast<double>(root_.cost);
}

SourceCost Ledger::costOf(const Account& account) const {
    SourceCost cost{.file = account.place.first, .line = account.place.second, .hits = account.hits};
    cost.activeLanes = static_cast<double>(account.lanes) /
                       static_cast<double>(std::max<uint64_t>(account.warps * warpLanes, 1));
    std::ranges::transform(account.own, cost.shares.begin(), [this](Cost part) { return shareOf(part); });
    cost.shareWithCalls = std::min(totalOf(cost.shares) + shareOf(account.called), 1.0);
    return cost;
}

FlameNode Ledger::flameOf(const std::string& name, const Stack& stack) const {
    FlameNode node{name, shareOf(stack.cost), stack.place};
    for (const auto& [childName, child] : stack.children)
        if (child.cost != 0)
            node.children.push_back(flameOf(childName, child));
    std::ranges::stable_sort(node.children, std::greater(), &FlameNode::share);
    return node;
}

void Ledger::close(ProfileReport& report) const {
    report.files = files_;
    report.units = static_cast<double>(root_.cost) / costsPerUnit;
    for (const auto& [place, account] : lines_)
        if (place.second != 0)
            report.lines.push_back(costOf(account));
    for (const auto& [key, account] : functions_)
        report.functions.push_back({costOf(account), key.second});
    const auto ownShare = [](const SourceCost& cost) { return totalOf(cost.shares); };
    std::ranges::stable_sort(report.lines, std::greater(), ownShare);
    std::ranges::stable_sort(report.functions, std::greater(), ownShare);
    report.flame = flameOf("frame", root_);
}

} // namespace reticle
