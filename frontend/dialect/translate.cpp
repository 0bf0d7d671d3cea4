#include "frontend/dialect/translate.h"

#include "frontend/glsl/glslang.h"

namespace reticle::glsl {

Translation translate(SourceSet& sources, const CompileRequest& request, const SourceOptions& options) {
    if (request.dialect != Dialect::Vulkan || !request.stage)
        fail("unsupported", "only Vulkan GLSL of a known stage is supported");
    const Version version = versionOf(tokenize(sources.files()[0].text, 0));
    Translation translation{.stage = *request.stage, .versionPlace = version.place};
    const int number = version.number != 0 ? version.number : 450;
    translation.versionLine = fmt::format("#version {} {}", number, version.profile);
    MacroEnvironment environment{{{"VULKAN", "100"}, {"__VERSION__", std::to_string(number)}},
                                 [&](const std::string& name) {
                                     return glslangDefines(name, translation.versionLine, translation.stage);
                                 }};
    environment.defines.insert(environment.defines.end(), options.defines.begin(), options.defines.end());
    static_cast<Preprocessed&>(translation) = preprocess(sources, std::array{0}, environment);
    std::erase_if(translation.directives,
                  [](const Tokens& d) { return d.size() > 2 && d[2].text.starts_with("GL_GOOGLE_"); });
    return translation;
}

} // namespace reticle::glsl
