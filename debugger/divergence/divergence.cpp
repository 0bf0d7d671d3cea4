#include "debugger/divergence/divergence.h"

#include "debugger/divergence/logged_command.h"
#include "debugger/resources/difference.h"
#include "debugger/variables/read_value.h"
#include "debugger/writers/last_writes.h"

#include <algorithm>

namespace reticle {
namespace {

constexpr size_t mostFragmentsTried = 4;
// A prime, so that the samples do not keep to one line of a loop.
constexpr uint64_t strideGrowth = 61;
constexpr uint64_t mostLoggedValues = UINT32_MAX - 1;

struct Parting {
    uint64_t number = 0; // Among the invocation's values.
    // One is absent where that run has ended.
    std::optional<LogRecord> gpu;
    std::optional<LogRecord> emulator;
    bool isSampled = false;
};

class PartingSearch {
public:
    PartingSearch(LoggedCommand& command, const Pick& pick, double tolerance)
        : command_(command), pick_(pick), tolerance_(tolerance) {}

    // The first window holds every value. Later ones take samples ever farther apart, and then close in on
    // the first that differs, or on the end of the run.
    std::optional<Parting> run() {
        const uint64_t capacity = command_.capacity();
        LogWindow window;
        bool closesIn = false;
        for (bool isSampled = false;; isSampled |= window.stride > 1) {
            const ValueLog emulated = runBoth(window);
            const size_t agreed = agreeing(onGpu_, emulated);
            const bool parts = agreed < std::max(onGpu_.size(), emulated.size());
            if (parts && window.stride == 1)
                return Parting{window.first + agreed, recordAt(onGpu_, agreed), recordAt(emulated, agreed),
                               isSampled};
            const uint64_t reached = window.first + agreed * window.stride;
            if (!parts && agreed == capacity && !closesIn && reached < mostLoggedValues) {
                window = {reached, std::min(window.stride * strideGrowth,
                                            (mostLoggedValues - reached) / capacity + 1)};
                continue;
            }
            if (window.stride == 1)
                return std::nullopt;
            // Some samples back, since a difference shows in few of a loop's values.
            const uint64_t span = std::max(capacity, strideGrowth * window.stride);
            const uint64_t first = reached + 1 - std::min(span, reached + 1);
            window = {first, (reached - first + capacity) / capacity};
            closesIn = true;
        }
    }

private:
    static std::optional<LogRecord> recordAt(const ValueLog& log, size_t index) {
        return index < log.size() ? std::optional(log[index]) : std::nullopt;
    }

    // A GPU starts a pixel's fragments in any order, so the one that agrees longest is taken for the same.
    ValueLog runBoth(LogWindow window) {
        LoggedCommand::EmulatedLog emulated = command_.runOnEmulator(pick_, window);
        std::vector<ValueLog> logs = command_.runOnGpu(window);
        if (logs.empty())
            fail("no-divergence",
                 "the GPU runs no fragment of that draw there, so the two differ in what it covers");
        size_t best = std::min(emulated.slot, logs.size() - 1);
        for (size_t slot = 0; slot < logs.size(); ++slot)
            best =
                agreeing(logs[slot], emulated.records) > agreeing(logs[best], emulated.records) ? slot : best;
        onGpu_ = std::move(logs[best]);
        return std::move(emulated.records);
    }

    bool agree(const LogRecord& gpu, const LogRecord& emulator) const {
        if (gpu.site != emulator.site || gpu.words == emulator.words)
            return gpu.site == emulator.site;
        const Type& type = *command_.siteOf(gpu).type;
        if (type.scalar().kind != Type::Kind::Float)
            return false;
        const auto numberIn = [&](const LogRecord& record, uint32_t component) {
            return type.scalar().bits == 64
                       ? std::bit_cast<double>(record.words[0] | uint64_t{record.words[1]} << 32)
                       : double{std::bit_cast<float>(record.words[component])};
        };
        for (uint32_t component = 0; component < type.components(); ++component)
            if (floatError(numberIn(gpu, component), numberIn(emulator, component), tolerance_) != 0)
                return false;
        return true;
    }

    size_t agreeing(const ValueLog& gpu, const ValueLog& emulator) const {
        size_t count = 0;
        while (count < std::min(gpu.size(), emulator.size()) && agree(gpu[count], emulator[count]))
            ++count;
        return count;
    }

    LoggedCommand& command_;
    const Pick& pick_;
    double tolerance_;
    ValueLog onGpu_;
};

Value loggedValueOf(const LogSite& site, const LogRecord& record) {
    const ValueSource words{.registers = [&](Slot word) { return StoredWord{record.words.at(word)}; }};
    return readValue(words, {.type = site.type}, site.value.name, {});
}

Divergence describeParting(LoggedCommand& command, const InvocationNamer& namer, const Pick& pick,
                           const Parting& parting) {
    if (!parting.gpu || !parting.emulator || parting.gpu->site != parting.emulator->site) {
        const auto course = [&](const std::optional<LogRecord>& record) {
            return record ? fmt::format("goes on to {}:{}", command.siteOf(*record).value.file,
                                        command.siteOf(*record).value.line)
                          : "ends";
        };
        fail("no-divergence", "after {} values and branches that agree, the GPU {} and the emulator {}",
             parting.number, course(parting.gpu), course(parting.emulator));
    }
    const LogSite& site = command.siteOf(*parting.gpu);
    const auto [step, hit] = command.executionOf(pick, parting.number, site.value);
    return {namer.momentOf(pick, step),
            site.value.file,
            site.value.line,
            command.textOfLine(site.value),
            std::max<uint64_t>(hit, 1),
            site.value.isBranch,
            site.value.isInput,
            parting.isSampled,
            loggedValueOf(site, *parting.gpu),
            loggedValueOf(site, *parting.emulator)};
}

// Through resolves, which only pass on what a draw made. Absent if only the GPU writes it.
std::optional<LastWrite> writerOf(const HistorySource& source, const DivergenceQuestion& question) {
    std::optional<LastWrite> last = lastWritesOf(source, {question.element}, question.end).front();
    while (last && last->command >= question.begin && last->source)
        last = lastWritesOf(source, {*last->source}, last->command).front();
    if (!last || last->command < question.begin || !last->pick)
        return std::nullopt;
    if (!std::holds_alternative<PixelPick>(*last->pick) && !std::holds_alternative<ThreadPick>(*last->pick))
        fail("unsupported",
             "it is written before the rasterizer, and only fragment and compute shaders are instrumented");
    return last;
}

// Where a branch kept the emulator from writing: a fragment that it dropped there, or the thread whose id is
// the element's place. That is a guess, but a divergence that is found in it is real.
std::optional<LastWrite> likelyWriterOf(const HistorySource& source, const DivergenceQuestion& question) {
    const Frame& frame = source.frame;
    const bool isImage = frame[question.element.resource].image.has_value();
    const TexelAddress place =
        isImage ? texelAddressOf(frame, question.element) : TexelAddress{question.index};
    for (size_t command = question.end; command-- > question.begin;) {
        if (std::holds_alternative<Dispatch>(frame.commands[command].action))
            return LastWrite{.command = command, .pick = ThreadPick{{place.x, place.y, place.slice}}};
        if (!std::holds_alternative<Draw>(frame.commands[command].action))
            continue;
        const std::vector<PixelFragment> fragments = source.replayer.emulator().fragmentsAt(
            frame, command, source.replayer.inputsOf(Backend::Gpu, frame, command), place.x, place.y,
            source.progress);
        for (auto number = static_cast<uint32_t>(fragments.size()); isImage && number-- > 0;)
            if (fragments[number].outcome < FragmentOutcome::Culled)
                return LastWrite{.command = command, .pick = PixelPick{place.x, place.y, number}};
        break;
    }
    return std::nullopt;
}

void requireFragmentStores(Replayer& replayer) {
    try {
        replayer.runOnly(Backend::Gpu, Frame{.device = {.features = {"fragmentStoresAndAtomics"}}}, {});
    } catch (const Error& error) {
        if (error.code() != "unsupported")
            throw;
        fail("unsupported",
             "the device cannot store from a fragment shader, so the shader cannot keep a log");
    }
}

// The one that is seen comes first. Under blending, those beneath it have a part in the result too.
std::vector<Pick> fragmentsToTry(const PixelPick& seen, const std::vector<PixelFragment>& fragments) {
    std::vector<Pick> picks{seen};
    for (auto number = static_cast<uint32_t>(fragments.size());
         number-- > 0 && picks.size() < mostFragmentsTried;)
        if (const FragmentOutcome outcome = fragments[number].outcome;
            number != seen.fragment &&
            (outcome == FragmentOutcome::Passed || outcome == FragmentOutcome::Discard))
            picks.emplace_back(PixelPick{seen.x, seen.y, number, seen.layer});
    return picks;
}

Divergence divergenceIn(const HistorySource& source, const DivergenceQuestion& question,
                        const LastWrite& writer) {
    std::vector<Pick> picks{*writer.pick};
    uint32_t invocations = 1;
    if (const auto* pixel = std::get_if<PixelPick>(&*writer.pick)) {
        const Frame& frame = source.frame;
        if (frame[std::get<Draw>(frame.commands[writer.command].action).pipeline].find(
                VK_SHADER_STAGE_FRAGMENT_BIT) == nullptr)
            fail("no-divergence",
                 "the draw has no fragment shader, so the two differ in its vertices or in what it covers");
        requireFragmentStores(source.replayer);
        const std::vector<PixelFragment> fragments = source.replayer.emulator().fragmentsAt(
            frame, writer.command, source.replayer.inputsOf(Backend::Gpu, frame, writer.command), pixel->x,
            pixel->y, source.progress, pixel->layer);
        picks = fragmentsToTry(*pixel, fragments);
        // The log does not tell layers apart, and a GPU may cover the pixel once more at an edge.
        const auto& pass =
            std::get<BeginPass>(frame.commands[enclosingPass(frame, writer.command).value()].action);
        invocations += (fragments.size() -
                        std::ranges::count(fragments, FragmentOutcome::Culled, &PixelFragment::outcome)) *
                       std::max<uint32_t>(pass.layers, std::popcount(pass.viewMask));
    }
    LoggedCommand command(source, writer.command, *writer.pick, invocations);
    for (const Pick& pick : picks)
        if (const std::optional<Parting> parting = PartingSearch(command, pick, question.tolerance).run())
            return describeParting(command, {source, writer.command}, pick, *parting);

    if (const std::optional<Blob> result = command.resultOnGpu(question.element.resource);
        result && !question.differsIn(*result))
        fail("no-divergence", "the difference goes away when the shader is instrumented: it comes from a "
                              "race, or from how the driver "
                              "rearranges arithmetic");
    fail("no-divergence",
         "every value and branch of the invocation that writes it agrees within the tolerance, so the "
         "difference "
         "arises outside it: in blending, in rounding to the format, in coverage, or in another invocation");
}

} // namespace

Divergence findDivergence(const HistorySource& source, const DivergenceQuestion& question) {
    if (const std::optional<LastWrite> writer = writerOf(source, question))
        return divergenceIn(source, question, *writer);
    try {
        if (const std::optional<LastWrite> writer = likelyWriterOf(source, question))
            return divergenceIn(source, question, *writer);
    } catch (const Error& error) {
        if (error.code() != "no-divergence" && error.code() != "no-such-invocation")
            throw;
    }
    fail("no-divergence",
         "no invocation writes it in the emulator, so the two differ in coverage, in a depth test, "
         "in where a shader stores, or in a blit");
}

} // namespace reticle
