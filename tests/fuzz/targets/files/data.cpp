// Files of numbers, as --buffer reads them.
#include "base/files.h"
#include "frontend/data/buffer_file.h"
#include "tests/fuzz/harness/target.h"
#include "tests/fuzz/harness/workplace.h"

namespace reticle::fuzz {
namespace {

const Registration data({
    .name = "data",
    .run = [](Input input) { readBufferFile(saveInWorkplace("numbers.csv", input)); },
    .seeds = [] { return std::vector<Bytes>{bytesOf("x,y\n1,2.5\n-3,4e2\n")}; },
    .words = {",", ";", "\r\n", "\"", "1e39", "nan"},
});

} // namespace
} // namespace reticle::fuzz
