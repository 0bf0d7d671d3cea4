#include "interpreter/run/printing.h"

#include "base/texel/half.h"

#include <fmt/printf.h>

namespace reticle {
namespace {

// As in C, with `vN` before the letter for a vector. The argument's type, and not `l`, gives the width.
struct Conversion {
    std::string modifiers; // Flags, width and precision.
    char letter = 0;
    size_t length = 0; // From the percent sign on.
};

std::optional<Conversion> conversionAt(std::string_view text) {
    size_t at = 1;
    const auto skip = [&](std::string_view characters, size_t most) {
        const size_t start = at;
        while (at < text.size() && at - start < most && characters.find(text[at]) != std::string_view::npos)
            ++at;
        return at != start;
    };
    constexpr std::string_view digits = "0123456789";
    skip("-+ #0", 5);
    skip(digits, 3);
    if (skip(".", 1))
        skip(digits, 3);
    Conversion conversion{std::string(text.substr(1, at - 1))};
    if (skip("v", 1))
        skip("234", 1);
    skip("hl", 2);
    if (!skip("diouxXaAeEfFgGps", 1))
        return std::nullopt;
    conversion.letter = text[at - 1];
    // The validation layer's first spelling of %lu.
    if (conversion.letter == 'u')
        skip("l", 1);
    conversion.length = at;
    return conversion;
}

// As the validation layer does, the letter says how the bits are read.
std::string formatNumber(const Conversion& conversion, const Type& scalar, uint64_t bits) {
    const uint32_t width = scalar.words == 2 ? 64 : scalar.bits;
    if (scalar.kind == Type::Kind::Bool)
        bits &= 1;
    if (conversion.letter == 'p' || conversion.letter == 's')
        return fmt::format("{:#x}", bits);
    const std::string format = "%" + conversion.modifiers + conversion.letter;
    if (conversion.letter == 'd' || conversion.letter == 'i') {
        const uint32_t spare = scalar.kind == Type::Kind::Unsigned && width < 32 ? 0 : 64 - width;
        return fmt::sprintf(format, static_cast<int64_t>(bits << spare) >> spare);
    }
    if (std::string_view("ouxX").find(conversion.letter) != std::string_view::npos)
        return fmt::sprintf(format, bits);
    const auto low = static_cast<uint32_t>(bits);
    const float single = width == 16 ? halfToFloat(low) : std::bit_cast<float>(low);
    return fmt::sprintf(format, width == 64 ? std::bit_cast<double>(bits) : single);
}

std::string formatArgument(const Conversion& conversion, const Type& type, std::span<const Slot> slots,
                           const Lanes& lanes, uint32_t lane, const Definedness* definedness) {
    const Type& scalar = type.scalar();
    std::string text;
    for (size_t word = 0; word < type.words; word += scalar.words) {
        const uint64_t high = scalar.words == 2 ? lanes.row(slots[word + 1])[lane] : 0;
        text += word == 0 ? "" : ", ";
        text += definedness != nullptr && ((*definedness)[slots[word]].undefined & laneBit(lane)) != 0
                    ? "<uninitialized>"
                    : formatNumber(conversion, scalar, lanes.row(slots[word])[lane] | high << 32);
    }
    return text;
}

std::string nameOfInvocation(spv::ExecutionModel stage, const std::array<uint32_t, 3>& id) {
    switch (stage) {
    case spv::ExecutionModelGLCompute: return fmt::format("thread {},{},{}: ", id[0], id[1], id[2]);
    case spv::ExecutionModelFragment: return fmt::format("gl_FragCoord {}.5,{}.5: ", id[0], id[1]);
    case spv::ExecutionModelVertex: return fmt::format("vertex {} of instance {}: ", id[0], id[1]);
    default: return {};
    }
}

} // namespace

std::string formatPrint(const Op& op, const Lanes& lanes, uint32_t lane, const Definedness* definedness) {
    const PrintSite& site = lanes.program->prints[op.operation.immediate];
    std::span<const Slot> slots = lanes.program->operands(op).subspan(PrintSite::identityWords);
    auto argument = site.arguments.begin();
    std::string text;
    for (std::string_view rest = site.format; !rest.empty();) {
        const std::optional<Conversion> conversion =
            rest[0] == '%' && argument != site.arguments.end() ? conversionAt(rest) : std::nullopt;
        if (!conversion) {
            text += rest[0];
            rest.remove_prefix(rest.starts_with("%%") ? 2 : 1);
            continue;
        }
        if (const Type* const type = argument->type) {
            text += formatArgument(*conversion, *type, slots, lanes, lane, definedness);
            slots = slots.subspan(type->words);
        } else {
            text += argument->text;
        }
        ++argument;
        rest.remove_prefix(conversion->length);
    }
    if (text.ends_with('\n'))
        text.pop_back();
    return text;
}

void PrintLog::add(const Op& op, const Lanes& lanes) {
    const Program& program = *lanes.program;
    const SourceLine place = program.prints[op.operation.immediate].place;
    const std::scoped_lock lock(mutex_);
    forEachLane(lanes.writers(), [&](uint32_t lane) {
        ++total_;
        const std::array id{lanes.operand(op, 0)[lane], lanes.operand(op, 1)[lane],
                            lanes.operand(op, 2)[lane]};
        const Order order{command_, program.interface.stage, id[2], id[1], id[0]};
        if (messages_.size() == mostMessages && order >= messages_.rbegin()->first)
            return;
        messages_.emplace(order, fmt::format("{}:{}: {}{}", program.symbols.files[place.file], place.line,
                                             nameOfInvocation(program.interface.stage, id),
                                             formatPrint(op, lanes, lane)));
        if (messages_.size() > mostMessages)
            messages_.erase(std::prev(messages_.end()));
    });
}

std::vector<std::string> PrintLog::lines() const {
    std::vector<std::string> lines;
    for (const auto& [order, message] : messages_)
        lines.push_back(message);
    if (total_ > lines.size())
        lines.push_back(
            fmt::format("{} more messages of debugPrintfEXT are left out; pick an invocation to see its own",
                        total_ - lines.size()));
    return lines;
}

} // namespace reticle
