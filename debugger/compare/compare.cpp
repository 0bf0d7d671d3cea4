#include "debugger/compare/command_comparer.h"
#include "debugger/compare/known_result.h"
#include "debugger/compare/leeway_finder.h"
#include "debugger/divergence/divergence.h"
#include "debugger/resources/outputs.h"
#include "debugger/resources/written_layouts.h"
#include "debugger/writers/history_source.h"

#include <algorithm>

namespace reticle {
namespace {

// The replayer keeps its last answer whichever back end gave it, and a comparison wants the GPU's.
class OnlyGpuContents {
public:
    OnlyGpuContents(Replayer& replayer, Backend usual)
        : replayer_(usual == Backend::Gpu ? nullptr : &replayer) {
        forget();
    }
    OnlyGpuContents(const OnlyGpuContents&) = delete;
    OnlyGpuContents& operator=(const OnlyGpuContents&) = delete;
    ~OnlyGpuContents() { forget(); }

private:
    void forget() {
        if (replayer_ != nullptr)
            replayer_->forget();
    }

    Replayer* replayer_;
};

ComparedResult resultNamed(const HistorySource& source, const TreeNode& scope, const std::string& name) {
    const Frame& frame = source.frame;
    EmulatedReplay& emulator = source.replayer.emulator();
    // What the last command calls by that name comes first, then a label or a binding, then a path.
    std::optional<Access> access;
    std::optional<size_t> user;
    for (size_t command = scope.end; !access && command-- > scope.begin;)
        for (const Access& each : accessesOf(frame, command))
            if (each.role == name && shaderWorkOf(frame.commands[command].action))
                std::tie(access, user) = std::pair(each, command);
    if (!access && !findResource(frame, name) && name.find('/') != std::string::npos) {
        const TreeSpot spot = source.tree.resolve({}, "/" + name);
        access = spot.access;
        user = spot.node->isCommand() ? std::optional(spot.node->begin) : std::nullopt;
    }
    const ResourceId id = access ? access->resource : resourceToRender(frame, name);
    if (frame[id].image)
        return {id, access && access->view ? access->view->baseLevel : 0};
    for (const BufferLayout& layout : writtenLayouts(frame, id, emulator))
        if (!access || !access->range || layout.location.offset == access->range->offset)
            return {id, 0, layout};
    return {id, 0, layoutOf(frame, id, user, emulator)};
}

uint32_t outermostIndexOf(const DifferingSpot& worst) {
    const std::string path = worst.result.layout ? pathAt(*worst.result.layout, worst.spot.offset) : "";
    const size_t bracket = path.find('[');
    return bracket == std::string::npos ? worst.spot.offset / 4 : std::stoul(path.substr(bracket + 1));
}

void explainDifference(const DifferingSpot& worst, Replayer& replayer, Comparison& comparison) {
    LeewayFinder leeway;
    replayer.runWatched(worst.part, leeway);
    for (std::string& explanation : leeway.explanations())
        comparison.notices.push_back(std::move(explanation));
    comparison.notices.emplace_back(
        "a GPU may legitimately differ where rounding tips a branch, in sin and cos of large "
        "arguments (as in hash functions), in texture filtering, and in undefined results");
}

} // namespace

Comparison Session::compare(const CompareRequest& request) {
    State& state = *state_;
    const TreeNode& scope = *state.spot(request.path).node;
    const OnlyGpuContents onlyGpu(state.replayer, state.options.backend);
    HistorySource source = historySourceOf(state);
    source.backend = Backend::Gpu;
    std::vector<KnownResult> known;
    known.reserve(request.expected.size());
    for (const ExpectedResource& expected : request.expected)
        known.emplace_back(state.frame(), resultNamed(source, scope, expected.name), expected);

    Comparison comparison;
    DifferenceTotals totals;
    CommandComparer comparer(state.frame(), *state.tree, scope, state.replayer, request.tolerance,
                             state.progress);
    comparer.run(comparison, totals);
    for (const KnownResult& each : known) {
        for (const Diagnostic& notice : each.notices())
            comparison.notices.push_back(toString(notice));
        comparison.expectations.push_back(
            each.check(comparer.contentsAfter(each.resource()), request.tolerance, totals));
    }
    static_cast<DifferenceCount&>(comparison) = totals.result();
    const std::optional<DifferingSpot>& worst = comparer.worst();
    if (!worst)
        return comparison;

    explainDifference(*worst, state.replayer, comparison);
    if (!request.findsDivergence)
        return comparison;
    const auto stillDiffers = [&](const Blob& fromGpu) {
        const DifferenceCounter counter =
            worst->result.count(state.frame(), request.tolerance, fromGpu, worst->emulated);
        const std::optional<ImageShape>& shape = state.frame()[worst->result.resource].image;
        return std::ranges::any_of(counter.offsets(), [&](uint64_t offset) {
            return worst->spot.offset - offset < worst->spot.size * (shape ? shape->samples : 1);
        });
    };
    try {
        comparison.divergence =
            findDivergence(source, {{worst->result.resource, worst->spot.offset, worst->spot.size},
                                    worst->begin,
                                    worst->end,
                                    request.tolerance,
                                    stillDiffers,
                                    outermostIndexOf(*worst)});
    } catch (const Error& error) {
        if (error.code() == "cancelled")
            throw;
        comparison.whyNoDivergence = error.what();
    }
    return comparison;
}

} // namespace reticle
