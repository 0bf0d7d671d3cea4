#include "debugger/why/origin.h"

#include "debugger/why/stage_inputs.h"
#include "debugger/writers/last_writes.h"

#include <algorithm>

namespace reticle {
namespace {

using Birth = Explanation::Birth;

const char* nameOfNonFinite(FloatClass kind) {
    return kind == FloatClass::Nan ? "NaN" : "an infinity";
}

Birth birthAt(const InvocationTrace& trace, uint32_t invocation, const StatementVisit& statement,
              std::string message) {
    const Cause place = trace.placeOf(invocation, statement);
    return {place.moment, place.file, place.line, statement.hit, std::move(message)};
}

// A read of something that was already not finite.
struct FaultyRead {
    std::string name;
    std::optional<StoredElement> element;
    uint32_t channel = 0;
};

FaultyRead faultyReadAt(const InvocationTrace& trace, const Frame& frame, NodeId id) {
    const DependenceGraph& graph = trace.graph();
    const TracedEvent& event = graph.eventOf(id);
    if (event.kind == TracedEvent::Kind::Memory) {
        const std::optional<StoredElement> element = trace.elementOf(event);
        return {element ? elementName(frame, *element) : "a push constant", element, graph[id].channel};
    }
    FaultyRead read{trace.causeOf(event).value.name, {}, graph[id].channel};
    if (const TracedEvent& source = graph.eventOf(graph[id].first); source.kind == TracedEvent::Kind::Memory)
        read.element = trace.elementOf(source);
    if (event.kind != TracedEvent::Kind::Texture)
        return read;
    FloatClass worst = FloatClass::Finite;
    for (const TexelRead& texel : trace.texelsOf(event)) {
        const bool isGather = !texel.cause.weight;
        for (uint32_t channel = 0; channel < 4; ++channel) {
            const FloatClass kind = nonFiniteIn(texel.texel[channel], 32);
            if (kind > worst && (isGather || channel == graph[id].channel)) {
                worst = kind;
                read = {texel.cause.value.name, texel.element, channel};
            }
        }
    }
    return read;
}

class OriginSearch {
public:
    OriginSearch(TraceLauncher& launcher, FloatClass kind)
        : launcher_(launcher), source_(launcher.source()), kind_(kind), what_(nameOfNonFinite(kind)) {}

    // Each round goes to an earlier stage or command.
    Birth run(const InvocationTrace& first, NodeId birth) {
        const InvocationTrace* trace = &first;
        while ((birth = examine(*trace, birth)) != noNode)
            trace = writer_.get();
        return std::move(found_);
    }

private:
    // Gives the birth in `writer_` if there is more to follow.
    NodeId examine(const InvocationTrace& trace, NodeId birth) {
        const DependenceGraph& graph = trace.graph();
        const TracedEvent& event = graph.eventOf(birth);
        found_ = birthAt(trace, event.invocation, event.statement, {});
        if (event.kind == TracedEvent::Kind::Birth) {
            found_.message = describeBirth(trace, birth);
            return noNode;
        }
        if (event.kind == TracedEvent::Kind::Constant) {
            found_.message = fmt::format("{} first appears here: as a constant, or made from bits", what_);
            return noNode;
        }
        const FaultyRead read = faultyReadAt(trace, source_.frame, birth);
        found_.message = fmt::format("{} already holds {}", read.name, what_);
        if (read.element)
            return followWrites(*read.element, read.channel, trace.command());
        if (event.kind == TracedEvent::Kind::Texture) {
            found_.message = fmt::format("filtering makes {} in {}", what_, read.name);
            return noNode;
        }
        const bool isStageInput =
            event.kind == TracedEvent::Kind::Mark && roleOf(*event.op) != ProductRole::Read;
        const StageWord* const input =
            isStageInput ? nonFiniteInput(trace, event.invocation, read.name) : nullptr;
        if (input != nullptr && std::holds_alternative<VertexPick>(trace.pick()))
            if (const auto attribute = attributeOfVertex(source_.frame, trace, input->location))
                return followWrites(*attribute, input->component, trace.command());
        found_.message += " when the invocation starts";
        const auto* const pixel = std::get_if<PixelPick>(&trace.pick());
        return input != nullptr && pixel != nullptr ? followVarying(trace.command(), *pixel, *input) : noNode;
    }

    NodeId followVarying(size_t command, const PixelPick& pixel, const StageWord& input) {
        for (const VertexPick& vertex : verticesOfFragment(source_, command, pixel)) {
            auto traced =
                std::make_unique<InvocationTrace>(launcher_, InvocationTrace::TracedPick{command, vertex});
            for (const StageWord& output : traced->run().program().interface.outputs) {
                if (output.builtIn || output.location != input.location ||
                    output.component != input.component)
                    continue;
                if (const NodeId birth = traced->run().provenanceOf(output.slot).birth) {
                    writer_ = std::move(traced);
                    return birth;
                }
            }
        }
        return noNode;
    }

    static std::string describeBirth(const InvocationTrace& trace, NodeId birth) {
        const DependenceGraph& graph = trace.graph();
        const TracedEvent& event = graph.eventOf(birth);
        std::string message = fmt::format("{} gives {}", trace.operationOf(event),
                                          nameOfNonFinite(static_cast<FloatClass>(graph[birth].channel)));
        if (event.isInExpression)
            message += " in the expression itself";
        const TracedEvent& earlier = graph.eventOf(graph[birth].first);
        if (earlier.kind == TracedEvent::Kind::Birth && !earlier.isInExpression &&
            earlier.origin != event.origin) {
            const Cause place = trace.placeOf(earlier.invocation, earlier.statement);
            message += fmt::format("; the infinity is from {} at {}:{}", trace.operationOf(earlier),
                                   place.file, place.line);
        }
        return message;
    }

    bool isFaulty(const StoredElement& texel, size_t commandCount) const {
        return hasNonFiniteChannel(formatInfo(source_.frame[texel.resource].image->format),
                                   texelAfter(source_, texel, commandCount));
    }

    // A resolve's or a blit's source may be finite, and only one of several samples need not be.
    std::optional<StoredElement> faultySource(const LastWrite& last) const {
        if (!last.source || last.write.what == "copy")
            return last.source;
        StoredElement sample = *last.source;
        for (uint32_t left = source_.frame[sample.resource].image->samples; left-- > 0;
             sample.offset += sample.size)
            if (isFaulty(sample, last.command))
                return sample;
        return std::nullopt;
    }

    NodeId followWrites(StoredElement element, uint32_t channel, size_t command) {
        while (const std::optional<LastWrite> last = lastWritesOf(source_, {element}, command).front()) {
            command = last->command;
            if (const std::optional<StoredElement> source = faultySource(*last)) {
                element = *source;
                continue;
            }
            if (!last->pick) {
                found_.message += fmt::format(", from the {} in {}", last->write.what, last->write.command);
                return noNode;
            }
            writer_ = std::make_unique<InvocationTrace>(launcher_,
                                                        InvocationTrace::TracedPick{command, *last->pick});
            if (const NodeId birth = birthOfWritten(*last, element, channel))
                return birth;
            if (!last->isBlended ||
                nonFiniteIn(texelAfter(source_, element, command)[channel % 4], 32) == FloatClass::Finite) {
                blameStore(*last, element);
                return noNode;
            }
        }
        found_.message +=
            fmt::format(", from the first contents of {}", source_.frame[element.resource].label);
        return noNode;
    }

    // What the writer left in the element, with the wanted channel first.
    std::vector<Provenance> writtenWords(const LastWrite& last, const StoredElement& element,
                                         uint32_t channel) const {
        std::vector<Provenance> words;
        for (const Slot slot : last.color ? writer_->outputSlots(*last.color) : std::vector<Slot>())
            words.push_back(writer_->run().provenanceOf(slot));
        const std::byte* const bytes = last.isDrawn ? nullptr : writer_->resources().bytesOf(element);
        for (uint64_t index = 0; bytes != nullptr && index < 4 * element.size; ++index)
            if (const Provenance* const stored = writer_->run().tracer().stored(bytes + index / 4, index % 4))
                words.push_back(*stored);
        if (channel < words.size())
            std::swap(words[0], words[channel]);
        return words;
    }

    NodeId birthOfWritten(const LastWrite& last, const StoredElement& element, uint32_t channel) const {
        const DependenceGraph& graph = writer_->graph();
        const std::vector<Provenance> words = writtenWords(last, element, channel);
        // A view or a copy may have changed the channels' order, but another channel's NaN is no infinity's
        // cause.
        for (size_t index = 0; index < words.size(); ++index) {
            const NodeId birth = words[index].birth;
            const bool isOtherKind = graph.eventOf(birth).kind == TracedEvent::Kind::Birth &&
                                     static_cast<FloatClass>(graph[birth].channel) != kind_;
            if (birth != noNode && (index == 0 || !isOtherKind))
                return birth;
        }
        return noNode;
    }

    void blameStore(const LastWrite& last, const StoredElement& element) {
        const Frame& frame = source_.frame;
        const DependenceGraph& graph = writer_->graph();
        const TracedRun& run = writer_->run();
        NodeId newest = noNode;
        for (const Provenance& word : writtenWords(last, element, 0))
            newest = std::max(newest, word.node);
        const TracedEvent& event = graph.eventOf(newest);
        const bool isNamed =
            event.kind == TracedEvent::Kind::Mark || event.kind == TracedEvent::Kind::Texture;
        const std::optional<ImageShape>& image = frame[element.resource].image;
        found_ = birthAt(
            *writer_, run.launch().picked, isNamed ? event.statement : run.latestStatement(),
            fmt::format("{} {} into {}{} gives {}", last.isBlended ? "blending" : "storing",
                        isNamed ? toString(writer_->causeOf(event).value) : "this value",
                        elementName(frame, element),
                        image ? fmt::format(", which is {},", formatInfo(image->format).name) : "", what_));
    }

    TraceLauncher& launcher_;
    const HistorySource& source_;
    FloatClass kind_;
    const char* what_;
    std::unique_ptr<InvocationTrace> writer_;
    Birth found_;
};

} // namespace

Texel texelAfter(const HistorySource& source, const StoredElement& texel, size_t commandCount) {
    const ResourceId id = texel.resource;
    const Blob contents = source.replayer.contentsAt(source.backend, source.frame, commandCount, {id}).at(id);
    return decodeTexel(formatInfo(source.frame[id].image->format), &contents.bytes()[texel.offset]);
}

std::optional<Birth> originOfExpression(TraceLauncher& launcher, const InvocationTrace& trace) {
    const TracedRun& run = trace.run();
    const auto worst = std::ranges::max_element(run.expressionWords(), {}, &TracedWord::kind);
    if (worst == run.expressionWords().end() || worst->kind == FloatClass::Finite)
        return std::nullopt;
    if (worst->provenance.birth != noNode)
        return OriginSearch(launcher, worst->kind).run(trace, worst->provenance.birth);
    return birthAt(trace, run.launch().picked, run.latestStatement(),
                   fmt::format("no operation of the shader made it: it is {} as an input, a constant or bits",
                               nameOfNonFinite(worst->kind)));
}

} // namespace reticle
