// An array in a buffer or in shared memory, as 32-bit words, at the picked invocation's stop.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace reticle {

struct LiveMemory {
    enum class Word { Float, Signed, Unsigned }; // Other types and padding count as unsigned.

    std::vector<std::string> names; // Of all such arrays, as expressions.
    std::string name;               // Empty when there is none.
    std::string type;
    std::vector<Word> element; // The words of one.
    std::vector<uint32_t> words;
    uint64_t total = 0; // More than words.size() when it was cut.
    // For each word. It was written if the picked invocation assigned its element, or if it changed.
    std::vector<bool> written;
    std::vector<bool> uninitialized;
};

} // namespace reticle
