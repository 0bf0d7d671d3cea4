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

Value texelValue(std::string name, const FormatInfo& format, const Texel& texel) {
    if (!format.hasDepth || !format.hasStencil)
        return wordsValue(std::move(name), format.kind,
                          std::span(texel).first(format.hasDepth || format.hasStencil ? 1 : 4));
    return {.name = std::move(name),
            .type = "struct",
            .shape = Value::Shape::Struct,
            .parts = {wordsValue("depth", NumericKind::Sfloat, {texel.data(), 1}),
                      wordsValue("stencil", NumericKind::Uint, {&texel[1], 1})},
            .total = 2};
}

} // namespace reticle
