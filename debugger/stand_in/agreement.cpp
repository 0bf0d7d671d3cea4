#include "debugger/stand_in/agreement.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <cstring>

namespace reticle {
namespace {

// What one run leaves behind, each part under the words that describe it.
class RunOutcome : WriteListener {
public:
    RunOutcome(Launch launch, uint64_t maxSteps, const Progress& progress) : launch_(std::move(launch)) {
        launch_.bindings->listener = this;
        launch_.group->run(maxSteps, progress);
        const Batch& batch = launch_.group->batches()[launch_.picked / maxLanes];
        const uint32_t lane = launch_.picked % maxLanes;
        discarded = (batch.discarded() & laneBit(lane)) != 0;
        readOutputs(batch, lane);
        findRegions();
        for (const auto& [address, before] : written_)
            if (*address != before)
                changes[placeOf(address)] = *address;
    }

    struct Output {
        uint32_t bits = 0;
        bool isFloat = false;
    };
    bool discarded = false;
    std::map<std::string, Output> outputs;
    std::map<std::pair<std::string, uint64_t>, std::byte> changes; // By resource and offset.

private:
    void willWrite(std::span<std::byte> bytes) override {
        for (const std::byte& byte : bytes)
            written_.try_emplace(&byte, byte);
    }

    void readOutputs(const Batch& batch, uint32_t lane) {
        const ShaderInterface& shader = launch_.program->interface;
        const auto add = [&](const StageWord& word, std::optional<uint32_t> vertex, uint32_t bits) {
            const std::string place = word.builtIn
                                          ? fmt::format("built-in output {}", static_cast<int>(*word.builtIn))
                                          : fmt::format("the output at location {}{}", word.location,
                                                        word.index == 0 ? "" : ", index 1");
            outputs[fmt::format("component {} of {}{}", word.component, place,
                                vertex ? fmt::format(" of vertex {}", *vertex) : "")] = {bits, word.isFloat};
        };
        if (shader.stage == spv::ExecutionModelGeometry) {
            const uint32_t count = batch.row(shader.emitted.count)[lane];
            outputs["the number of vertices"] = {count};
            Slot slot = shader.emitted.first;
            for (uint32_t vertex = 0; vertex < count; vertex++) {
                for (const StageWord& word : shader.outputs)
                    add(word, vertex, batch.row(slot++)[lane]);
                outputs[fmt::format("the strip of vertex {}", vertex)] = {batch.row(slot++)[lane]};
            }
            return;
        }
        for (const StageWord& word : shader.outputs) {
            uint32_t bits = 0;
            if (shader.stage == spv::ExecutionModelTessellationControl)
                std::memcpy(&bits, &launch_.group->shared()[size_t{word.slot} * 4], sizeof bits);
            else
                bits = batch.row(word.slot)[lane];
            add(word, word.vertex, bits);
        }
    }

    void findRegions() {
        const Bindings& bindings = *launch_.bindings;
        for (const AddressedBuffer& buffer : bindings.addressed)
            regions_[buffer.bytes.data()] = fmt::format("the buffer at address {:#x}", buffer.address);
        // The two modules list their descriptors in different orders.
        std::map<std::array<uint32_t, 3>, const BoundDescriptor*> written;
        for (const DescriptorUse& use : launch_.program->interface.descriptors)
            for (uint32_t element = 0; element < use.count && use.lastWrite != 0; element++)
                written[{use.set, use.binding, element}] = &bindings.descriptors[use.first + element];
        for (const auto& [slot, bound] : written)
            regions_.try_emplace(bound->buffer.empty() ? bound->texture.bytes : bound->buffer.data(),
                                 fmt::format("set {}, binding {}{}", slot[0], slot[1],
                                             slot[2] == 0 ? "" : fmt::format("[{}]", slot[2])));
    }

    std::pair<std::string, uint64_t> placeOf(const std::byte* address) const {
        auto region = regions_.upper_bound(address);
        if (region == regions_.begin())
            return {"memory", 0};
        --region;
        return {region->second, std::bit_cast<uintptr_t>(address) - std::bit_cast<uintptr_t>(region->first)};
    }

    Launch launch_;
    std::map<const std::byte*, std::byte> written_; // With what each held at the start.
    std::map<const std::byte*, std::string> regions_;
};

std::string spellOutput(RunOutcome::Output output) {
    const auto number = std::bit_cast<float>(output.bits);
    return !output.isFloat      ? fmt::to_string(output.bits)
           : std::isnan(number) ? "NaN"
                                : fmt::to_string(number);
}

std::string firstDifference(const RunOutcome& original, const RunOutcome& standIn) {
    if (original.discarded != standIn.discarded)
        return original.discarded ? "only the module discards" : "the module does not discard";
    // GLSL declares built-in outputs that the module may lack, and they are never written.
    for (const auto& [place, wanted] : original.outputs)
        if (const auto got = standIn.outputs.find(place); !original.discarded &&
                                                          got != standIn.outputs.end() &&
                                                          spellOutput(got->second) != spellOutput(wanted))
            return fmt::format("{} is {} here, and {} in the module", place, spellOutput(got->second),
                               spellOutput(wanted));
    for (const auto& [one, other] : {std::pair(&original, &standIn), std::pair(&standIn, &original)})
        for (const auto& [place, byte] : one->changes)
            if (const auto found = other->changes.find(place);
                found == other->changes.end() || found->second != byte)
                return fmt::format("byte {} of {} differs", place.second, place.first);
    return {};
}

} // namespace

Agreement compareRuns(Launch original, Launch standIn, uint64_t maxSteps, const Progress& progress) {
    try {
        const std::string difference = firstDifference(RunOutcome(std::move(original), maxSteps, progress),
                                                       RunOutcome(std::move(standIn), maxSteps, progress));
        return {difference.empty() ? Agreement::Verdict::Same : Agreement::Verdict::Different, difference};
    } catch (const Error& error) {
        if (error.code() != "step-limit")
            throw;
        return {Agreement::Verdict::Unknown, "it does not end within the step limit"};
    }
}

} // namespace reticle
