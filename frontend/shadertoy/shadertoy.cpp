#include "frontend/shadertoy/shadertoy.h"

#include "frontend/bare/full_screen.h"
#include "frontend/preprocessor/source_set.h"
#include "frontend/shadertoy/media.h"

#include <algorithm>

namespace reticle {
namespace shadertoy {
namespace {

constexpr uint32_t cubeSide = 1024;

bool reads(const Pass& pass, Tab tab, std::optional<Channel::Filter> filter = std::nullopt) {
    return std::ranges::any_of(pass.channels, [&](const std::optional<Channel>& channel) {
        return channel && channel->kind == Channel::Kind::Pass && channel->pass == tab &&
               channel->filter == filter.value_or(channel->filter);
    });
}

void addMipmapBlits(Frame& frame, ResourceId image) {
    const ImageShape shape = *frame[image].image;
    const auto corner = [&](uint32_t level) {
        const LevelLayout layout = levelLayout(shape, level);
        return VkOffset3D{static_cast<int32_t>(layout.width), static_cast<int32_t>(layout.height), 1};
    };
    for (uint32_t level = 1; level < shape.levels; level++) {
        const VkImageBlit region{{VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, shape.layers},
                                 {{}, corner(level - 1)},
                                 {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, shape.layers},
                                 {{}, corner(level)}};
        frame.commands.push_back(
            {BlitImage{{image, image, {region}}, VK_FILTER_LINEAR}, fmt::format("mip level {}", level)});
    }
}

class FrameBuilder {
public:
    FrameBuilder(InputBinder& binder, const Export& shader, const std::string& path)
        : binder_(binder), frame_(binder.frame()), options_(binder.options()), shader_(shader), path_(path) {}

    void build(LoadedSource& loaded) {
        first_ = shader_.passes.size() > 1 ? firstFrameToRun(options_) : options_.frame;
        const auto discards = [](const SourceFile& tab) {
            return tab.text.find("discard") != std::string::npos;
        };
        for (const Pass& pass : shader_.passes) {
            addOutput(pass);
            if (discards(pass.code) || (shader_.common && discards(*shader_.common)))
                discarding_.insert(pass.tab);
        }
        std::vector<Runner> runners;
        runners.reserve(shader_.passes.size());
        for (const Pass& pass : shader_.passes)
            runners.push_back(prepare(pass));
        const std::map<Tab, Output> atStart = outputs_;
        for (uint64_t number = first_; number <= options_.frame; number++) {
            beginSubmission(frame_, fmt::format("frame {}", number));
            for (const Runner& runner : runners)
                if (runner.pass.tab != Tab::Image || number == options_.frame)
                    run(runner, number);
        }
        frame_.commands.push_back({Present{outputs_[Tab::Image].latest}});
        for (const Pass& pass : shader_.passes)
            carryOutput(loaded, pass, atStart.at(pass.tab));
        if (keyboard_) {
            loaded.feedback["keyboard"] = keyboard_->laterFrames;
            loaded.animated = true;
        }
    }

private:
    // A pass that reads itself has two images, which take turns.
    struct Output {
        ResourceId latest;
        ResourceId spare;
    };
    struct Runner {
        const Pass& pass;
        FullScreenPass drawing;
        std::array<ResourceId, 4> media;
    };

    // On the site a discarded pixel of a buffer keeps what its image had.
    bool keepsPixels(const Pass& pass) const {
        return pass.tab != Tab::Image && discarding_.contains(pass.tab);
    }

    Extent sizeOf(Tab tab) const {
        return tab == Tab::CubeA ? Extent{cubeSide, cubeSide} : pictureSize(options_);
    }

    Resource imageFor(Tab tab) const {
        const bool isCube = tab == Tab::CubeA;
        ImageShape shape =
            shapeForView(isCube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D,
                         isCube ? VK_FORMAT_R16G16B16A16_SFLOAT : VK_FORMAT_R32G32B32A32_SFLOAT,
                         sizeOf(tab)[0], sizeOf(tab)[1]);
        if (std::ranges::any_of(shader_.passes,
                                [&](const Pass& pass) { return reads(pass, tab, Channel::Filter::Mipmap); }))
            shape.levels = fullLevelCount(shape);
        Resource image = blankImage(nameOf(tab), shape);
        image.bottomUp = !isCube;
        image.opaque = tab == Tab::Image;
        return image;
    }

    void addOutput(const Pass& pass) {
        Resource image = imageFor(pass.tab);
        Output& output = outputs_[pass.tab];
        output.latest = output.spare = frame_.add(image);
        if (!reads(pass, pass.tab))
            return;
        // The last frame goes to the image that has the tab's name.
        image.label += " (frame before)";
        ((options_.frame - first_) % 2 == 0 ? output.latest : output.spare) = frame_.add(std::move(image));
    }

    // Only what the next frame can see is carried over.
    void carryOutput(LoadedSource& loaded, const Pass& pass, const Output& atStart) {
        const auto readsOld = [&](const Pass& reader) {
            return reader.tab <= pass.tab && reads(reader, pass.tab);
        };
        const Output& atEnd = outputs_.at(pass.tab);
        if (keepsPixels(pass) || std::ranges::any_of(shader_.passes, readsOld))
            carryOver(loaded, options_, nameOf(pass.tab), atStart.latest, atEnd.latest);
        if (keepsPixels(pass) && atEnd.spare != atEnd.latest)
            carryOver(loaded, options_, nameOf(pass.tab) + " (frame before)", atStart.spare, atEnd.spare);
    }

    Runner prepare(const Pass& pass) {
        CompileRequest request{.source = pass.code,
                               .dialect = Dialect::Shadertoy,
                               .entry = pass.tab == Tab::CubeA ? "mainCubemap" : "",
                               .shadertoy = {shader_.common},
                               .includes = std::vector<SourceFile>()};
        std::array<ResourceId, 4> media;
        for (size_t i = 0; i < pass.channels.size(); i++) {
            const std::optional<Channel>& channel = pass.channels[i];
            if (!channel)
                continue;
            request.shadertoy.channels[i] = viewOf(*channel);
            if (channel->kind == Channel::Kind::Keyboard) {
                keyboard_ = keyboard_ ? keyboard_ : addKeyboard(binder_);
            } else if (channel->kind != Channel::Kind::Pass) {
                media[i] = addMedia(binder_, *channel, path_);
            } else if (!outputs_.contains(channel->pass)) {
                binder_.addNotice(path_, fmt::format("{} reads {}, which has no code and stays zero",
                                                     pass.code.name, nameOf(channel->pass)));
                outputs_[channel->pass].latest = frame_.add(imageFor(channel->pass));
            }
        }
        return {pass, {binder_, binder_.addStage(request), pass.code.name, sizeOf(pass.tab)}, media};
    }

    PassInputs inputsFor(const Runner& runner, uint32_t number) {
        const Extent size = sizeOf(runner.pass.tab);
        PassInputs inputs{.label = runner.pass.code.name,
                          .size = size,
                          .automatic = automaticValues(options_, number, size)};
        for (size_t i = 0; i < runner.media.size(); i++) {
            const std::optional<Channel>& channel = runner.pass.channels[i];
            if (!channel)
                continue;
            ResourceId image = runner.media[i];
            if (channel->kind == Channel::Kind::Pass)
                image = outputs_[channel->pass].latest;
            else if (channel->kind == Channel::Kind::Keyboard)
                image = number == 0 ? keyboard_->firstFrame : keyboard_->laterFrames;
            inputs.resources[fmt::format("iChannel{}", i)] = {.image = {image},
                                                              .sampler = samplerOf(*channel)};
        }
        return inputs;
    }

    void run(const Runner& runner, uint32_t number) {
        PassInputs inputs = inputsFor(runner, number);
        Output& output = outputs_[runner.pass.tab];
        const bool keeps = keepsPixels(runner.pass);
        for (uint32_t face = 0; face < frame_[output.spare].image->layers; face++) {
            inputs.automatic["reticle_face"] = {static_cast<double>(face), cubeSide};
            const ImageView view{.image = output.spare, .levels = 1, .baseLayer = face, .layers = 1};
            runner.drawing.draw(inputs,
                                {{view, keeps ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR}});
        }
        addMipmapBlits(frame_, output.spare);
        std::swap(output.latest, output.spare);
    }

    InputBinder& binder_;
    Frame& frame_;
    const SourceOptions& options_;
    const Export& shader_;
    const std::string& path_;
    uint32_t first_ = 0;
    std::map<Tab, Output> outputs_;
    std::set<Tab> discarding_;
    std::optional<Keyboard> keyboard_;
};

} // namespace
} // namespace shadertoy

LoadedSource loadShadertoy(const std::string& path, const SourceOptions& options, SourceCache& cache) {
    shadertoy::Export shader = shadertoy::readExport(readSource(path, options), options.entry);
    const auto takeUnsaved = [&](SourceFile& tab) {
        if (const auto unsaved = options.unsavedText.find(tab.name); unsaved != options.unsavedText.end())
            tab.text = unsaved->second;
    };
    for (shadertoy::Pass& pass : shader.passes)
        takeUnsaved(pass.code);
    if (shader.common)
        takeUnsaved(*shader.common);
    LoadedSource loaded;
    InputBinder binder(loaded, cache, options);
    binder.addFile(path);
    for (const std::string& notice : shader.notices)
        binder.addNotice(path, notice);
    shadertoy::FrameBuilder(binder, shader, path).build(loaded);
    binder.finish();
    loaded.animated = loaded.animated || shader.passes.size() > 1;
    return loaded;
}

} // namespace reticle
