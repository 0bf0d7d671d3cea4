#include "bench/cost_model/experiments.h"
#include "debugger/profile/profile.h"
#include "debugger/session.h"

namespace reticle {
namespace {

struct Microbenchmark {
    const char* name;
    const char* statement;
};

// The first is the unit. statement.comp declares the names.
constexpr Microbenchmark microbenchmarks[] = {
    {"float", "x = x * a + b"},
    {"choice", "x = max(x * a, b)"},
    {"integer", "u = (u ^ m) * id + lane"},
    {"conversion", "x = floor(x) * a + b"},
    {"float division", "x = a / x + b"},
    {"integer division", "u = m / u + id"},
    {"constant division", "u = u / 7u + m"},
    {"64-bit", "d = d * e + f"},
    {"64-bit division", "d = e / d + f"},
    {"root", "x = sqrt(x) + b"},
    {"exponential", "x = exp(-x) + b"},
    {"sine", "x = sin(x) + b"},
    {"power", "x = pow(x, a) + b"},
    {"tangent", "x = tan(x) + b"},
    {"inverse trigonometric", "x = asin(x) * b"},
    {"arctangent of two", "x = atan(x, a) + b"},
    {"sample", "x = textureLod(picture, vec2(a + x * 0.001, b), 0.0).x"},
    {"fetch", "x += texelFetch(picture, ivec2(lane & 63u, n & 63u), 0).x"},
    {"image store", "imageStore(canvas, ivec2(id & 511u, (id / 512 + n) & 255u), vec4(x))"},
    {"local array", "x += own[(lane + pass + n) & 31u]"},
    {"shared access", "x += tile[(lane + n) & 1023u]"},
    {"shared access, one bank", "x += tile[(lane * 32 + n) & 1023u]"},
    {"near sector", "x += small[(lane * 8 + n * 8) & 8191u]"},
    {"cached sector", "x += medium[(id * 8 + n * total) & 0xfffffu]"},
    {"memory line, in order", "x += large[(id + n * total) & 0x3ffffffu]"},
    {"memory line, scattered", "x += large[((m + n) * 2246822519u) >> 6]"},
    {"store", "large[(id + n * total) & 0x3ffffffu] = x"},
    {"shared atomic", "u += atomicAdd(bins[(lane + n) & 1023u], u)"},
    {"shared atomic, four addresses", "u += atomicAdd(bins[(lane + n) & 3u], u)"},
    {"buffer atomic, scattered", "atomicAdd(counts[((m + n) * 2246822519u) >> 16], u)"},
    {"buffer atomic, 256 addresses", "atomicAdd(counts[((m + n) * 2246822519u) >> 24], u)"},
    {"buffer atomic, one address", "atomicAdd(counts[0], u + n)"},
    {"barrier", "x = x * a + b; barrier()"},
    {"shuffle", "x = subgroupShuffleXor(x, 1u) + b"},
    {"scan", "x = subgroupInclusiveAdd(x) * b"},
};

SessionOptions optionsFor(const Microbenchmark& benchmark, uint32_t groups, uint32_t passes) {
    return {.source = {.groups = {{groups, 1, 1}},
                       .values = {{"passes", std::to_string(passes)}},
                       .defines = {{"STATEMENT", benchmark.statement}}}};
}

// What a longer loop adds, which leaves out all that is not in the loop.
template <class Weigh>
double growthOf(const std::string& path, const Microbenchmark& benchmark, uint32_t groups, uint32_t passes,
                const Weigh& weigh) {
    Session session(path, optionsFor(benchmark, groups, passes));
    const double shorter = weigh(session);
    session.set("passes", std::to_string(2 * passes));
    return weigh(session) - shorter;
}

} // namespace

void calibrate(const std::string& folder) {
    constexpr uint32_t timedGroups = 4224;
    const std::string path = folder + "/statement.comp";
    std::string device;
    const auto time = [&](Session& session) {
        const ProfileReport report = session.profile({.runs = 5, .counts = false});
        device = report.device;
        return report.passes.at(0).time.value().least;
    };
    const auto units = [](Session& session) { return session.profile({.runs = 0}).units; };
    fmt::print("| Kind | Statement | Measured | Model |\n| --- | --- | --- | --- |\n");
    std::optional<std::pair<double, double>> unit;
    for (const Microbenchmark& benchmark : microbenchmarks) {
        const std::pair cost(growthOf(path, benchmark, timedGroups, 32, time),
                             growthOf(path, benchmark, 2, 4, units));
        unit = unit.value_or(cost);
        fmt::print("| {} | `{}` | {:.1f} | {:.1f} |\n", benchmark.name, benchmark.statement,
                   cost.first / unit->first, cost.second / unit->second);
        std::fflush(stdout);
    }
    fmt::print("\nOn {}, where the unit took {:.3f} ms.\n", device, unit->first);
}

} // namespace reticle
