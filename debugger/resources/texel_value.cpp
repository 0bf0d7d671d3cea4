#include "debugger/resources/texel_value.h"

#include "debugger/variables/read_value.h"

namespace reticle {

Value wordsValue(std::string name, NumericKind kind, std::span<const uint32_t> words) {
    const Type& scalar = kind == NumericKind::Uint   ? uintType()
                         : kind == NumericKind::Sint ? intType()
                                                     : floatType();
    const ValueSource source{.registers = [&](Slot word) { return StoredWord{words[word]}; }};
    return readValue(source, {.type = &vectorType(scalar, words.size())}, std::move(name), {});
}

} // namespace reticle
