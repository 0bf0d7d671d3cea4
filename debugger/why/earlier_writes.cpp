// From the reads among the causes to the commands and invocations that wrote what they read.
#include "debugger/invocation_name.h"
#include "debugger/resources/texel_value.h"
#include "debugger/why/cause_drafts.h"
#include "debugger/why/origin.h"
#include "debugger/writers/last_writes.h"

#include <algorithm>

namespace reticle {
namespace {

// Each may cost a run of a command.
constexpr size_t mostFollowedReads = 32;

// The latest assignment that went into the output.
const TracedEvent* lastAssignmentOf(const InvocationTrace& trace, uint32_t color) {
    const DependenceGraph& graph = trace.graph();
    std::set<NodeId> open;
    for (const Slot slot : trace.outputSlots(color))
        open.insert(trace.run().provenanceOf(slot).node);
    while (!open.empty() && *open.rbegin() > prunedNode) {
        const NodeId newest = open.extract(std::prev(open.end())).value();
        if (graph.eventOf(newest).kind == TracedEvent::Kind::Mark)
            return &graph.eventOf(newest);
        open.insert({graph[newest].first, graph[newest].second});
    }
    return nullptr;
}

class WriteLinker {
public:
    WriteLinker(TraceLauncher& launcher, CauseDrafts& drafts)
        : launcher_(launcher), source_(launcher.source()), drafts_(drafts) {}

    // The readers are drafts, which read in that command.
    void link(const std::vector<size_t>& readers, size_t command) {
        std::vector<StoredElement> elements;
        for (const size_t reader : readers)
            for (const StoredElement& element : drafts_.all[reader].reads)
                if (std::ranges::count(elements, element) == 0)
                    elements.push_back(element);
        const std::vector<std::optional<LastWrite>> writes = lastWritesOf(source_, elements, command);

        std::map<size_t, std::vector<size_t>> copies; // By their command.
        for (const size_t reader : readers) {
            for (const StoredElement& element : std::vector(drafts_.all[reader].reads)) {
                const std::optional<LastWrite>& last =
                    writes[std::ranges::find(elements, element) - elements.begin()];
                if (!last)
                    continue;
                const size_t draft = draftFor(reader, element, *last, command);
                if (last->source && drafts_.all[draft].reads.empty())
                    copies[last->command].push_back(draft);
                if (last->source)
                    drafts_.all[draft].reads.push_back(*last->source);
            }
        }
        for (const auto& [copy, drafts] : copies)
            link(drafts, copy);
    }

private:
    // The words of a vector are mostly one write's.
    size_t draftFor(size_t reader, const StoredElement& element, const LastWrite& last, size_t readAt) {
        for (const size_t other : drafts_.all[reader].causes)
            if (const CauseDraft& known = drafts_.all[other];
                known.cause.kind == Cause::Kind::Write && known.age.number == last.command &&
                (last.isDrawn || known.cause.moment == last.write.moment))
                return other;
        const Frame& frame = source_.frame;
        Cause cause{.kind = Cause::Kind::Write,
                    .moment = last.write.moment,
                    .file = last.write.file,
                    .line = last.write.line,
                    .value = drafts_.all[reader].cause.value,
                    .command = last.write.command};
        if (const Resource& image = frame[element.resource];
            image.image && drafts_.all[reader].cause.kind == Cause::Kind::Write)
            cause.value = texelValue(elementName(frame, element), formatInfo(image.image->format),
                                     texelAfter(source_, element, readAt));
        if (last.isDrawn)
            findAssignment(last, cause);
        cause.note = fmt::format(
            "{} in {}", cause.moment ? "written by " + invocationName(*cause.moment) : last.write.what,
            last.write.command);
        if (last.isBlended)
            cause.note += ", with blending";
        if (last.source)
            cause.note += ", from " + frame[last.source->resource].label;
        drafts_.all[reader].causes.insert(drafts_.all.size());
        drafts_.all.push_back({std::move(cause), {false, last.command}, drafts_.all[reader].rank});
        return drafts_.all.size() - 1;
    }

    // A depth that no shader gave has no line.
    void findAssignment(const LastWrite& last, Cause& cause) {
        if (!last.color)
            return;
        const InvocationTrace writer(launcher_, {last.command, *last.pick});
        const TracedEvent* const event = lastAssignmentOf(writer, *last.color);
        const Cause place =
            writer.placeOf(writer.run().launch().picked,
                           event != nullptr ? event->statement : writer.run().latestStatement());
        cause.moment = place.moment;
        cause.file = place.file;
        cause.line = place.line;
    }

    TraceLauncher& launcher_;
    const HistorySource& source_;
    CauseDrafts& drafts_;
};

} // namespace

void addEarlierWrites(TraceLauncher& launcher, size_t command, CauseDrafts& drafts) {
    const std::vector<bool> written = writtenResources(launcher.source().frame, command);
    std::vector<size_t> readers;
    for (size_t index = 0; index < drafts.all.size(); ++index)
        if (std::ranges::any_of(drafts.all[index].reads,
                                [&](const StoredElement& read) { return written[read.resource.index]; }))
            readers.push_back(index);
    if (readers.size() > mostFollowedReads)
        drafts.notices.push_back(
            fmt::format("the nearest {} of {} reads were followed to their writers; ask about "
                        "one of the others to follow it",
                        mostFollowedReads, readers.size()));
    const std::set<size_t> unfollowed(readers.begin() + std::min(readers.size(), mostFollowedReads),
                                      readers.end());
    readers.resize(readers.size() - unfollowed.size());
    WriteLinker(launcher, drafts).link(readers, command);

    for (size_t index = 0; index < drafts.all.size(); ++index) {
        CauseDraft& draft = drafts.all[index];
        const bool hasWriter = std::ranges::any_of(
            draft.causes, [&](size_t cause) { return drafts.all[cause].cause.kind == Cause::Kind::Write; });
        if (!draft.reads.empty() && !hasWriter && !unfollowed.contains(index) &&
            draft.cause.kind != Cause::Kind::Input)
            draft.cause.note += draft.cause.note.empty() ? "first contents" : "; first contents";
    }
}

} // namespace reticle
