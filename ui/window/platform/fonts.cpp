#include "ui/window/platform/fonts.h"

#include "base/files.h"
#include "ui/window/desktop_survey.h"
#include "ui/window/platform/imgui_version.h"

#include <fontconfig/fontconfig.h>
#include <unistd.h>

#include <cmath>
#include <memory>
#include <optional>
#include <span>

namespace reticle::window {
namespace {

struct Typeface {
    const char* family;
    float lineHeight; // In ems. Dear ImGui sizes a font by this, and people by the em.
};

// In order of preference. The last of each is whatever the desktop uses.
constexpr Typeface textFaces[] = {
    {"Inter", 1.21F}, {"Noto Sans", 1.36F}, {"DejaVu Sans", 1.12F}, {"sans-serif", 1.2F}};
constexpr Typeface codeFaces[] = {
    {"JetBrains Mono", 1.32F}, {"DejaVu Sans Mono", 1.16F}, {"monospace", 1.2F}};

// Latin, Greek, Cyrillic, punctuation, arrows, mathematics and box drawing.
constexpr ImWchar glyphRanges[] = {0x20,   0x24F,  0x370,  0x52F,  0x2010, 0x22FF,
                                   0x2500, 0x25FF, 0xFFFD, 0xFFFD, 0};

using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
using FontCatalog = std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)>;

// Fontconfig's shared one would never be freed.
FontCatalog loadCatalog() {
    return {FcInitLoadConfigAndFonts(), FcConfigDestroy};
}

std::string fontProperty(const Pattern& pattern, const char* name) {
    FcChar8* text = nullptr;
    const bool found = pattern && FcPatternGetString(pattern.get(), name, 0, &text) == FcResultMatch;
    return found ? reinterpret_cast<const char*>(text) : "";
}

Pattern matchFont(const FontCatalog& catalog, const std::string& name) {
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())), FcPatternDestroy);
    FcConfigSubstitute(catalog.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    return {FcFontMatch(catalog.get(), wanted.get(), &result), FcPatternDestroy};
}

struct FoundFont {
    const Typeface* face;
    std::string family;
    std::string file;
};

std::optional<FoundFont> findFont(const FontCatalog& catalog, std::span<const Typeface> faces,
                                  const char* weight) {
    for (const Typeface& face : faces) {
        const Pattern match = matchFont(catalog, std::string(":family=") + face.family + ":" + weight);
        FoundFont found{&face, fontProperty(match, FC_FAMILY), fontProperty(match, FC_FILE)};
        const bool isReadable = (extensionOf(found.file) == ".ttf" || extensionOf(found.file) == ".otf") &&
                                ::access(found.file.c_str(), R_OK) == 0;
        if (isReadable && (&face == &faces.back() || found.family == face.family))
            return found;
    }
    return std::nullopt;
}

ImFont* loadFont(const FontCatalog& catalog, std::span<const Typeface> faces, const char* weight, float em) {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.RasterizerMultiply = 1.15F; // Light text on a dark ground looks thin when it is not hinted.
    if (const std::optional<FoundFont> found = findFont(catalog, faces, weight))
        return atlas.AddFontFromFileTTF(found->file.c_str(), std::round(em * found->face->lineHeight),
                                        &config, glyphRanges);
    config.SizePixels = em;
    return atlas.AddFontDefault(&config);
}

} // namespace

FontFamilies findFontFamilies() {
    const FontCatalog catalog = loadCatalog();
    const std::optional<FoundFont> text = findFont(catalog, textFaces, "regular");
    const std::optional<FoundFont> code = findFont(catalog, codeFaces, "regular");
    return {text ? text->family : "", code ? code->family : "",
            text && code && text->face == textFaces && code->face == codeFaces};
}

Fonts loadFonts(float scale) {
    forgetFonts();
    const FontCatalog catalog = loadCatalog();
    return {.text = loadFont(catalog, textFaces, "regular", 13 * scale),
            .strong = loadFont(catalog, textFaces, "semibold", 13 * scale),
            .code = loadFont(catalog, codeFaces, "regular", 13.3F * scale),
            .heading = loadFont(catalog, textFaces, "semibold", 24 * scale)};
}

} // namespace reticle::window
