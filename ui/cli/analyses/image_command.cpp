#include "base/files.h"
#include "base/saving/save.h"
#include "debugger/images/image_colors.h"
#include "ui/cli/arguments/option_values.h"
#include "ui/cli/commands/command.h"

namespace reticle {
namespace {

using ShownRange = std::array<float, 2>;

std::optional<ShownRange> givenRange(Words& words) {
    const std::optional<OptionValue> given = takeOption(words, "--range", "LOW,HIGH");
    if (!given)
        return std::nullopt;
    const std::vector<OptionValue> ends = given->split(2, 2);
    const ShownRange range{static_cast<float>(ends[0].real()), static_cast<float>(ends[1].real())};
    if (range[0] == range[1])
        fail("bad-arguments", "--range needs two different numbers");
    return range;
}

ImageRequest imageRequestOf(Words& words) {
    ImageRequest request{.line = words.option("--line").value_or(""),
                         .hit = words.numberOption<uint64_t>("--hit").value_or(1),
                         .afterLine = words.flag("--after"),
                         .path = words.option("--at").value_or(""),
                         .layer = words.numberOption<uint32_t>("--layer")};
    if (const std::optional<OptionValue> region = takeOption(words, "--region", "X,Y,WIDTH,HEIGHT"))
        request.region = region->integers(std::array<uint32_t, 4>{}, 4);
    request.expression = words.rest("EXPR");
    return request;
}

StyledText textOfImageSummary(const ExpressionImage& image, const ImageSummary& summary, uint64_t hit) {
    const char* const noun = image.ofThreads ? "thread" : "pixel";
    StyledText text(fmt::format("{} of {} reached ", summary.reached, counted(image.reached.size(), noun)));
    text.add(fmt::format("{}:{}", image.file, image.line), Style::Place)
        .line(fmt::format("{} in {}.", hit == 1 ? "" : fmt::format(" {} times", hit), image.path));
    for (size_t channel = 0; channel < summary.ranges.size(); ++channel)
        if (const std::optional<ShownRange>& range = summary.ranges[channel])
            text.line(fmt::format("  {}from {} to {}",
                                  image.channels == 1 ? "" : fmt::format("{} ", "xyzw"[channel]), (*range)[0],
                                  (*range)[1]));
    for (const auto& [count, what] :
         {std::pair(summary.nans, "NaN"), std::pair(summary.infinities, "an infinity"),
          std::pair(summary.unknown, "no value (uninitialized, or out of scope)")})
        if (count != 0)
            text.line(fmt::format("  {} with {}", counted(count, noun), what), Style::Warning);
    return text;
}

Json jsonOfImage(const ExpressionImage& image, const ImageSummary& summary, const Picture& saved,
                 const std::string& file) {
    const auto jsonOfRange = [](const std::optional<ShownRange>& range) {
        return range ? Json::array(*range) : Json();
    };
    return Json::object({{"file", file},
                         {"width", image.width},
                         {"height", image.height},
                         {"format", formatInfo(saved.format).name},
                         {"type", image.type},
                         {"path", image.path},
                         {"source", image.file},
                         {"line", image.line},
                         {"reached", summary.reached},
                         {"nan", summary.nans},
                         {"infinite", summary.infinities},
                         {"uninitialized", summary.unknown},
                         {"ranges", Json::array(summary.ranges, jsonOfRange)}});
}

Reply saveExpressionImage(Request& request) {
    const std::optional<std::string> file = request.words.option("--out");
    std::optional<ShownRange> range = givenRange(request.words);
    const ImageRequest wanted = imageRequestOf(request.words);
    if (!file)
        fail("bad-arguments", "--out FILE is missing");
    checkPictureFile(*file);
    const bool inColors = extensionOf(*file) == ".png";
    if (range && !inColors)
        fail("bad-arguments", "--range is only for a .png; other files hold the numbers themselves");

    const ExpressionImage image = request.session.image(wanted);
    for (const std::string& notice : image.notices)
        request.console.notice(notice);
    if (inColors && !range)
        range = displayRangeOf(image);
    const Picture picture =
        range ? colorsOf(image, *range)
              : Picture{image.width, image.height, VK_FORMAT_R32G32B32A32_SFLOAT, Blob::copyOf(image.rgba)};
    savePicture(*file, picture);

    const ImageSummary summary = summaryOf(image);
    Reply reply{jsonOfImage(image, summary, picture, *file)};
    reply.text.add("Saved ")
        .add(*file, Style::Place)
        .line(fmt::format(": {}{}{}, {}x{}", image.type, image.type.empty() ? "" : " ", wanted.expression,
                          image.width, image.height));
    reply.text.add(textOfImageSummary(image, summary, wanted.hit));
    if (range) {
        reply.json.add("shown", Json::array(*range));
        reply.text.line(fmt::format("Black is {} and white {}. Blue squares did not reach the line.",
                                    (*range)[0], (*range)[1]),
                        Style::Faint);
    }
    return reply;
}

} // namespace

DebugCommand imageCommand() {
    return {.name = "image",
            .arguments = "EXPR --line LINE [--hit N] [--after] --out FILE [--range LOW,HIGH] [--region "
                         "X,Y,W,H] [--layer N] [--at PATH]",
            .help = "Save an expression's value in every pixel or thread",
            .handler = saveExpressionImage,
            .completes = Completes::Expressions,
            .details = "It takes the value just before LINE runs for the Nth time in each invocation, or "
                       "with `--after` once "
                       "it has run. In a picked invocation, LINE is by default the current one and the image "
                       "is of that draw "
                       "or dispatch. Otherwise it is of the last pass or dispatch under this node that has "
                       "the line. The "
                       "fragment that is seen counts, and a thread's pixel is its global id; `--layer` "
                       "chooses its z.\n\n"
                       "`.raw`, `.exr`, `.npy` and `.csv` hold four floats a pixel. Unused channels are 0, "
                       "one with no value "
                       "is NaN, and all four are NaN where the line was not reached. A `.png` spreads the "
                       "range from black to "
                       "white: blue squares were not reached, magenta is NaN, cyan an infinity, and orange "
                       "has no value.",
            .example = "image t --line 71 --out t.png\nimage d --line 36 --hit 10 --out d.exr",
            .result =
                "{file: string, width: integer, height: integer, format: string, type: string, path: string, "
                "source: string, line: integer, reached: integer (pixels or threads), nan: integer, "
                "infinite: integer, "
                "uninitialized: integer, ranges: [[number] | null] (the least and greatest of each channel), "
                "shown?: [number] (what black and white stand for)}"};
}

} // namespace reticle
