#include "frame/access.h"

#include "base/error.h"

#include <algorithm>

namespace reticle {
namespace {

enum class Use : uint8_t { Read, Write, Both };

Use descriptorUse(VkDescriptorType type) {
    const bool isStorage = type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ||
                           type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ||
                           type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
    return isStorage ? Use::Both : Use::Read;
}

// A visitor of one command's action.
class AccessCollector {
public:
    AccessCollector(const Frame& frame, size_t command, ListedArrays* listed)
        : frame_(frame), command_(command), listed_(listed) {}

    std::vector<Access> take() { return std::move(accesses_); }

    void operator()(const BeginPass& pass) {
        const auto useOf = [](VkAttachmentLoadOp load) {
            return load == VK_ATTACHMENT_LOAD_OP_CLEAR ? Use::Write : Use::Read;
        };
        for (size_t i = 0; i < pass.colors.size(); ++i)
            attach(pass.colors[i].view, fmt::format("color{}", i), useOf(pass.colors[i].load));
        if (pass.depthStencil.view.image) {
            const FormatInfo& format = formatInfo(frame_[pass.depthStencil.view.image].image.value().format);
            const Use depth = useOf(format.hasDepth ? pass.depthStencil.load : pass.stencilLoad);
            const Use stencil = format.hasStencil ? useOf(pass.stencilLoad) : depth;
            attach(pass.depthStencil.view, "depth", depth == stencil ? depth : Use::Both);
        }
        for (size_t i = 0; i < pass.inputs.size(); ++i)
            attach(pass.inputs[i], fmt::format("input{}", i), Use::Read);
    }

    void operator()(const EndPass&) {
        const BeginPass& begin = pass();
        for (size_t i = 0; i < begin.colors.size(); ++i)
            resolve(begin.colors[i], fmt::format("color{}", i), fmt::format("resolve{}", i));
        resolve(begin.depthStencil, "depth", "depthResolve");
    }

    void operator()(const Draw& draw) {
        const BeginPass& begin = pass();
        // A draw keeps the texels that it does not cover, so it depends on what was there.
        for (size_t i = 0; i < begin.colors.size(); ++i)
            attach(begin.colors[i].view, fmt::format("color{}", i), Use::Both);
        const DepthStencilState& state = frame_[draw.pipeline].depthStencil;
        const bool writesDepth = (state.depthTest && state.depthWrite) || state.stencilTest;
        attach(begin.depthStencil.view, "depth", writesDepth ? Use::Both : Use::Read);
        for (size_t i = 0; i < draw.vertexBuffers.size(); ++i)
            add(draw.vertexBuffers[i], fmt::format("vertex{}", i), Use::Read);
        add(draw.indices, "indices", Use::Read);
        if (draw.indirect) {
            add(draw.indirect->arguments, "arguments", Use::Read);
            add(draw.indirect->countBuffer, "count", Use::Read);
        }
        addInputs(draw.inputs);
    }

    void operator()(const Dispatch& dispatch) {
        add(dispatch.indirect, "arguments", Use::Read);
        addInputs(dispatch.inputs);
    }

    void operator()(const ClearAttachment& clear) {
        const BeginPass& begin = pass();
        if ((clear.aspect & VK_IMAGE_ASPECT_COLOR_BIT) == 0)
            attach(begin.depthStencil.view, "depth", Use::Write);
        else if (clear.color < begin.colors.size())
            attach(begin.colors[clear.color].view, fmt::format("color{}", clear.color), Use::Write);
    }

    void operator()(const ClearImage& clear) { add(clear.view, "destination", Use::Write); }
    void operator()(const FillBuffer& fill) { add(fill.range, "destination", Use::Write); }
    void operator()(const WriteBuffer& write) {
        add(BufferRange{write.buffer, write.offset, write.bytes.size()}, "destination", Use::Write);
    }

    template <class Region>
    void operator()(const Transfer<Region>& transfer) {
        add(transfer.from, "source", Use::Read);
        add(transfer.to, "destination", Use::Write);
    }

    void operator()(const Present& present) { add(present.image, "source", Use::Read); }
    void operator()(const Submit&) {}
    void operator()(const BeginCommandBuffer&) {}
    void operator()(const BeginGroup&) {}
    void operator()(const EndGroup&) {}
    void operator()(const Barrier&) {}

private:
    const BeginPass& pass() const {
        const std::optional<size_t> begin = enclosingPass(frame_, command_);
        if (!begin)
            fail("invalid-frame", "command {} must lie in a pass", command_);
        return std::get<BeginPass>(frame_.commands[*begin].action);
    }

    bool add(ResourceId id, const std::string& role, Use use) {
        if (id)
            accesses_.push_back({id, role, use != Use::Write, use != Use::Read});
        return static_cast<bool>(id);
    }

    void add(const BufferRange& range, const std::string& role, Use use) {
        if (add(range.buffer, role, use))
            accesses_.back().range = range;
    }

    void add(const ImageView& view, const std::string& role, Use use) {
        if (add(view.image, role, use))
            accesses_.back().view = view;
    }

    void attach(const ImageView& view, const std::string& role, Use use) {
        add(view, role, use);
        if (view.image)
            accesses_.back().isAttachment = true;
    }

    void resolve(const Attachment& attachment, const std::string& source, const std::string& destination) {
        if (!attachment.resolve.image)
            return;
        attach(attachment.view, source, Use::Read);
        attach(attachment.resolve, destination, Use::Write);
    }

    void addInputs(const ShaderInputs& inputs) {
        for (const DescriptorBinding& binding : inputs.descriptors) {
            if (listed_ != nullptr && binding.elements.size() >= longDescriptorArray &&
                !listed_->emplace(binding.elements.identity(), binding.type).second)
                continue;
            const std::string name = binding.name.empty()
                                         ? fmt::format("binding{}.{}", binding.set, binding.binding)
                                         : binding.name;
            for (size_t i = 0; i < binding.elements.size(); ++i) {
                if (!binding.elements[i].buffer.buffer && !binding.elements[i].image.image)
                    continue;
                const std::string role = binding.elements.size() == 1 ? name : fmt::format("{}[{}]", name, i);
                add(binding.elements[i].buffer, role, descriptorUse(binding.type));
                add(binding.elements[i].image, role, descriptorUse(binding.type));
            }
        }
        // Any shader may reach these through a pointer.
        for (uint32_t i = 0; i < frame_.resources.size(); ++i)
            if (frame_.resources[i].deviceAddress != 0)
                add(BufferRange{{i}}, "address", Use::Both);
    }

    const Frame& frame_;
    size_t command_;
    ListedArrays* listed_;
    std::vector<Access> accesses_;
};

} // namespace

std::vector<Access> accessesOf(const Frame& frame, size_t command) {
    AccessCollector collector(frame, command, nullptr);
    std::visit(collector, frame.commands.at(command).action);
    return collector.take();
}

std::vector<Access> newAccessesOf(const Frame& frame, size_t command, ListedArrays& listed) {
    AccessCollector collector(frame, command, &listed);
    std::visit(collector, frame.commands.at(command).action);
    return collector.take();
}

std::optional<size_t> enclosingPass(const Frame& frame, size_t command) {
    constexpr size_t shortPass = 32;
    const size_t count = frame.commands.size();
    if (const std::optional<size_t> known = frame.passMemo.passOf(command, count))
        return known;
    const auto begins = [&](size_t i) {
        return std::holds_alternative<BeginPass>(frame.commands.at(i).action);
    };
    const auto ends = [&](size_t i) { return std::holds_alternative<EndPass>(frame.commands.at(i).action); };
    size_t begin = command;
    for (; !begins(begin); --begin)
        if (begin == 0 || ends(begin - 1))
            return std::nullopt;
    if (command - begin > shortPass) {
        size_t end = command + 1;
        while (end < count && !begins(end) && !ends(end - 1))
            ++end;
        frame.passMemo.note(begin, end, count);
    }
    return begin;
}

std::vector<bool> writtenResources(const Frame& frame, size_t commandCount) {
    std::vector<bool> written(frame.resources.size());
    ListedArrays listed;
    for (size_t i = 0; i < std::min(commandCount, frame.commands.size()); ++i)
        for (const Access& access : newAccessesOf(frame, i, listed))
            if (access.writes)
                written.at(access.resource.index) = true;
    return written;
}

} // namespace reticle
