// The part of Resources that makes targets and attaches them to passes.
#include "frontend/project/resources.h"

#include <bit>
#include <cmath>

namespace reticle::project {
namespace {

Texel clearTexel(const PassSpec& pass, const FormatInfo& format) {
    if (format.hasDepth)
        return {std::bit_cast<uint32_t>(std::clamp(pass.clearDepth, 0.0F, 1.0F))};
    Texel texel{};
    const Scalar channelType{format.isInteger() ? Scalar::Kind::Signed : Scalar::Kind::Float, 4};
    for (size_t channel = 0; channel < texel.size() && !format.hasStencil; ++channel)
        storeScalar(channelType, pass.clearColor[channel], reinterpret_cast<std::byte*>(&texel[channel]));
    return texel;
}

std::vector<Located> writtenNames(const PassSpec& pass, const std::vector<WorkProgram>& programs) {
    std::vector<Located> names = pass.colors;
    if (pass.depth)
        names.push_back(*pass.depth);
    for (const WorkProgram& program : programs)
        for (const Connection& connection : program.connections)
            if (connection.writes() && connection.resource.descriptor == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE)
                names.push_back(connection.source);
    return names;
}

} // namespace

const ImageSpec& Resources::targetNamed(const Located& name) const {
    const Description& project = context_.project;
    const auto found = project.images.find(name.text);
    if (found == project.images.end())
        project.fail(name.line, "there is no target '{}'{}", name.text,
                     suggestion(name.text, namesIn(project.images)));
    if (!found->second.files.empty())
        project.fail(name.line, "'{}' is a texture, and a target is needed here", name.text);
    return found->second;
}

Extent Resources::sizeOfTarget(const Located& name) const {
    const ImageSpec& spec = targetNamed(name);
    const auto scaled = [&](uint32_t side) {
        return static_cast<uint32_t>(
            std::clamp<double>(std::round(side * static_cast<double>(spec.scale)), 1, mostImageSide));
    };
    return spec.size.value_or(Extent{scaled(context_.size[0]), scaled(context_.size[1])});
}

void Resources::notePass(const PassSpec& pass, const std::vector<WorkProgram>& programs) {
    for (const Located& name : writtenNames(pass, programs)) {
        targetNamed(name);
        std::optional<bool>& bottomUp = states_[name.text].bottomUp;
        if (bottomUp && bottomUp != programs.front().bottomUp)
            context_.project.fail(name.line,
                                  "both Vulkan and OpenGL shaders write '{}', and they count rows from "
                                  "opposite ends; give the pass a 'dialect'",
                                  name.text);
        bottomUp = programs.front().bottomUp;
    }
}

Resources::State& Resources::target(const Located& name) {
    const ImageSpec& spec = targetNamed(name);
    State& state = states_[name.text];
    if (state.resource)
        return state;
    const auto [width, height] = sizeOfTarget(name);
    const auto add = [&, width = width, height = height](const std::string& label, uint32_t samples) {
        Resource image =
            blankImage(label, {.format = spec.format, .width = width, .height = height, .samples = samples});
        if (image.size > mostBufferBytes)
            context_.project.fail(spec.line, "'{}' would take more than 2 GiB", name.text);
        image.bottomUp = state.bottomUp.value_or(false);
        return frame_.add(std::move(image));
    };
    const FormatInfo& format = formatInfo(spec.format);
    const bool resolves = spec.samples > 1 && !format.hasDepth && !format.hasStencil;
    state.resource = add(name.text, resolves ? 1 : spec.samples);
    if (resolves)
        state.samples = add(name.text + ".samples", spec.samples);
    state.holdsEarlierFrame =
        spec.feedback && leftBefore(context_.binder.options(), name.text, frame_[state.resource]) != nullptr;
    return state;
}

Attachment Resources::attach(const Located& name, const PassSpec& pass, bool isDepth) {
    const ImageSpec& spec = targetNamed(name);
    const FormatInfo& format = formatInfo(spec.format);
    if ((format.hasDepth || format.hasStencil) != isDepth)
        context_.project.fail(name.line, "'{}' has the format {}, so it cannot be a {} target", name.text,
                              format.name, isDepth ? "depth" : "colour");
    State& state = target(name);
    const bool clears = pass.clears.value_or(!state.writtenInFrame &&
                                             (!spec.feedback || (isDepth && !state.holdsEarlierFrame)));
    use(state, spec.feedback || clears, true);
    Attachment attachment{{state.resource},
                          clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                          clearTexel(pass, format)};
    if (state.samples)
        attachment.resolve = std::exchange(attachment.view, {state.samples});
    return attachment;
}

Attachment Resources::ownDepth(const PassSpec& pass, const ImageShape& shape, bool bottomUp) {
    const bool hasStencil = std::ranges::any_of(
        pass.work, [](const WorkSpec& work) { return work.state.depthStencil.stencilTest; });
    const VkFormat format = hasStencil ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_D32_SFLOAT;
    ResourceId& image = ownDepths_[pass.name];
    if (!image) {
        Resource depth = blankImage(
            pass.name + ".depth",
            {.format = format, .width = shape.width, .height = shape.height, .samples = shape.samples});
        if (depth.size > mostBufferBytes)
            context_.project.fail(pass.line, "the depth of '{}' would take more than 2 GiB", pass.name);
        depth.bottomUp = bottomUp;
        image = frame_.add(std::move(depth));
    }
    return {{image}, VK_ATTACHMENT_LOAD_OP_CLEAR, clearTexel(pass, formatInfo(format))};
}

void Resources::beginPass(const PassSpec& pass, const std::vector<WorkProgram>& programs) {
    freshSnapshots_.clear();
    writtenByPass_.clear();
    for (const Located& name : writtenNames(pass, programs))
        writtenByPass_.insert(name.text);
}

ImageShape Resources::shapeOfPass(const PassSpec& pass) const {
    std::vector<Located> names = pass.colors;
    if (pass.depth)
        names.push_back(*pass.depth);
    ImageShape shape{.width = context_.size[0], .height = context_.size[1]};
    for (const Located& name : names) {
        const Extent size = sizeOfTarget(name);
        const ImageShape own{.width = size[0], .height = size[1], .samples = targetNamed(name).samples};
        if (&name != &names.front() && own != shape)
            context_.project.fail(name.line, "'{}' must have the size and the samples of '{}'", name.text,
                                  names.front().text);
        if (std::ranges::count(names, name.text, &Located::text) > 1)
            context_.project.fail(name.line, "this pass has '{}' as a target twice", name.text);
        shape = own;
    }
    return shape;
}

BeginPass Resources::attachTargets(const PassSpec& pass, bool bottomUp) {
    const ImageShape shape = shapeOfPass(pass);
    BeginPass begin{.area = {{}, {shape.width, shape.height}}};
    for (const Located& name : pass.colors)
        begin.colors.push_back(attach(name, pass, false));
    if (pass.depth)
        begin.depthStencil = attach(*pass.depth, pass, true);
    else if (pass.wantsDepth)
        begin.depthStencil = ownDepth(pass, shape, bottomUp);
    begin.stencilLoad = begin.depthStencil.load;
    return begin;
}

} // namespace reticle::project
