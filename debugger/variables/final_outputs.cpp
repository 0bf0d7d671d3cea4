#include "debugger/variables/final_outputs.h"

#include <algorithm>

namespace reticle {
namespace {

bool hasKnownPart(const Value& value) {
    return value.shape == Value::Shape::Scalar ? value.state == Value::State::Known
                                               : std::ranges::any_of(value.parts, hasKnownPart);
}

// Compilers declare built-in outputs that the source never mentions, also inside gl_out.
void dropUnwrittenBuiltIns(std::vector<Value>& values) {
    std::erase_if(values, [](const Value& value) {
        return value.name.starts_with("gl_") && value.name != "gl_Position" &&
               value.shape != Value::Shape::Vector && !hasKnownPart(value);
    });
    for (Value& value : values) {
        const size_t before = value.parts.size();
        dropUnwrittenBuiltIns(value.parts);
        value.total -= before - value.parts.size();
        if (value.parts.empty())
            continue;
        const auto unknown = std::ranges::find_if(
            value.parts, [](const Value& part) { return part.state != Value::State::Known; });
        value.state = unknown == value.parts.end() ? Value::State::Known : unknown->state;
    }
}

Value arrayOfValues(std::string name, std::string elementType, std::vector<Value> elements) {
    for (size_t index = 0; index < elements.size(); ++index)
        elements[index].name = fmt::format("[{}]", index);
    elementType.insert(std::min(elementType.find('['), elementType.size()),
                       fmt::format("[{}]", elements.size()));
    const size_t total = elements.size();
    return {.name = std::move(name),
            .type = std::move(elementType),
            .shape = Value::Shape::Array,
            .parts = std::move(elements),
            .total = total};
}

// `emitted` is an array of structs, with room for the most that the shader may emit.
std::vector<Value> outputsByVertex(const Timeline& timeline, const Value& emitted) {
    const ShaderInterface& shader = timeline.program().interface;
    const auto wordAt = [&](Slot slot) { return timeline.batch().row(slot)[timeline.lane()]; };
    const uint32_t count = wordAt(shader.emitted.count);
    const std::vector<Value>& members = emitted.parts.front().parts;
    std::vector<Value> outputs;
    for (size_t member = 0; member < members.size(); ++member) {
        std::vector<Value> elements;
        for (uint32_t vertex = 0; vertex < count; ++vertex)
            elements.push_back(emitted.parts[vertex].parts[member]);
        outputs.push_back(arrayOfValues(members[member].name, members[member].type, std::move(elements)));
    }
    std::vector<Value> strips;
    for (uint32_t vertex = 1; vertex <= count; ++vertex)
        strips.push_back({.type = "uint",
                          .scalar = wordAt(shader.emitted.first + vertex * (shader.outputs.size() + 1) - 1)});
    if (count != 0 && strips.front() != strips.back())
        outputs.push_back(arrayOfValues("(strip)", "uint", std::move(strips)));
    return outputs;
}

} // namespace

std::vector<Value> finalOutputs(Timeline& timeline) {
    const Program& program = timeline.program();
    std::vector<Value> outputs;
    for (const Handle<Symbol> global : program.symbols.globals)
        if (program.symbols[global].isOutput)
            outputs.push_back(readSymbol(timeline, program.symbols[global], 0));
    // Lowering adds the emitted vertices after the shader's own outputs.
    if (program.interface.stage == spv::ExecutionModelGeometry && !outputs.empty())
        outputs = outputsByVertex(timeline, outputs.back());
    dropUnwrittenBuiltIns(outputs);
    return outputs;
}

} // namespace reticle
