#include "debugger/tree/history.h"

#include "debugger/resources/pixel_cover.h"
#include "debugger/resources/rendering.h"
#include "debugger/resources/texel_value.h"
#include "debugger/resources/usage.h"
#include "debugger/writers/shader_writes.h"

namespace reticle {
namespace {

std::array<uint32_t, 2> asSeen(const Frame& frame, ImagePixel pixel) {
    const Resource& resource = frame[pixel.image];
    return {pixel.x, flippedRow(resource, levelLayout(*resource.image, pixel.part.level).height, pixel.y)};
}

PixelEvent eventFor(const HistorySource& source, const PixelWriter& writer) {
    const TreeRow& row = source.tree.nodeOf(writer.command).row;
    return {row.path, row.label, source.frame[writer.pixel.image].label, asSeen(source.frame, writer.pixel)};
}

PixelEvent wholeWrite(const HistorySource& source, const PixelWriter& writer, std::string what) {
    const Frame& frame = source.frame;
    const ResourceId id = writer.pixel.image;
    PixelEvent event = eventFor(source, writer);
    const Picture picture = pictureOf(
        frame[id], source.replayer.contentsAt(source.backend, frame, writer.command + 1, {id}).at(id),
        writer.pixel.part);
    const FormatInfo& format = formatInfo(picture.format);
    const size_t offset = (size_t{event.pixel[1]} * picture.width + event.pixel[0]) * format.blockBytes;
    if (event.pixel[0] < picture.width && event.pixel[1] < picture.height)
        event.after = texelValue("after", format, decodeTexel(format, &picture.bytes.bytes()[offset]));
    event.what = std::move(what);
    return event;
}

const char* describeWrite(const Action& action) {
    if (std::holds_alternative<BeginPass>(action) || std::holds_alternative<ClearAttachment>(action) ||
        std::holds_alternative<ClearImage>(action))
        return "clear";
    if (std::holds_alternative<EndPass>(action) || std::holds_alternative<ResolveImage>(action))
        return "resolve";
    return std::holds_alternative<Dispatch>(action) ? "dispatch"
           : std::holds_alternative<Draw>(action)   ? "image store"
                                                    : "copy";
}

void addFragments(const HistorySource& source, const PixelWriter& writer, std::vector<PixelEvent>& events) {
    const Frame& frame = source.frame;
    const FormatInfo& format = formatInfo(frame[writer.pixel.image].image->format);
    const std::optional<size_t> color =
        writer.role.starts_with("color") ? std::optional(std::stoul(writer.role.substr(5))) : std::nullopt;
    const std::map<ResourceId, Blob> before = source.replayer.inputsOf(source.backend, frame, writer.command);
    uint32_t number = 0;
    for (const PixelFragment& fragment : source.replayer.emulator().fragmentsAt(
             frame, writer.command, before, writer.pixel.x, writer.pixel.y, source.progress, writer.layer)) {
        PixelEvent& event = events.emplace_back(eventFor(source, writer));
        event.fragment = {number++,          fragment.instance, fragment.primitive,
                          fragment.vertices, fragment.outcome,  fragment.depth,
                          std::nullopt,      writer.layer,      fragment.makers};
        const auto ofColor = [&](const std::vector<std::optional<Texel>>& texels) {
            return *color < texels.size() ? texels[*color] : std::nullopt;
        };
        if (const std::optional<Texel> output = color ? ofColor(fragment.outputs) : std::nullopt)
            event.fragment->output = wordsValue("output", format.kind, *output);
        if (const std::optional<Texel> after =
                color ? ofColor(fragment.colorsAfter) : fragment.depthStencilAfter)
            event.after = texelValue("after", format, *after);
    }
}

void addStores(const HistorySource& source, const PixelWriter& writer, std::vector<PixelEvent>& events) {
    const Frame& frame = source.frame;
    const auto [image, x, y, part] = writer.pixel;
    const std::optional<StoredElement> texel = elementOfTexel(frame, image, {x, y, part.layer, part.level});
    if (!texel || !mayStoreTo(source, writer.command, *texel))
        return;
    const FormatInfo& format = formatInfo(frame[image].image->format);
    const std::vector<ElementStores> stores = storesOf(source, writer.command, {*texel}, SIZE_MAX);
    InvocationNamer namer(source, writer.command);
    for (const ShaderStore& store : stores.front().first) {
        const ElementWrite write = namer.describe(store);
        PixelEvent& event = events.emplace_back(eventFor(source, writer));
        event.after = texelValue("after", format, decodeTexel(format, store.after.data()));
        event.what = describeWrite(frame.commands[writer.command].action);
        event.store = {write.what, write.moment, write.file, write.line};
    }
}

std::vector<PixelHistory::Lead> leadsFrom(const HistorySource& source, const PixelWriter& writer) {
    const Frame& frame = source.frame;
    const std::vector<bool> written = writtenResources(frame, writer.command);
    const LevelLayout size = levelLayout(*frame[writer.pixel.image].image, writer.pixel.part.level);
    const std::array<uint32_t, 2> seen = asSeen(frame, writer.pixel);
    std::vector<PixelHistory::Lead> leads;
    for (const TreeSpot& leaf : source.tree.childrenOf(spotOf(source.tree.nodeOf(writer.command)))) {
        const std::optional<Access>& access = leaf.access;
        if (!access || !leaf.row.image || access->resource == writer.pixel.image ||
            !written[access->resource.index] || (access->isAttachment && !access->role.starts_with("input")))
            continue;
        const auto scaled = [](uint32_t at, uint64_t from, uint64_t to) {
            return static_cast<uint32_t>((2 * at + 1) * to / (2 * from));
        };
        leads.push_back({leaf.row.label,
                         leaf.row.path,
                         {scaled(seen[0], size.width, leaf.row.image->width),
                          scaled(seen[1], size.height, leaf.row.image->height)}});
    }
    return leads;
}

} // namespace

const char* toString(FragmentOutcome outcome) {
    constexpr std::array names{"passed", "depth", "stencil", "discard", "culled", "scissor"};
    return names.at(static_cast<size_t>(outcome));
}

PixelHistory historyOf(const HistorySource& source, ImagePixel pixel, size_t commandCount) {
    const Frame& frame = source.frame;
    PixelHistory history{frame[pixel.image].label};
    std::optional<PixelWriter> lastShader;
    PixelCover cover(frame, source.replayer, source.backend, source.progress);
    for (const PixelWriter& writer : writersOf(frame, pixel, commandCount)) {
        source.progress.throwIfCancelled();
        if (writer.hasFragments && !cover.mayCover(writer))
            continue;
        const Action& action = frame.commands[writer.command].action;
        const size_t earlier = history.events.size();
        if (shaderWorkOf(action)) {
            try {
                (writer.hasFragments ? addFragments : addStores)(source, writer, history.events);
            } catch (const Error& error) {
                if (error.code() != "unsupported")
                    throw;
                history.events.push_back(wholeWrite(
                    source, writer,
                    fmt::format("{} are unknown: {}",
                                writer.hasFragments ? "a draw whose fragments" : "a shader whose stores",
                                error.what())));
            }
        } else {
            history.events.push_back(wholeWrite(source, writer, describeWrite(action)));
        }
        const auto wrote = [](const PixelEvent& event) {
            return !event.fragment || event.fragment->outcome == FragmentOutcome::Passed;
        };
        if (shaderWorkOf(action) &&
            std::any_of(history.events.begin() + earlier, history.events.end(), wrote))
            lastShader = writer;
    }
    if (lastShader)
        history.leads = leadsFrom(source, *lastShader);
    return history;
}

} // namespace reticle
