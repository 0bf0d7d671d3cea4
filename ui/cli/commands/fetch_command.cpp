#include "base/escaping/printable.h"
#include "base/saving/save.h"
#include "ui/cli/commands/frame_commands.h"
#include "ui/cli/commands/row_range.h"
#include "ui/cli/output/rendering.h"
#include "ui/cli/output/values.h"

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace reticle {
namespace {

// Always in the current folder, whatever a label holds, and never a file that the source is read from.
std::string defaultPictureFile(const Session& session, const std::string& path, const std::string& resource) {
    std::string name = path.substr(path.rfind('/') + 1);
    const bool isFromLabel = name.find_first_not_of('.') == std::string::npos;
    if (isFromLabel)
        name = resource;
    // A cut in the middle of a character is spelled out too, and still fits a file system's 255 bytes.
    constexpr size_t longestName = 200;
    name = printable(printable(name).substr(0, longestName));
    const auto isAwkward = [](unsigned char byte) {
        return byte < 0x80 && std::isalnum(byte) == 0 && byte != '.' && byte != '-';
    };
    std::ranges::replace_if(name, isAwkward, '_');
    // Neither hidden, nor an option to the next program that is given *.png.
    if (name.find_first_of(".-") == 0)
        name[0] = '_';
    std::error_code ignored;
    // The user has not typed this name, so it replaces nothing.
    const std::string stem = name;
    for (int copy = 2;
         isFromLabel && std::filesystem::exists(std::filesystem::symlink_status(name + ".png", ignored));
         ++copy)
        name = fmt::format("{}-{}", stem, copy);
    name += ".png";
    for (const std::string& input : session.source().files)
        if (std::filesystem::equivalent(name, input, ignored))
            fail("cannot-write", "{} is one of the source's own files; name another with --out", name);
    return name;
}

Reply showBufferRows(Session& session, const std::string& path, const std::string& type,
                     const RowRange& range) {
    const BufferRows buffer = session.readBuffer({path, type, range.first(), range.count()});
    Reply reply{Json::object(
        {{"resource", buffer.resource}, {"type", buffer.type}, {"rows", jsonOfValues(buffer.rows)}})};
    reply.text.add(buffer.resource, Style::Strong).line(" as " + buffer.type, Style::Faint);
    reply.text.add(textOfValues(buffer.rows, "  "));
    range.markIfPart(reply, buffer.total);
    return reply;
}

// A PNG shows them as black or white, and a blur spreads them far from where they arose.
void noteNonFinitePixels(const Console& console, const Rendering& rendering) {
    const Picture& picture = *rendering.picture;
    const NumericKind kind = formatInfo(picture.format).kind;
    if (kind != NumericKind::Sfloat && kind != NumericKind::Ufloat)
        return;
    struct Found {
        const char* what;
        uint64_t count = 0;
        std::array<uint32_t, 2> first{};
    };
    std::array<Found, 2> found{{{"NaN"}, {"an infinity"}}};
    for (uint32_t y = 0; y < picture.height; ++y)
        for (uint32_t x = 0; x < picture.width; ++x) {
            const std::array<double, 4> channels = pixelAt(picture, x, y);
            const auto tally = [&](Found& each, auto test) {
                if (std::ranges::any_of(channels, test) && each.count++ == 0)
                    each.first = {x, y};
            };
            tally(found[0], [](double channel) { return std::isnan(channel); });
            tally(found[1], [](double channel) { return std::isinf(channel); });
        }
    for (const Found& each : found)
        if (each.count != 0)
            console.notice(fmt::format("{} has {} in {}, first at {},{}; 'history' shows what wrote a pixel",
                                       rendering.resource, each.what, counted(each.count, "pixel"),
                                       each.first[0], each.first[1]));
}

Reply fetchResource(Request& request) {
    Words& words = request.words;
    const std::optional<std::string> out = words.option("--out");
    const std::optional<std::string> type = words.option("--as");
    const ImagePart part{words.numberOption<uint32_t>("--level").value_or(0),
                         words.numberOption<uint32_t>("--layer").value_or(0),
                         words.numberOption<uint32_t>("--sample").value_or(0)};
    const RowRange range(request);
    const std::string path = words.restAsName();
    const bool wantsRows = type || range.wasGiven();
    if (out && wantsRows)
        fail("bad-arguments", "--out saves the whole resource, so it takes no --as and no range");
    if (out)
        checkPictureFile(*out);

    const Rendering rendering = request.session.fetch(path, part);
    for (const std::string& notice : rendering.notices)
        request.console.notice(notice);
    if (rendering.picture && wantsRows)
        fail("bad-arguments", "{} is an image, and only a buffer takes --as or a range", rendering.resource);
    if (!rendering.picture && (part.level | part.layer | part.sample) != 0)
        fail("bad-arguments", "{} is a buffer, so it has no levels, layers or samples", rendering.resource);
    if (!rendering.picture && !out)
        return showBufferRows(request.session, path, type.value_or(""), range);
    const std::string file = out ? *out : defaultPictureFile(request.session, path, rendering.resource);
    saveRendering(rendering, file);
    if (rendering.picture)
        noteNonFinitePixels(request.console, rendering);
    return {jsonOfSaved(rendering, file), textOfSaved(rendering, file).line()};
}

} // namespace

DebugCommand fetchCommand() {
    return {
        .name = "fetch",
        .arguments = "[NAME] [--out FILE] [--level N] [--layer N] [--sample N] [--as TYPE] [N-M]",
        .help = "Save an image, or show or save a buffer, as it is after this node",
        .handler = fetchResource,
        .completes = Completes::Paths,
        .details =
            "An image is saved, by default as `NAME.png` in the current folder. `--layer` also chooses a "
            "cube's face or a 3D image's slice. With no NAME it is what the current node writes, under a "
            "name that no file has yet. A note counts the pixels that hold NaN or an infinity, and names the "
            "first.\n\n"
            "A buffer is shown as rows through its shader's types, or with `--out` saved whole. `--as` reads "
            "it as a GLSL scalar, vector or matrix type, or as several with commas, tightly packed.",
        .example = "fetch color0 --out draw.exr\nfetch vertex0 --as vec3,vec2 0-9",
        .result = "saved | {resource: string, type: string, rows: [value], ...cut}"};
}

} // namespace reticle
