#include "debugger/statistics/scanning_frame.h"

#include <algorithm>

namespace reticle {
namespace {

// Every device can bind a storage buffer of this size, at a multiple of this offset.
constexpr uint64_t scanPieceBytes = 32 << 20;
constexpr uint64_t scanAlignment = 256;

DescriptorBinding storageAt(uint32_t binding, const BufferRange& range) {
    return {0, binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {Descriptor{range}}};
}

std::pair<const char*, VkImageViewType> samplingOf(const ImageShape& shape) {
    if (shape.type == VK_IMAGE_TYPE_2D)
        return {shape.samples > 1 ? "sampler2DMSArray" : "sampler2DArray", VK_IMAGE_VIEW_TYPE_2D_ARRAY};
    return shape.type == VK_IMAGE_TYPE_3D ? std::pair("sampler3D", VK_IMAGE_VIEW_TYPE_3D)
                                          : std::pair("sampler1DArray", VK_IMAGE_VIEW_TYPE_1D_ARRAY);
}

class ScanInserter {
public:
    ScanInserter(const Frame& original, ScanShaders& shaders) : shaders_(shaders) {
        frame_ = {original.resources, original.shaders, original.pipelines, {}, original.device};
        if (original.capture)
            frame_.capture.emplace();
        tallies_ = frame_.add(Resource{"scan tallies"});
        before_ = frame_.add(Resource{"scan copy", scanAlignment});
        lists_ = frame_.add(Resource{"scan series"});
        // What images hold at first is counted too, and goes here.
        looks_.emplace_back();
    }

    void add(const Command& command, std::span<const ScanTarget> targets) {
        std::vector<Command> after;
        uint64_t copied = 0;
        for (const ScanTarget& target : targets) {
            if (frame_[target.resource].image)
                watchImage(target, after);
            else
                watchBuffer(target, copied, after);
        }
        addOriginal(command);
        for (Command& look : after)
            addOutsidePass(std::move(look));
    }

    ScanningFrame finish() {
        leavePass();
        frame_.resources[tallies_.index].size = looks_.size() * sizeof(ScanTally);
        frame_.resources[lists_.index].size = (listWords_.size() + 1) * sizeof(uint32_t);
        frame_.resources[lists_.index].contents = Blob::copyOf(listWords_);
        return {std::move(frame_), tallies_, std::move(looks_)};
    }

private:
    void addOriginal(const Command& command) {
        const Action& action = command.action;
        if (std::holds_alternative<BeginGroup>(action) || std::holds_alternative<EndGroup>(action))
            return;
        if (std::holds_alternative<BeginPass>(action)) {
            openPass_ = frame_.commands.size();
        } else if (resumedPass_) {
            openPass_ = frame_.commands.size();
            frame_.commands.push_back({*std::exchange(resumedPass_, {})});
        }
        if (std::holds_alternative<EndPass>(action))
            openPass_.reset();
        frame_.commands.push_back(command);
    }

    // Only the pass's last piece resolves.
    void leavePass() {
        if (!openPass_)
            return;
        auto& pass = std::get<BeginPass>(frame_.commands[*std::exchange(openPass_, {})].action);
        BeginPass& rest = resumedPass_.emplace(pass);
        for (size_t index = 0; index < pass.colors.size(); ++index) {
            pass.colors[index].resolve = {};
            rest.colors[index].load = VK_ATTACHMENT_LOAD_OP_LOAD;
        }
        pass.depthStencil.resolve = {};
        rest.depthStencil.load = rest.stencilLoad = VK_ATTACHMENT_LOAD_OP_LOAD;
        frame_.commands.push_back({EndPass{}});
    }

    void addOutsidePass(Command command) {
        leavePass();
        frame_.commands.push_back(std::move(command));
    }

    template <class Arguments>
    Command dispatchOf(const std::string& sampler, std::vector<DescriptorBinding> bindings,
                       const Arguments& arguments, std::array<uint32_t, 3> groups) {
        PipelineId& pipeline = pipelines_[sampler];
        if (!pipeline) {
            if (!shaders_.contains(sampler))
                shaders_[sampler] = sampler.empty() ? bufferScanShader() : imageScanShader(sampler);
            pipeline = frame_.add(Pipeline{"scan", {{.shader = frame_.add(shaders_[sampler])}}});
        }
        bindings.push_back(storageAt(2, {tallies_}));
        const auto bytes = std::as_bytes(std::span(&arguments, 1));
        return {Dispatch{pipeline, {std::move(bindings), Bytes(bytes.begin(), bytes.end())}, groups}};
    }

    uint32_t newTally(const ScanTarget& target, uint64_t firstByte) {
        looks_.push_back({&target, firstByte});
        return looks_.size() - 1;
    }

    void watchImage(const ScanTarget& target, std::vector<Command>& after) {
        const ImageShape shape = *frame_[target.resource].image;
        const LevelLayout level = levelLayout(shape, target.level);
        const uint32_t layers = shape.layers * level.depth;
        const auto lookInto = [&](ResourceId held, uint32_t tally) {
            const auto [sampler, type] = samplingOf(shape);
            const ImageView view{target.resource, type, target.format, 0, target.level, 1};
            const auto groups = [](uint32_t texels) { return (texels + imageScanSide - 1) / imageScanSide; };
            return dispatchOf(
                sampler,
                {{0, 0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, {Descriptor{{}, view, Sampler{}}}},
                 storageAt(1, {held})},
                ImageScanArguments{tally, level.width, level.height, shape.samples,
                                   frame_[target.resource].bottomUp},
                {groups(level.width), groups(level.height), layers});
        };
        ResourceId& held = held_[{target.resource, target.level, target.format}];
        if (!held) {
            held = frame_.add(
                Resource{"scan state", uint64_t{4} * level.width * level.height * layers * shape.samples});
            addOutsidePass(lookInto(held, 0));
        }
        after.push_back(lookInto(held, newTally(target, 0)));
    }

    // Gives where the list starts, and its widths.
    std::pair<uint32_t, uint32_t> listSeries(const TypedRange& range, uint64_t origin) {
        const auto start = static_cast<uint32_t>(listWords_.size());
        uint32_t widths = 0;
        listWords_.push_back(range.series.size());
        for (const NumberSeries& series : range.series) {
            widths |= series.scalar->bits / 8;
            listWords_.insert(listWords_.end(),
                              {static_cast<uint32_t>(series.offset - origin), series.scalar->bits / 8,
                               static_cast<uint32_t>(series.axes.size())});
            for (const size_t axis : series.axesByStride())
                listWords_.insert(listWords_.end(),
                                  {static_cast<uint32_t>(std::max<uint64_t>(series.axes[axis].stride, 1)),
                                   static_cast<uint32_t>(series.axes[axis].count)});
        }
        return {start, widths};
    }

    // One buffer may hold other types at other times, so each command gets a fresh copy to compare with.
    void watchBuffer(const ScanTarget& target, uint64_t& copied, std::vector<Command>& after) {
        const uint64_t origin = target.range.start / scanAlignment * scanAlignment;
        const uint64_t end = std::min(target.range.end + 3, frame_[target.resource].size) / 4 * 4;
        const auto [list, widths] = listSeries(target.range, origin);
        for (uint64_t start = origin; start < end; start += scanPieceBytes) {
            const uint64_t size = std::min(scanPieceBytes, end - start);
            const auto words = static_cast<uint32_t>(size / 4);
            addOutsidePass({CopyBuffer{target.resource, before_, {{start, copied, size}}}});
            after.push_back(
                dispatchOf("",
                           {storageAt(0, {target.resource, start, size}),
                            storageAt(1, {before_, copied, size}), storageAt(3, {lists_})},
                           BufferScanArguments{newTally(target, start), words,
                                               static_cast<uint32_t>(start - origin), list, widths},
                           {(words + bufferScanWords - 1) / bufferScanWords, 1, 1}));
            copied += (size + scanAlignment - 1) / scanAlignment * scanAlignment;
        }
        uint64_t& room = frame_.resources[before_.index].size;
        room = std::max(room, copied);
    }

    ScanShaders& shaders_;
    Frame frame_;
    ResourceId tallies_;
    ResourceId before_;
    ResourceId lists_;
    std::vector<uint32_t> listWords_;
    std::vector<ScanningFrame::Look> looks_;
    std::map<std::string, PipelineId> pipelines_;
    std::map<std::tuple<ResourceId, uint32_t, VkFormat>, ResourceId> held_;
    std::optional<size_t> openPass_;
    std::optional<BeginPass> resumedPass_; // It begins before the next of the original's commands.
};

} // namespace

ScanningFrame scanningFrameOf(const Frame& frame, std::span<const ScanTarget> targets, ScanShaders& shaders) {
    ScanInserter inserter(frame, shaders);
    for (size_t command = 0; !targets.empty(); ++command) {
        const size_t count =
            std::ranges::upper_bound(targets, command, {}, &ScanTarget::command) - targets.begin();
        inserter.add(frame.commands[command], targets.first(count));
        targets = targets.subspan(count);
    }
    return inserter.finish();
}

} // namespace reticle
