// cost_model_bench calibrate|rank [FOLDER]: the folder is bench/cost_model.
#include "base/process.h"
#include "bench/cost_model/experiments.h"

#include <cstdio>

int main(int count, char** arguments) {
    const std::string mode = count > 1 ? arguments[1] : "";
    if (mode != "calibrate" && mode != "rank") {
        std::fputs("usage: cost_model_bench calibrate|rank [FOLDER]\n", stderr);
        return 2;
    }
    try {
        const std::string folder =
            count > 2 ? arguments[2] : reticle::programFolder() + "/../bench/cost_model";
        (mode == "calibrate" ? reticle::calibrate : reticle::rankLines)(folder);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
    return 0;
}
