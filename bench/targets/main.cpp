// targets_bench [PART]...: measures Reticle's speed targets, each beside its peer.
#include "bench/targets/table.h"

#include <algorithm>
#include <cstdio>
#include <exception>
#include <vector>

int main(int count, char** arguments) try {
    using namespace reticle::bench;
    struct Part {
        std::string name;
        void (*measure)(Table&);
    };
    const std::vector<Part> parts{{"renderdoc", measureRenderDoc}, {"frames", measureWholeFrames},
                                  {"analyses", measureAnalyses},   {"long", measureLongRun},
                                  {"keystroke", measureKeystroke}, {"large", measureLargeFrame},
                                  {"scaling", measureScaling}};
    const std::vector<std::string> wanted(arguments + 1, arguments + count);
    for (const std::string& name : wanted) {
        if (std::ranges::count(parts, name, &Part::name) == 0) {
            std::fprintf(stderr, "error: there is no part '%s'. These are:", name.c_str());
            for (const Part& part : parts)
                std::fprintf(stderr, " %s", part.name.c_str());
            std::fputs("\n", stderr);
            return 2;
        }
    }
    Table table;
    for (const Part& part : parts) {
        try {
            if (wanted.empty() || std::ranges::count(wanted, part.name) != 0)
                part.measure(table);
        } catch (const std::exception& error) {
            table.unmeasured(part.name, error.what());
        }
    }
    return table.allHold() ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 2;
}
