#include "debugger/writers/last_writes.h"

#include "debugger/resources/outputs.h"
#include "debugger/resources/pixel_cover.h"
#include "debugger/writers/transfer_writes.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

// The last that passed. A NaN that is blended in stays, so its fragment counts for more.
std::optional<uint32_t> decidingFragment(const std::vector<PixelFragment>& fragments, const LastWrite& write,
                                         const FormatInfo& format, uint32_t sample) {
    std::optional<uint32_t> chosen;
    for (uint32_t number = 0; number < fragments.size(); ++number) {
        const PixelFragment& fragment = fragments[number];
        if (fragment.outcome != FragmentOutcome::Passed || (fragment.coverage >> sample & 1) == 0)
            continue;
        if (write.color && (*write.color >= fragment.outputs.size() || !fragment.outputs[*write.color]))
            continue;
        chosen = number;
        if (write.isBlended && hasNonFiniteChannel(format, *fragment.outputs[*write.color]))
            break;
    }
    return chosen;
}

std::optional<LastWrite> drawnWrite(const HistorySource& source, PixelCover& cover, size_t command,
                                    const Access& access, const StoredElement& element) {
    const Frame& frame = source.frame;
    const TexelAddress texel = texelAddressOf(frame, element);
    if (texel.level != access.view->baseLevel || texel.slice < access.view->baseLayer)
        return std::nullopt;
    const uint32_t layer = texel.slice - access.view->baseLayer;
    LastWrite last{command, {source.tree.nodeOf(command).row.path, "fragment"}};
    last.isDrawn = true;
    if (access.role.starts_with("color")) {
        last.color = std::stoul(access.role.substr(5));
        const auto& blends = frame[std::get<Draw>(frame.commands[command].action).pipeline].blend.attachments;
        if (*last.color < blends.size() && blends[*last.color].colorWriteMask == 0)
            return std::nullopt;
        last.isBlended = *last.color < blends.size() && blends[*last.color].blendEnable != VK_FALSE;
    }
    if (!cover.mayCover({command, {element.resource, texel.x, texel.y}, access.role, true, layer}))
        return std::nullopt;
    const std::optional<uint32_t> fragment =
        decidingFragment(source.replayer.emulator().fragmentsAt(
                             frame, command, source.replayer.inputsOf(source.backend, frame, command),
                             texel.x, texel.y, source.progress, layer),
                         last, formatInfo(frame[element.resource].image->format), texel.sample);
    if (!fragment)
        return std::nullopt;
    last.pick = PixelPick{texel.x, texel.y, fragment, layer};
    last.write.moment = InvocationNamer(source, command).momentOf(*last.pick, 0);
    return last;
}

class LastWriteSearch {
public:
    LastWriteSearch(const HistorySource& source, const std::vector<StoredElement>& elements)
        : source_(source), elements_(elements), found_(elements.size()),
          cover_(source.frame, source.replayer, source.backend, source.progress) {}

    std::vector<std::optional<LastWrite>> run(size_t commandCount) {
        for (size_t command = commandCount; command-- > 0 && !isDone();) {
            source_.progress.throwIfCancelled();
            const std::vector<Access> accesses = accessesOf(source_.frame, command);
            std::vector<size_t> open;
            for (size_t index = 0; index < elements_.size(); ++index)
                if (!found_[index] && std::ranges::any_of(accesses, [&](const Access& access) {
                        return access.writes && access.resource == elements_[index].resource;
                    }))
                    open.push_back(index);
            if (!open.empty())
                examine(command, accesses, open);
        }
        return std::move(found_);
    }

private:
    bool isDone() const {
        return std::ranges::all_of(found_, [](const auto& write) { return write.has_value(); });
    }

    void examine(size_t command, const std::vector<Access>& accesses, const std::vector<size_t>& open) {
        const std::string& path = source_.tree.nodeOf(command).row.path;
        if (!shaderWorkOf(source_.frame.commands[command].action)) {
            for (const size_t index : open)
                if (const std::optional<TransferWrite> write =
                        transferWriteOf(source_.frame, command, elements_[index]))
                    found_[index] = {
                        .command = command, .write = {path, write->what}, .source = write->source};
            return;
        }
        try {
            for (const size_t index : open)
                for (const Access& access : accesses)
                    if (access.isAttachment && access.writes && access.resource == elements_[index].resource)
                        found_[index] = drawnWrite(source_, cover_, command, access, elements_[index]);
            findStores(command, open);
        } catch (const Error& error) {
            if (error.code() != "unsupported")
                throw;
            for (const size_t index : open)
                found_[index] = {command, {path, fmt::format("shader that may write it ({})", error.what())}};
        }
    }

    void findStores(size_t command, std::vector<size_t> open) {
        std::erase_if(open, [&](size_t index) { return !mayStoreTo(source_, command, elements_[index]); });
        if (open.empty())
            return;
        std::vector<StoredElement> wanted;
        wanted.reserve(open.size());
        for (const size_t index : open)
            wanted.push_back(elements_[index]);
        const std::vector<ElementStores> stores = storesOf(source_, command, wanted, 0);
        InvocationNamer namer(source_, command);
        for (size_t at = 0; at < open.size(); ++at)
            if (const std::optional<ShaderStore>& last = stores[at].last)
                found_[open[at]] = {command, namer.describe(*last), namer.pickOf(*last)};
    }

    const HistorySource& source_;
    const std::vector<StoredElement>& elements_;
    std::vector<std::optional<LastWrite>> found_;
    PixelCover cover_;
};

} // namespace

bool hasNonFiniteChannel(const FormatInfo& format, const Texel& texel) {
    return !format.isInteger() && std::ranges::any_of(texel, [](uint32_t bits) {
        return !std::isfinite(std::bit_cast<float>(bits));
    });
}

std::vector<std::optional<LastWrite>>
lastWritesOf(const HistorySource& source, const std::vector<StoredElement>& elements, size_t commandCount) {
    return LastWriteSearch(source, elements).run(commandCount);
}

std::optional<InvocationStep> threadAtPixel(const HistorySource& source, const TreeNode& node, int64_t x,
                                            int64_t y, uint32_t layer) {
    const Frame& frame = source.frame;
    const auto isDispatch = [&](size_t command) {
        return command >= node.begin && std::holds_alternative<Dispatch>(frame.commands[command].action);
    };
    bool hasDispatch = false;
    for (size_t command = node.begin; command < node.end; ++command)
        hasDispatch |= isDispatch(command);
    if (!hasDispatch)
        return std::nullopt;
    ResourceId picture = node.row.kind == TreeRow::Kind::Folder ? finalPicture(frame) : ResourceId{};
    for (size_t command = node.end; !picture && command-- > node.begin;)
        for (const Access& access : actualAccesses(frame, command, source.replayer.emulator()))
            if (access.writes && frame[access.resource].image && !(picture && access.isAttachment))
                picture = access.resource;
    if (!picture)
        return std::nullopt;
    const ImagePixel pixel = pixelOf(frame, picture, x, y, {.layer = layer});
    if (std::ranges::none_of(writersOf(frame, pixel, node.end), isDispatch, &PixelWriter::command))
        return std::nullopt;
    std::optional<LastWrite> last =
        LastWrite{.command = node.end, .source = elementOfTexel(frame, picture, {pixel.x, pixel.y, layer})};
    while (last && last->source)
        last = lastWritesOf(source, {*last->source}, last->command).front();
    return last && isDispatch(last->command) ? last->write.moment : std::nullopt;
}

} // namespace reticle
