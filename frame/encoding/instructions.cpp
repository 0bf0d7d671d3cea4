#include "frame/encoding/instructions.h"

#include "base/error.h"

#include <cstring>

namespace reticle {

std::string RawInstruction::textAt(size_t index) const {
    if (index >= words.size())
        return {};
    const char* text = reinterpret_cast<const char*>(&words[index]);
    return {text, ::strnlen(text, words.subspan(index).size_bytes())};
}

std::vector<RawInstruction> instructionsOf(std::span<const uint32_t> module, const std::string& user) {
    if (module.size() < spirvHeaderWords || module[0] != spv::MagicNumber)
        fail("invalid-spirv", "{} is not SPIR-V", user);
    std::vector<RawInstruction> instructions;
    for (auto rest = module.subspan(spirvHeaderWords); !rest.empty();) {
        const size_t length = rest[0] >> spv::WordCountShift;
        if (length == 0 || length > rest.size())
            fail("invalid-spirv", "{} is cut short", user);
        instructions.push_back({rest.first(length)});
        rest = rest.subspan(length);
    }
    return instructions;
}

} // namespace reticle
