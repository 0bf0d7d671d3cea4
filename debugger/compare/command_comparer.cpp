#include "debugger/compare/command_comparer.h"

#include "debugger/compare/pointer_floats.h"
#include "debugger/parts/frame_part.h"

#include <algorithm>
#include <cstring>

namespace reticle {
namespace {

constexpr size_t mostFirstParts = 64;
constexpr size_t mostHalvings = 48;

void addNewNotices(std::vector<std::string>& notices, const std::vector<std::string>& more) {
    for (const std::string& notice : more)
        if (std::ranges::count(notices, notice) == 0)
            notices.push_back(notice);
}

} // namespace

CommandComparer::CommandComparer(const Frame& frame, const FrameTree& tree, const TreeNode& scope,
                                 Replayer& replayer, double tolerance, Progress& progress)
    : frame_(frame), tree_(tree), scope_(scope), replayer_(replayer), tolerance_(tolerance),
      progress_(progress) {}

void CommandComparer::listWork() {
    for (size_t command = scope_.begin; command < scope_.end; ++command) {
        const Action& action = frame_.commands[command].action;
        if (computesResults(action))
            work_.push_back({command, work_.empty() ? scope_.begin : work_.back().end, command + 1,
                             !std::holds_alternative<Draw>(action)});
        else if (std::holds_alternative<EndPass>(action) && !work_.empty() && !work_.back().endsPass)
            work_.back() = {work_.back().command, work_.back().begin, command + 1, true};
    }
    chooser_.emplace(frame_, replayer_.emulator(), work_.empty());
    if (work_.empty() && scope_.begin < scope_.end)
        work_.push_back({scope_.end - 1, scope_.begin, scope_.end});
}

void CommandComparer::run(Comparison& comparison, DifferenceTotals& totals) {
    comparison_ = &comparison;
    totals_ = &totals;
    listWork();
    if (!work_.empty() && scope_.begin != 0) {
        const std::vector<bool> written = writtenResources(frame_, scope_.begin);
        std::vector<ResourceId> wanted = resourcesUsedBy(partOfFrame(frame_, scope_.begin, scope_.end).frame);
        std::erase_if(wanted, [&](ResourceId id) { return !written[id.index]; });
        onGpu_ = replayer_.contentsAt(Backend::Gpu, frame_, scope_.begin, wanted);
    }
    std::vector<size_t> ends;
    for (size_t index = 0; index < work_.size(); ++index)
        if (work_[index].endsPass || index + 1 == work_.size())
            ends.push_back(index + 1);
    const size_t parts = std::min(ends.size(), mostFirstParts);
    for (size_t part = 0, first = 0; part < parts; ++part) {
        const size_t last = ends[(part + 1) * ends.size() / parts - 1];
        compare(std::exchange(first, last), last);
    }
    if (totals.result().compared == 0)
        fail("no-such-resource", "{} draws no picture and writes no buffer",
             scope_.parent == nullptr ? "the frame" : scope_.row.path);
}

Frame CommandComparer::partWithInputs(size_t begin, size_t end) {
    progress_.throwIfCancelled();
    Frame part = partOfFrame(frame_, begin, end).frame;
    for (const ResourceId id : resourcesUsedBy(part))
        if (const auto written = onGpu_.find(id); written != onGpu_.end())
            part.resources[id.index].contents = written->second;
    return part;
}

ReplayResult CommandComparer::runOnGpu(const Frame& part) {
    std::set<ResourceId> written;
    for (size_t command = 0; command < part.commands.size(); ++command)
        for (const Access& access : actualAccesses(part, command, replayer_.emulator()))
            if (access.writes)
                written.insert(access.resource);
    return replayer_.runOnly(Backend::Gpu, part, {.wanted = {written.begin(), written.end()}});
}

void CommandComparer::keepResults(const ReplayResult& onGpu, const ReplayResult& emulated) {
    for (const auto& [id, contents] : onGpu.contents) {
        onGpu_[id] = contents;
        emulated_.erase(id);
    }
    emulated_.insert(emulated.contents.begin(), emulated.contents.end());
    comparison_->device = onGpu.device;
    addNewNotices(comparison_->notices, onGpu.notices);
    comparison_->notices.insert(comparison_->notices.end(), emulated.notices.begin(), emulated.notices.end());
}

std::vector<CommandComparer::Counted> CommandComparer::count(const Frame& part,
                                                             std::vector<ComparedResult> results,
                                                             const ReplayResult& onGpu,
                                                             const ReplayResult& emulated) {
    std::optional<std::map<uint64_t, std::vector<bool>>> floats;
    std::vector<Counted> counts;
    for (ComparedResult& result : results) {
        progress_.throwIfCancelled();
        const Blob& fromGpu = onGpu.contents.at(result.resource);
        const Blob& fromEmulator = emulated.contents.at(result.resource);
        const auto [from, to] = result.rangeIn(part);
        const bool isSame =
            std::memcmp(fromGpu.bytes().data() + from, fromEmulator.bytes().data() + from, to - from) == 0;
        if (isSame && totals_->has(result.resource, {from, to}))
            continue;
        if (const uint64_t address = part[result.resource].deviceAddress;
            address != 0 && !result.layout && !isSame) {
            if (!floats)
                floats = floatsStoredByAddress(part, replayer_);
            result.isFloat = (*floats)[address];
        }
        counts.push_back({result, result.count(part, tolerance_, fromGpu, fromEmulator)});
    }
    return counts;
}

void CommandComparer::compare(size_t first, size_t last) {
    Frame part = partWithInputs(work_[first].begin, work_[last - 1].end);
    const std::vector<ComparedResult> results = chooser_->resultsOf(part);
    std::set<ResourceId> wanted;
    for (const ComparedResult& result : results)
        wanted.insert(result.resource);
    // The emulator goes first, since it names an endless loop sooner.
    ReplayResult emulated =
        replayer_.runOnly(Backend::Emulator, part, {.wanted = {wanted.begin(), wanted.end()}});
    ReplayResult onGpu = runOnGpu(part);
    ++comparison_->replays;
    std::vector<Counted> counts = count(part, results, onGpu, emulated);
    const bool differs =
        std::ranges::any_of(counts, [](const Counted& each) { return each.counter.result().different != 0; });
    if (!differs || last - first == 1 || halvings_ == mostHalvings) {
        book(first, last, part, counts, emulated);
        keepResults(onGpu, emulated);
        return;
    }
    // The halves need the memory.
    part = {};
    emulated = onGpu = {};
    counts.clear();
    ++halvings_;
    const size_t found = comparison_->commands.size();
    const size_t middle = middleOf(first, last);
    compare(first, middle);
    compare(middle, last);
    if (const CommandDifference both = named(first, last); comparison_->commands.size() == found)
        comparison_->notices.push_back(
            fmt::format("{}{} differs only when run in one go, since rounding piles up or depths differ",
                        both.path, both.lastPath.empty() ? "" : " to " + both.lastPath));
}

// Between passes, if it can be.
size_t CommandComparer::middleOf(size_t first, size_t last) const {
    const size_t middle = (first + last) / 2;
    for (size_t distance = 0; middle + distance < last; ++distance)
        for (const size_t cut : {middle + distance, middle - std::min(distance, middle)})
            if (cut > first && work_[cut - 1].endsPass)
                return cut;
    return middle;
}

CommandDifference CommandComparer::named(size_t first, size_t last) const {
    CommandDifference difference;
    difference.path = tree_.nodeOf(work_[first].command).row.path;
    if (last - first > 1)
        difference.lastPath = tree_.nodeOf(work_[last - 1].command).row.path;
    return difference;
}

void CommandComparer::book(size_t first, size_t last, const Frame& part, const std::vector<Counted>& counts,
                           const ReplayResult& emulated) {
    CommandDifference difference = named(first, last);
    const Counted* worst = nullptr;
    for (const Counted& each : counts) {
        const DifferenceCount& count = each.counter.result();
        totals_->addCompared(each.result.resource, each.result.rangeIn(part), count.compared);
        totals_->addDifferent(each.result.resource, each.counter.offsets());
        difference.compared += count.different != 0 ? count.compared : 0;
        difference.different += count.different;
        if (count.worst && (worst == nullptr || each.counter.worstError() > worst->counter.worstError()))
            worst = &each;
    }
    if (worst == nullptr)
        return;
    const double error = worst->counter.worstError();
    difference.worst = worst->counter.result().worst;
    totals_->offerWorst(*difference.worst, error);
    comparison_->commands.push_back(std::move(difference));
    const bool isOneCommand = last - first == 1;
    if (!worst_ || std::pair(isOneCommand, error) > std::pair(worst_->isOneCommand, worst_->error))
        worst_ = {work_[first].begin,
                  work_[last - 1].end,
                  part,
                  worst->result,
                  worst->counter.worstSpot(),
                  emulated.contents.at(worst->result.resource),
                  error,
                  isOneCommand};
}

std::array<Blob, 2> CommandComparer::contentsAfter(ResourceId id) {
    if (!std::exchange(ranLastCopies_, true) && work_.back().end < scope_.end)
        keepResults(runOnGpu(partWithInputs(work_.back().end, scope_.end)), {});
    const Blob contents = onGpu_.contains(id)
                              ? onGpu_.at(id)
                              : replayer_.contentsAt(Backend::Gpu, frame_, scope_.begin, {id}).at(id);
    return {contents, emulated_.contains(id) ? emulated_.at(id) : contents};
}

} // namespace reticle
