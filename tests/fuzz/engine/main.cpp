// The targets under libFuzzer: reticle-fuzz TARGET FOLDER [LIBFUZZER'S ARGUMENTS]. With no arguments it lists
// them. FOLDER gets the seeds and the words. See scripts/fuzz.
#include "base/files.h"
#include "tests/fuzz/harness/target.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t capacity);
extern "C" int LLVMFuzzerRunDriver(int* count, char*** arguments, int (*run)(const uint8_t*, size_t));

namespace reticle::fuzz {
namespace {

const Target* chosen = nullptr;

void writeSeedsAndWords(const std::string& folder) {
    std::filesystem::create_directories(folder + "/corpus");
    int number = 0;
    for (const Bytes& seed : chosen->seeds())
        writeFile(fmt::format("{}/corpus/seed-{}", folder, number++), seed);
    std::string dictionary = "\"\\xff\"\n";
    for (const std::string& word : chosen->words) {
        dictionary += '"';
        for (const unsigned char letter : word)
            dictionary += fmt::format("\\x{:02x}", letter);
        dictionary += "\"\n";
    }
    writeFile(folder + "/words", dictionary);
}

int runOne(const uint8_t* data, size_t size) {
    accepts(*chosen, std::as_bytes(std::span(data, size)));
    return 0;
}

} // namespace
} // namespace reticle::fuzz

using namespace reticle::fuzz;

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t capacity, unsigned seed) {
    Random random(seed);
    if (!chosen->mutate || random() % 4 == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    const auto place = std::as_writable_bytes(std::span(data, capacity));
    reticle::Bytes bytes(place.begin(), place.begin() + size);
    chosen->mutate(bytes, random);
    bytes.resize(std::min(bytes.size(), capacity));
    std::ranges::copy(bytes, place.begin());
    return bytes.size();
}

int main(int count, char** arguments) {
    for (const Target& target : targets()) {
        if (count == 1)
            fmt::print("{}\n", target.name);
        else if (target.name == arguments[1])
            chosen = &target;
    }
    if (count == 1)
        return 0;
    if (chosen == nullptr || count < 3) {
        fmt::print(stderr,
                   "usage: reticle-fuzz TARGET FOLDER [ARGUMENTS]; with none, it lists the targets\n");
        return 2;
    }
    writeSeedsAndWords(arguments[2]);
    arguments[2] = arguments[0];
    count -= 2;
    arguments += 2;
    return LLVMFuzzerRunDriver(&count, &arguments, runOne);
}
