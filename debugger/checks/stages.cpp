// How bad values pass from one stage of a draw to the next. The fixed stages between them carry only the
// words of vertices, so a vertex is found again by its words.
#include "debugger/checks/value_tracker.h"
#include "interpreter/probing/anomaly.h"
#include "replay/emulated/fragment/quad.h"

namespace reticle {
namespace {

template <class WordAt>
uint64_t hashOfVertex(size_t words, const WordAt& wordAt) {
    uint64_t hash = 0;
    for (size_t word = 0; word < words; ++word)
        hash = std::rotl((hash ^ wordAt(word)) * 0x9e3779b97f4a7c15U + 1, 29);
    return hash;
}

struct AffectedInput {
    const StageWord* input = nullptr;
    uint32_t word = 0;
};

std::vector<AffectedInput> affectedInputs(const Program& program, const HandedValues& handed) {
    const std::vector<StageWord>& outputs = handed.program->interface.outputs;
    const bool isOfPatch = handed.program->interface.stage == spv::ExecutionModelTessellationControl;
    std::vector<AffectedInput> affected;
    for (uint32_t word = 0; word < outputs.size(); ++word)
        for (const StageWord& input :
             handed.isWordAffected[word] ? std::span(program.interface.inputs) : std::span<const StageWord>())
            if (emulated::feeds(outputs[word], input) && (!isOfPatch || outputs[word].vertex == input.vertex))
                affected.push_back({&input, word});
    return affected;
}

const std::vector<HandedBirth>* birthsOfVertex(const HandedValues& handed, const uint32_t* vertex) {
    const size_t words = handed.program->interface.outputs.size();
    const auto found = handed.byVertex.find(
        vertex == nullptr ? 0 : hashOfVertex(words, [&](size_t word) { return vertex[word]; }));
    return found == handed.byVertex.end() ? nullptr : &found->second;
}

} // namespace

const HandedValues* ValueTracker::handedToThisStage() const {
    for (size_t stage = std::min<size_t>(program_.interface.stage, command_.handed.size()); stage-- > 0;)
        if (command_.pipeline.find(static_cast<VkShaderStageFlagBits>(1U << stage)) != nullptr)
            return command_.handed[stage].byVertex.empty() ? nullptr : &command_.handed[stage];
    return nullptr;
}

void ValueTracker::take(const Batch& batch, const StageWord& input, uint32_t lane,
                        const std::vector<HandedBirth>& handed, uint32_t word) {
    Inflow inflow;
    gather(inflow, marks_->at(input.slot, lane));
    for (const HandedBirth& each : handed) {
        if (each.word != word)
            continue;
        Birth birth = each.birth;
        birth.invocation = lane;
        // Interpolating an infinity gives a NaN.
        birth.isWeak &= !input.isFloat || classOfFloat(batch.row(input.slot)[lane], 32) != FloatClass::Nan;
        gather(inflow, births_.add(birth));
    }
    mark(input.slot, lane, inflow.strong != noBirth ? inflow.strong : inflow.weak);
}

void ValueTracker::takeInputs(const Batch& batch, const LaneSources& sources) {
    const HandedValues* const handed = handedToThisStage();
    if (handed == nullptr)
        return;
    for (const AffectedInput& affected : affectedInputs(program_, *handed))
        forEachLane(firstLanes(batch.width()), [&](uint32_t lane) {
            const std::span<const uint32_t* const> vertices = sources(lane).vertices;
            const uint32_t vertex = affected.input->vertex.value_or(0);
            if (const auto* births =
                    birthsOfVertex(*handed, vertex < vertices.size() ? vertices[vertex] : nullptr))
                take(batch, *affected.input, lane, *births, affected.word);
        });
}

void ValueTracker::takeInputs(const Batch& batch, std::span<const emulated::Quad> quads) {
    const HandedValues* const handed = handedToThisStage();
    const std::vector<AffectedInput> inputs =
        handed != nullptr ? affectedInputs(program_, *handed) : std::vector<AffectedInput>();
    for (uint32_t index = 0; !inputs.empty() && index < quads.size(); ++index) {
        const emulated::Shape& shape = *quads[index].shape;
        for (uint32_t corner = 0; corner < 3; ++corner) {
            const auto* const births = birthsOfVertex(*handed, shape.primitive.vertices[corner]);
            for (const auto& [input, word] :
                 births != nullptr ? std::span(inputs) : std::span<const AffectedInput>()) {
                const bool isFlat =
                    input->interpolation == Interpolation::Flat || !input->isFloat || input->vertex;
                if (isFlat && corner != input->vertex.value_or(shape.provoking))
                    continue;
                for (uint32_t lane = 4 * index; lane < 4 * index + 4; ++lane)
                    take(batch, *input, lane, *births, word);
            }
        }
    }
}

// The fixed stages act on the built-in outputs of a control shader's patch, and of the last stage's vertices.
void ValueTracker::handWord(std::vector<HandedBirth>& handed, uint32_t word, BirthId birth) {
    if (birth == noBirth)
        return;
    const StageWord& output = program_.interface.outputs[word];
    bool isActedOn = output.builtIn && !command_.pipeline.raster.discard;
    for (size_t later = program_.interface.stage + 1; later < command_.handed.size(); ++later)
        isActedOn &= command_.pipeline.find(static_cast<VkShaderStageFlagBits>(1U << later)) == nullptr;
    if (isActedOn || output.builtIn == spv::BuiltInTessLevelOuter ||
        output.builtIn == spv::BuiltInTessLevelInner)
        return reach(birth);
    for (Birth& each : births_.listed(birth)) {
        identify(each);
        handed.push_back({word, each});
    }
}

void ValueTracker::handVertex(const Batch& batch, uint32_t lane,
                              const std::function<Slot(size_t)>& slotOfWord) {
    const size_t words = program_.interface.outputs.size();
    std::vector<HandedBirth> births;
    for (uint32_t word = 0; word < words; ++word)
        handWord(births, word, marks_->at(slotOfWord(word), lane));
    if (births.empty())
        return;
    const uint64_t vertex =
        hashOfVertex(words, [&](size_t word) { return batch.row(slotOfWord(word))[lane]; });
    const std::scoped_lock lock(command_.mutex);
    HandedValues& handed = command_.handed[program_.interface.stage];
    handed.program = &program_;
    handed.isWordAffected.resize(words);
    for (const HandedBirth& each : births)
        handed.isWordAffected[each.word] = true;
    // Of vertices that are alike, the first stands for all, whichever thread is the quickest.
    std::vector<HandedBirth>& kept = handed.byVertex[vertex];
    if (kept.empty() || births.front().birth.place.invocation.id < kept.front().birth.place.invocation.id)
        kept = std::move(births);
}

void ValueTracker::handPatch() {
    const std::vector<StageWord>& outputs = program_.interface.outputs;
    HandedValues& handed = command_.handed[spv::ExecutionModelTessellationControl];
    handed = {&program_, std::vector<bool>(outputs.size())};
    std::vector<HandedBirth> births;
    for (uint32_t word = 0; word < outputs.size(); ++word) {
        const StageWord& output = outputs[word];
        BirthId birth = shared_[output.slot];
        // Which levels the tessellator reads depends on its domain, but these two it always does.
        const bool isSpare = output.builtIn && !output.vertex &&
                             (output.builtIn != spv::BuiltInTessLevelOuter || output.component > 1);
        if (birth == neverSet)
            birth = isSpare ? noBirth
                            : births_.add({.kind = Finding::Kind::Uninitialized,
                                           .invocation = output.vertex.value_or(0),
                                           .place = {&program_, 0,
                                                     group_.stepAt(noOrigin, output.vertex.value_or(0))},
                                           .subject = &output.name});
        handWord(births, word, birth);
        handed.isWordAffected[word] = birth != noBirth;
    }
    if (!births.empty())
        handed.byVertex[0] = std::move(births);
}

void ValueTracker::handOutputs(const Batch& batch, LaneMask lanes) {
    const ShaderInterface& shader = program_.interface;
    if (shader.stage == spv::ExecutionModelTessellationControl)
        return handPatch();
    forEachLane(marks_->any() ? lanes : 0, [&](uint32_t lane) {
        if (shader.stage != spv::ExecutionModelGeometry)
            return handVertex(batch, lane, [&](size_t word) { return shader.outputs[word].slot; });
        for (size_t vertex = 0; vertex < batch.row(shader.emitted.count)[lane]; ++vertex)
            handVertex(batch, lane, [&](size_t word) {
                return shader.emitted.first + vertex * (shader.outputs.size() + 1) + word;
            });
    });
}

} // namespace reticle
