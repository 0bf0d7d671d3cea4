#include "interpreter/program/spelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace reticle {
namespace {

std::string hlslImageName(const Type& type) {
    const ImageTraits& image = type.image;
    if (image.dim == spv::DimSubpassData)
        return image.multisampled ? "SubpassInputMS" : "SubpassInput";
    constexpr std::array dimensions{"1D", "2D", "3D", "Cube", "2D", ""};
    const char* const stem = image.dim == spv::DimBuffer             ? "Buffer"
                             : type.kind == Type::Kind::SampledImage ? "Sampler"
                                                                     : "Texture";
    return fmt::format("{}{}{}{}{}", image.storage ? "RW" : "", stem, dimensions.at(image.dim),
                       image.multisampled ? "MS" : "", image.arrayed ? "Array" : "");
}

std::string hlslName(const Type& type) {
    using enum Type::Kind;
    switch (type.kind) {
    case Float: return type.bits == 16 ? "half" : toString(type);
    case Vector: return fmt::format("{}{}", hlslName(*type.element), type.count);
    // Compilers make each row a column of SPIR-V's.
    case Matrix: return fmt::format("{}{}x{}", hlslName(type.scalar()), type.count, type.element->count);
    case Array:
    case RuntimeArray: {
        std::string name = hlslName(*type.element);
        return name.insert(std::min(name.find('['), name.size()),
                           type.kind == Array ? fmt::format("[{}]", type.count) : "[]");
    }
    case Sampler: return "SamplerState";
    case Image:
    case SampledImage: return hlslImageName(type);
    default: return toString(type);
    }
}

std::map<std::string, std::string> hlslNamesByGlslName() {
    using enum Type::Kind;
    std::map<std::string, std::string> names;
    for (const Type::Kind kind : {Bool, Signed, Unsigned, Float})
        for (const uint32_t bits : {32, 64, 16})
            for (uint32_t rows = 2; rows <= 4; ++rows)
                for (uint32_t columns = 1; columns <= 4; ++columns)
                    names.emplace(toString(numericType(kind, bits, rows, columns)),
                                  hlslName(numericType(kind, bits, rows, columns)));
    return names;
}

} // namespace

Spelling spellingOf(const Symbols& symbols) {
    return symbols.macros.contains(hlslMacro) ? Spelling::Hlsl : Spelling::Glsl;
}

std::string toString(const Type& type, Spelling spelling) {
    return spelling == Spelling::Hlsl ? hlslName(type) : toString(type);
}

std::string respelled(const std::string& message, Spelling spelling) {
    if (spelling == Spelling::Glsl)
        return message;
    static const std::map<std::string, std::string> names = hlslNamesByGlslName();
    std::string result;
    for (size_t start = 0; start < message.size();) {
        const size_t end =
            std::max(std::min(message.find_first_of(" ,;[", start), message.size()), start + 1);
        const std::string word = message.substr(start, end - start);
        const auto found = names.find(word);
        result += found == names.end() ? word : found->second;
        start = end;
    }
    return result;
}

} // namespace reticle
