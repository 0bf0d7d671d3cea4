// What a finding says of the birth of a bad value.
#include "base/texel/half.h"
#include "debugger/checks/births.h"
#include "debugger/races/memory_operation.h"
#include "interpreter/probing/anomaly.h"
#include "interpreter/program/probes.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

template <class Real>
std::string spellReal(Real number) {
    if (std::isfinite(number))
        return fmt::format("{}", number);
    return std::isnan(number) ? "NaN" : number < 0 ? "-Inf" : "Inf";
}

// Takes its words from the front of `words`.
std::string spellValue(const Type& type, std::span<const uint32_t>& words) {
    if (words.size() < type.words)
        return "...";
    if (type.kind == Type::Kind::Vector) {
        std::string text = toString(type) + "(";
        for (uint32_t index = 0; index < type.count; ++index)
            text += (index == 0 ? "" : ", ") + spellValue(*type.element, words);
        return text + ")";
    }
    const uint64_t bits = words[0] | (type.words == 2 ? uint64_t{words[1]} << 32 : 0);
    words = words.subspan(type.words);
    if (type.kind == Type::Kind::Float)
        return type.bits == 64   ? spellReal(std::bit_cast<double>(bits))
               : type.bits == 32 ? spellReal(std::bit_cast<float>(static_cast<uint32_t>(bits)))
                                 : spellReal(halfToFloat(bits));
    const uint32_t spare = 64 - type.bits;
    return type.kind == Type::Kind::Signed ? std::to_string(static_cast<int64_t>(bits << spare) >> spare)
                                           : std::to_string(bits);
}

std::string filledText(const Probe& probe, std::span<const uint32_t> words) {
    std::string text = probe.text;
    size_t at = 0;
    for (const Type* type : probe.details) {
        if ((at = text.find("{}", at)) == std::string::npos)
            break;
        text.replace(at, 2, spellValue(*type, words));
    }
    return text;
}

std::string describeProbe(const Birth& birth, const Probe& probe) {
    std::string text = filledText(probe, std::span(birth.operands).subspan(2));
    const char* const value = birth.kind == Finding::Kind::Nan ? "a NaN" : "an infinity";
    switch (probe.kind) {
    case Probe::Kind::Attribute:
        return fmt::format("the vertex attribute{} already holds {}", text.empty() ? "" : " '" + text + "'",
                           value);
    case Probe::Kind::Loaded: {
        const std::string holder = birth.subject != nullptr && !birth.subject->empty()
                                       ? "'" + *birth.subject + "'"
                                   : probe.space == Space::PushConstants ? "a push constant"
                                   : probe.space == Space::Texel         ? "the image"
                                                                         : "the buffer";
        return fmt::format("{} already holds {}{}", holder, value, text.empty() ? "" : ", in '" + text + "'");
    }
    case Probe::Kind::Stored:
        return "a NaN is stored that no arithmetic made: it is a constant, or was cast from bits";
    default: return text;
    }
}

// Null unless the operation is all of a built-in function, or all of it that can go wrong.
const char* domainOf(Opcode opcode, std::string_view function) {
    if (function == "inversesqrt" || opcode == Opcode::Log || opcode == Opcode::Log2)
        return "the argument must be above 0";
    switch (opcode) {
    case Opcode::Sqrt: return function == "sqrt" ? "the argument must not be negative" : nullptr;
    case Opcode::Asin:
    case Opcode::Acos: return "the argument must be from -1 to 1";
    case Opcode::Acosh: return "the argument must be at least 1";
    case Opcode::Atanh: return "the argument must be between -1 and 1";
    case Opcode::Sin:
    case Opcode::Cos:
    case Opcode::Tan: return "the argument must be finite";
    case Opcode::Pow: return "with a base of 0 the exponent must be above 0";
    default: return nullptr;
    }
}

std::string describeArithmetic(const Birth& birth) {
    const Program& program = *birth.place.program;
    const Operation& operation = birth.op->operation;
    const Opcode opcode = operation.opcode;
    const std::span<const Slot> slots = program.operands(*birth.op);
    std::span<const uint32_t> words =
        std::span(birth.operands).first(slots.size() - std::ranges::count(slots, activeSlot));
    if (opcode <= Opcode::AddSaturated && worstOfOperands(operation, words) == FloatClass::Nan)
        return "an operand is a NaN that no arithmetic made: it is a constant, or was cast from bits";
    std::vector<std::string> x;
    while (!words.empty())
        x.push_back(spellValue(numericType(Type::Kind::Float, 32 * wordsIn(operation.domain)), words));
    const char* const outcome = birth.isWeak ? "infinite" : "NaN";
    const auto& functions = program.origins.probes->functions;
    const auto called = functions.find(program.origins.all[birth.place.origin].function);
    const std::string function = called == functions.end() ? "" : called->second;
    const std::string within = function.empty() ? "" : fmt::format(", within {}()", function);

    if (opcode == Opcode::PackHalf || opcode == Opcode::ToF32)
        return fmt::format("{} is too large for a {}-bit float, and becomes infinite{}", x[0],
                           floatBitsOfResult(operation), within);
    if (opcode == Opcode::Derivative || opcode == Opcode::Scan)
        return fmt::format("{} of {} and its neighbours is {}",
                           opcode == Opcode::Scan ? "a subgroup operation" : "the derivative", x[0], outcome);
    if (function == "inversesqrt")
        x = {x.back()};
    else if (opcode <= Opcode::Remainder)
        return fmt::format("{} {} {} is {}{}", x[0], "+-*/%"[static_cast<size_t>(opcode)], x[1], outcome,
                           within);
    std::string call = (function.empty() ? std::string(kernelFor(operation).name) : function) + "(";
    for (const std::string& argument : x)
        call += (&argument == x.data() ? "" : ", ") + argument;
    const char* const domain = birth.kind == Finding::Kind::Domain ? domainOf(opcode, function) : nullptr;
    return fmt::format("{}) is {}{}{}", call, outcome, domain != nullptr ? ": " : "",
                       domain != nullptr ? domain : "");
}

std::string describeTexelOutside(const Birth& birth, const char* verb) {
    const auto at = [&](size_t operand) { return static_cast<int32_t>(birth.operands[operand]); };
    const Texture& texture = birth.bindings->descriptors[birth.operands[0]].texture;
    std::string name = "the image";
    for (const DescriptorUse& use : birth.place.program->interface.descriptors)
        if (birth.operands[0] - use.first < use.count && !use.name.empty())
            name = "'" + use.name + "'";
    const auto beyond = [&](const char* what, size_t operand, size_t count) {
        return fmt::format("{} {} of {} is {}, but it has only {}", what, at(operand), name, verb, count);
    };
    if (birth.operands[5] >= texture.levels.size())
        return beyond("level", 5, texture.levels.size());
    if (birth.operands[4] >= texture.layers)
        return beyond("layer", 4, texture.layers);
    if (birth.operands[6] >= texture.samples)
        return beyond("sample", 6, texture.samples);
    const LevelLayout& level = texture.levels[birth.operands[5]];
    const bool isDeep = level.depth > 1 || at(3) != 0;
    return fmt::format("texel {},{}{} is {} outside {}, which is {}x{}{}", at(1), at(2),
                       isDeep ? fmt::format(",{}", at(3)) : "", verb, name, level.width, level.height,
                       isDeep ? fmt::format("x{}", level.depth) : "");
}

std::string describeAccess(const Birth& birth) {
    const Op& op = *birth.op;
    const Operation& operation = op.operation;
    const bool isRead = operation.opcode == Opcode::LoadMemory || operation.opcode == Opcode::ReadTexel;
    const char* const verb = isRead ? "read" : operation.opcode == Opcode::Atomic ? "accessed" : "written";
    if (operation.opcode >= Opcode::ReadTexel || operation.space == Space::Texel)
        return describeTexelOutside(birth, verb);
    if (operation.space == Space::PushConstants)
        return fmt::format("byte {} of the push constants is read, but only {} are given",
                           uint64_t{birth.operands[1]} + operation.immediate,
                           birth.bindings->pushConstants.size());

    const Program& program = *birth.place.program;
    std::vector<uint32_t> registers(program.slotCount);
    for (size_t operand = 0; operand < 2; ++operand)
        registers[program.operands(op)[operand]] = birth.operands[operand];
    const std::string name = nameOfAccessed(
        op, {.registers = registers.data(), .width = 1, .program = &program, .bindings = birth.bindings}, 0);
    if (operation.space == Space::Shared)
        return fmt::format("shared '{}' is read before any invocation has set it", name);
    if (operation.space == Space::Address)
        return fmt::format("{} is {}, and lies in no buffer", name, verb);
    const std::vector<BoundDescriptor>& bound = birth.bindings->descriptors;
    return fmt::format("'{}' is {} past the end of its buffer, which has {} bytes", name, verb,
                       birth.operands[0] < bound.size() ? bound[birth.operands[0]].buffer.size() : 0);
}

} // namespace

std::string describeBirth(const Birth& birth) {
    if (birth.op == nullptr)
        return fmt::format("the output '{}' is never set", *birth.subject);
    const Operation& operation = birth.op->operation;
    if (operation.opcode == Opcode::Probe)
        return describeProbe(birth, birth.place.program->origins.probes->all[operation.immediate]);
    return mayBearAnomaly(operation) ? describeArithmetic(birth) : describeAccess(birth);
}

std::string describeNarrowing(float number, const FormatInfo& format, float largest) {
    return fmt::format("{} is stored into {}, which holds at most {}: a GPU keeps an infinity or that limit",
                       spellReal(number), format.name, largest);
}

} // namespace reticle
