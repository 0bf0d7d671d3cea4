#include "ui/window/widgets/report.h"

#include "base/error.h"
#include "base/files.h"

#include <cstdlib>

namespace reticle::window {
namespace {

struct Report {
    const char* path = std::getenv("RETICLE_WINDOW_REPORT");
    std::string drawn;
    std::string published;
};

Report& frameReport() {
    static Report instance;
    return instance;
}

std::string asField(std::string_view text) {
    std::string field(text);
    std::ranges::replace_if(
        field, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return field;
}

} // namespace

void report(std::string_view name, const Box& box, std::string_view text) {
    if (frameReport().path != nullptr)
        frameReport().drawn += fmt::format("{}\t{:.0f}\t{:.0f}\t{:.0f}\t{:.0f}\t{}\n", asField(name),
                                           box.min.x, box.min.y, box.width(), box.height(), asField(text));
}

void publishReport() {
    Report& state = frameReport();
    if (state.drawn != state.published)
        writeFile(state.path, state.drawn);
    state.published.swap(state.drawn);
    state.drawn.clear();
}

} // namespace reticle::window
