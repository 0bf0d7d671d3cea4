// A large frame, and how costs grow with size. Each figure is of a whole `reticle` process.
#include "bench/targets/many_draws.h"
#include "bench/targets/measuring.h"
#include "bench/targets/table.h"

namespace reticle::bench {
namespace {

ProcessCost leastCostOf(const Words& arguments) {
    ProcessCost least = costOfReticle(arguments);
    for (int round = 1; round < 3; ++round) {
        const ProcessCost cost = costOfReticle(arguments);
        least = {std::min(least.milliseconds, cost.milliseconds), std::max(least.mebibytes, cost.mebibytes)};
    }
    return least;
}

// Functions of ten lines, all of which run.
std::string shaderOfLines(uint32_t lines) {
    std::string functions;
    std::string calls;
    for (uint32_t number = 0; number < lines / 10; ++number) {
        functions += fmt::format("vec3 stage{0}(vec3 p) {{\n"
                                 "    float k = {0}.0 * 0.001;\n"
                                 "    vec3 q = p.yzx * k + 0.1;\n"
                                 "    if (q.x > 0.5)\n"
                                 "        q = fract(q);\n"
                                 "    for (int i = 0; i < 2; i++)\n"
                                 "        q += 0.1 * sin(q.zxy);\n"
                                 "    return q;\n"
                                 "}}\n",
                                 number);
        calls += fmt::format("    p = stage{}(p);\n", number);
    }
    return fmt::format(
        "{}void mainImage(out vec4 color, vec2 at) {{\n    vec3 p = at.xyx;\n{}    color = vec4(p, 1);\n}}\n",
        functions, calls);
}

void compareSizes(Table& table, const std::string& work, const Words& small, const Words& large) {
    const ProcessCost before = leastCostOf(small);
    const ProcessCost after = leastCostOf(large);
    table.atMost(work, {after.milliseconds}, {before.milliseconds, "ms", "a tenth"}, 12);
    table.atMost("Its memory", {after.mebibytes, "MiB"}, {before.mebibytes, "MiB", "a tenth"}, 12);
}

} // namespace

void measureLargeFrame(Table& table) {
    const Scratch scratch;
    const std::string trace = saveManyDraws(scratch, 5000, 256);
    const ProcessCost listed = leastCostOf({"debug", trace, "-c", "go commands/cb0/re0", "-c", "list --all"});
    const ProcessCost replayed = leastCostOf({"render", trace, "-o", scratch.path("picture.raw")});
    const ProcessCost picked = leastCostOf({"debug", trace, "--pixel", "640,360", "-c", "continue"});
    table.under("5,000 draws and 1 GiB of textures: open and list them", {listed.milliseconds}, 1000);
    table.atMost("Open it and pick a pixel", {picked.milliseconds},
                 {replayed.milliseconds, "ms", "open and replay"}, 2);
    table.atMost("The most memory of either, lavapipe's included",
                 {std::max(picked.mebibytes, replayed.mebibytes), "MiB"}, {1024, "MiB", "the textures"}, 2);
}

void measureScaling(Table& table) {
    const Scratch scratch;
    const auto render = [&](const std::string& source, const Words& options) {
        Words words{"render", source, "--on", "emulator", "-o", scratch.path("result.raw")};
        words.insert(words.end(), options.begin(), options.end());
        return words;
    };
    const auto step = [&](uint32_t lines) {
        return Words{"debug",   scratch.write(fmt::format("lines{}.glsl", lines), shaderOfLines(lines)),
                     "--pixel", "1,1",
                     "-c",      "continue"};
    };
    const std::string raymarch = workloadPath("raymarch.glsl");
    const std::string sort = workloadPath("sort.comp");
    compareSizes(table, "Ten times the pixels: `raymarch.glsl` at 3200x1440",
                 render(raymarch, {"--size", "1012x455"}), render(raymarch, {"--size", "3200x1440"}));
    compareSizes(table, "Ten times the threads: `sort.comp`, 40,960 groups",
                 render(sort, {"--groups", "4096"}), render(sort, {"--groups", "40960"}));
    compareSizes(table, "Ten times the draws: 20,000, emulated", render(saveManyDraws(scratch, 2000, 4), {}),
                 render(saveManyDraws(scratch, 20000, 4), {}));
    compareSizes(table, "Ten times the lines: 20,000, compiled and stepped to the end", step(2000),
                 step(20000));
}

} // namespace reticle::bench
