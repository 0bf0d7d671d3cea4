#include "frontend/debug_info/module.h"

#include <algorithm>
#include <cstring>

namespace reticle::glsl {

constexpr size_t headerWords = 5;

std::string Instruction::text(size_t index) const {
    return reinterpret_cast<const char*>(operands.data() + index);
}

Instruction withText(spv::Op op, Words operands, std::string_view text) {
    const size_t start = operands.size();
    operands.resize(start + text.size() / 4 + 1);
    std::memcpy(operands.data() + start, text.data(), text.size());
    return {op, std::move(operands)};
}

Module::Module(std::span<const uint32_t> words) : header_(words.begin(), words.begin() + headerWords) {
    for (words = words.subspan(headerWords); !words.empty(); words = words.subspan(words[0] >> 16)) {
        Instruction instruction{static_cast<spv::Op>(words[0] & 0xffff),
                                {words.begin() + 1, words.begin() + (words[0] >> 16)}};
        Instructions& section = sectionOf(instruction);
        bool hasResult = false;
        bool hasType = false;
        spv::HasResultAndType(instruction.op, &hasResult, &hasType);
        if (&section == &globals && hasResult)
            globalIndex_[instruction[hasType ? 1 : 0]] = globals.size();
        section.push_back(std::move(instruction));
    }
}

Instructions& Module::sectionOf(const Instruction& instruction) {
    if (instruction.op == spv::OpFunction)
        functions.emplace_back();
    if (!functions.empty())
        return functions.back();
    switch (instruction.op) {
    case spv::OpCapability:
    case spv::OpExtension:
    case spv::OpExtInstImport:
    case spv::OpMemoryModel:
    case spv::OpEntryPoint:
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId: return head;
    case spv::OpString:
    case spv::OpSource:
    case spv::OpSourceContinued:
    case spv::OpSourceExtension: return sources;
    case spv::OpName:
    case spv::OpMemberName:
    case spv::OpModuleProcessed: return names;
    case spv::OpDecorate:
    case spv::OpDecorateId:
    case spv::OpDecorateString:
    case spv::OpMemberDecorate:
    case spv::OpMemberDecorateString: return decorations;
    default: return globals;
    }
}

Words Module::words() const {
    Words words = header_;
    const auto write = [&](const Instructions& section) {
        for (const Instruction& instruction : section) {
            words.push_back(static_cast<uint32_t>(instruction.operands.size() + 1) << 16 | instruction.op);
            words.insert(words.end(), instruction.operands.begin(), instruction.operands.end());
        }
    };
    for (const Instructions* section : {&head, &sources, &names, &decorations, &globals})
        write(*section);
    std::ranges::for_each(functions, write);
    return words;
}

Id Module::addGlobal(spv::Op op, Id type, const Words& operands) {
    const Id id = newId();
    Instruction instruction{op, type != 0 ? Words{type, id} : Words{id}};
    instruction.operands.insert(instruction.operands.end(), operands.begin(), operands.end());
    globalIndex_[id] = globals.size();
    globals.push_back(std::move(instruction));
    return id;
}

const Instruction* Module::global(Id id) const {
    const auto index = globalIndex_.find(id);
    return index == globalIndex_.end() ? nullptr : &globals[index->second];
}

Id Module::type(spv::Op op, const Words& operands) {
    for (const Instruction& candidate : globals)
        if (candidate.op == op && std::ranges::equal(std::span(candidate.operands).subspan(1), operands))
            return candidate[0];
    return addGlobal(op, 0, operands);
}

Id Module::number(uint32_t value) {
    if (const auto known = numbers_.find(value); known != numbers_.end())
        return known->second;
    // Looking for the type again would pass over every constant of a large table.
    const Id unsignedType =
        numbers_.empty() ? type(spv::OpTypeInt, {32, 0}) : (*global(numbers_.begin()->second))[0];
    return numbers_[value] = addGlobal(spv::OpConstant, unsignedType, {value});
}

Id Module::string(const std::string& text) {
    Id& id = strings_[text];
    if (id == 0) {
        id = newId();
        sources.push_back(withText(spv::OpString, {id}, text));
    }
    return id;
}

std::string Module::nameOf(Id id) const {
    for (const Instruction& name : names)
        if (name.op == spv::OpName && name[0] == id)
            return name.text(1);
    return "";
}

std::string Module::memberNameOf(Id type, uint32_t member) const {
    for (const Instruction& name : names)
        if (name.op == spv::OpMemberName && name[0] == type && name[1] == member)
            return name.text(2);
    return "";
}

Id Module::entryFunction() const {
    return (*std::ranges::find(head, spv::OpEntryPoint, &Instruction::op))[1];
}

} // namespace reticle::glsl
