#include "frontend/project/project.h"

#include "frontend/project/expectations.h"
#include "frontend/project/passes.h"

namespace reticle {
namespace project {
namespace {

// Options that name the project's own textures and buffers change those. Gives the options that are left.
SourceOptions applyOptions(SourceOptions options, Description& project) {
    std::erase_if(options.textures, [&](const NamedText& given) {
        const auto found = project.images.find(given.name);
        if (found == project.images.end() || found->second.files.empty())
            return false;
        found->second.files.clear();
        for (const std::string& path : pathsIn(given.text))
            found->second.files.push_back({path});
        return true;
    });
    std::erase_if(options.buffers, [&](const NamedText& given) {
        const auto found = project.buffers.find(given.name);
        if (found == project.buffers.end())
            return false;
        BufferSpec& buffer = found->second;
        buffer.data.clear();
        buffer.file = isSize(given.text) ? std::nullopt : std::optional(Located{given.text});
        buffer.size = isSize(given.text) ? sizeIn(given.text) : buffer.size;
        return true;
    });
    return options;
}

bool hasFeedback(const Description& project) {
    const auto feedsBack = [](const auto& entry) { return entry.second.feedback; };
    return std::ranges::any_of(project.images, feedsBack) || std::ranges::any_of(project.buffers, feedsBack);
}

class ProjectFrames {
public:
    explicit ProjectFrames(const Context& context) : context_(context), project_(context.project) {}

    void addAll() {
        const uint32_t last = context_.binder.options().frame;
        const uint32_t first = hasFeedback(project_) ? firstFrameToRun(context_.binder.options()) : last;
        context_.loaded.animated |= hasFeedback(project_);
        for (const ExpectSpec& spec : project_.expectations) {
            if (spec.after)
                project_.passNamed(*spec.after);
            if (spec.frame && (spec.frame < first || spec.frame > last) && !context_.binder.options().before)
                context_.warn(spec.line,
                              fmt::format("what is expected of frame {0} is checked only with --frame {0}",
                                          *spec.frame));
        }
        passes_.checkFrameCount(uint64_t{last} - first + 1);
        for (uint64_t number = first; number <= last; ++number)
            addFrame(number, number == last);
        resources_.carryFeedback();
    }

private:
    void addFrame(uint32_t number, bool isLast) {
        Frame& frame = context_.loaded.frame;
        frame.commands.push_back({Submit{}});
        frame.commands.push_back({BeginCommandBuffer{}});
        resources_.beginFrame();
        for (size_t index = 0; index < project_.passes.size(); ++index) {
            passes_.add(index, number);
            for (const ExpectSpec& spec : project_.expectations)
                if ((spec.frame ? spec.frame == number : isLast) &&
                    (spec.after ? spec.after->text : project_.passes.back().name) ==
                        project_.passes[index].name)
                    addExpectation(spec);
        }
        if (!output_)
            return;
        const ResourceId shown = resources_.shown(*output_);
        if (!frame[shown].image)
            project_.fail(output_->line, "the output must be a target, and '{}' is a buffer", output_->text);
        frame.resources[shown.index].opaque = passes_.leavesOpaque(output_->text);
        frame.commands.push_back({Present{shown}, output_->text});
    }

    void addExpectation(const ExpectSpec& spec) {
        if (!spec.resource && !output_)
            project_.fail(spec.line, "this project has no picture, so an expectation needs a 'resource'");
        const ResourceId resource = resources_.shown(spec.resource ? *spec.resource : *output_);
        context_.loaded.expectations.push_back(
            expectationOf(project_, spec, context_.loaded.frame, resource));
    }

    const Context& context_;
    const Description& project_;
    Resources resources_{context_};
    Passes passes_{context_, resources_};
    std::optional<Located> output_ = project_.output ? project_.output : passes_.lastTarget();
};

// The binder lists each sampler by the shader's name for it. The project's textures go by their own.
void listTextures(const Context& context) {
    for (const auto& [name, image] : context.project.images) {
        std::string paths;
        for (const Located& file : image.files)
            paths += (paths.empty() ? "" : ",") + context.project.locate(file);
        if (!paths.empty())
            context.list({Input::Kind::Texture, name, "texture", paths});
    }
}

} // namespace
} // namespace project

LoadedSource loadProject(const SourceFile& file, const SourceOptions& options, SourceCache& cache) {
    project::Description description = project::readDescription(file);
    const SourceOptions forShaders = project::applyOptions(options, description);
    LoadedSource loaded;
    InputBinder binder(loaded, cache, forShaders);
    binder.addFile(file.path);
    const project::Context context{description, loaded, cache, binder,
                                   pictureSize(options, description.size)};
    project::ProjectFrames(context).addAll();
    project::listTextures(context);
    binder.finish();
    return loaded;
}

} // namespace reticle
