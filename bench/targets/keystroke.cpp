// What the window asks of its Session after a keystroke.
#include "base/files.h"
#include "bench/targets/measuring.h"
#include "bench/targets/table.h"
#include "debugger/session.h"

#include <algorithm>
#include <cstdlib>

namespace reticle::bench {

void measureKeystroke(Table& table) {
    // Else the driver would find each edit of an earlier run in its cache.
    ::setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    Session session(workloadPath("raymarch.glsl"), {});
    session.render();
    session.pickPixel(320, 180);
    session.move(Motion::Next);
    const SourceFile file = session.files().front();
    const std::string number = "1.8";
    std::vector<double> ours;
    std::vector<double> compiles;
    for (int edit = 1; edit <= 9; ++edit) {
        SourceOptions options = session.options().source;
        std::string& text = options.unsavedText[file.path] = file.text;
        text.insert(text.rfind(number) + number.size(), std::to_string(edit));
        const double values = timeOf([&] {
            session.reload(options);
            session.locals();
            session.trace();
        });
        const double compiledAndDrawn = timeOf([&] { session.render(); });
        const double drawn = timeOf([&] { session.render(); });
        ours.push_back(values + drawn);
        compiles.push_back(compiledAndDrawn - drawn);
    }
    ::unsetenv("MESA_SHADER_CACHE_DISABLE");
    std::ranges::sort(ours);
    std::ranges::sort(compiles);
    table.under("A keystroke in `raymarch.glsl` to new values and picture",
                {ours[ours.size() / 2], "ms",
                 fmt::format("and {:.0f} ms to make the driver's pipeline", compiles[compiles.size() / 2])},
                100);
}

} // namespace reticle::bench
