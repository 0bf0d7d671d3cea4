#include "frontend/project/names.h"

#include "base/ascii.h"

namespace reticle::project {

NameIndex::NameIndex(const std::vector<std::string>& names) {
    for (const std::string& name : names)
        byLowerCase_[lowerCase(name)].insert(name);
}

std::string NameIndex::declared(const std::string& name) const {
    const auto found = byLowerCase_.find(lowerCase(name));
    return found != byLowerCase_.end() && found->second.size() == 1 ? *found->second.begin() : name;
}

void respellReferences(Description& project) {
    std::vector<std::string> names = namesIn(project.images);
    std::ranges::move(namesIn(project.buffers), std::back_inserter(names));
    const NameIndex resources(names);
    const NameIndex cameras(namesIn(project.cameras));
    names.resize(project.passes.size());
    std::ranges::transform(project.passes, names.begin(), &PassSpec::name);
    const NameIndex passes(names);
    const auto respell = [](std::optional<Located>& name, const NameIndex& known) {
        if (name)
            name->text = known.declared(name->text);
    };
    respell(project.output, resources);
    for (ExpectSpec& expectation : project.expectations) {
        respell(expectation.resource, resources);
        respell(expectation.after, passes);
    }
    for (PassSpec& pass : project.passes) {
        respell(pass.depth, resources);
        respell(pass.camera, cameras);
        respell(pass.drawsOf, passes);
        for (Located& color : pass.colors)
            color.text = resources.declared(color.text);
        for (WorkSpec& work : pass.work)
            for (auto& [slot, source] : work.bindings)
                source.text = resources.declared(source.text);
    }
}

} // namespace reticle::project
