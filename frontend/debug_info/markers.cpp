#include "frontend/debug_info/markers.h"

#include <algorithm>
#include <unordered_set>

namespace reticle::glsl {
namespace {

class MarkerExtractor {
public:
    explicit MarkerExtractor(Module& module) : module_(module) {
        for (const Instruction& import : module.head)
            if (import.op == spv::OpExtInstImport && import.text(1) == "NonSemantic.DebugPrintf")
                printf_ = import[0];
        for (const Instruction& string : module.sources) {
            if (string.op != spv::OpString || !string.text(1).starts_with(markerPrefix))
                continue;
            const std::string code = string.text(1).substr(markerPrefix.size() + 1);
            byString_[string[0]] = {.kind = static_cast<MarkerKind>(code[0]),
                                    .index = std::stoi(code.substr(1))};
            removed_.insert(string[0]);
        }
    }

    FoundMarkers run() {
        FoundMarkers found;
        const auto holder = std::ranges::find_if(module_.functions, [&](const Instructions& function) {
            return std::ranges::any_of(function, [&](const Instruction& instruction) {
                const FoundMarker* marker = markerOf(instruction);
                return marker != nullptr && marker->kind == MarkerKind::Constants;
            });
        });
        if (holder != module_.functions.end()) {
            removed_.insert(holder->front()[1]);
            found.constants = extract(*holder);
            found.constants.erase(found.constants.begin());
            module_.functions.erase(holder);
        }
        for (Instructions& function : module_.functions)
            found.byFunction.push_back(extract(function));
        removeLeftovers();
        return found;
    }

private:
    const FoundMarker* markerOf(const Instruction& instruction) const {
        if (instruction.op != spv::OpExtInst || instruction[2] != printf_)
            return nullptr;
        const auto marker = byString_.find(instruction[4]);
        return marker == byString_.end() ? nullptr : &marker->second;
    }

    // The operand is a constant, or was loaded from the variable just before.
    void findOperand(FoundMarker& marker, Id value, Instructions& before) {
        if (const Instruction* constant = module_.global(value)) {
            marker.operand = value;
            marker.type = (*constant)[0];
        } else if (const Instruction& load = before.back(); load.op == spv::OpLoad && load[1] == value) {
            marker.operand = load[2];
            marker.type = load[0];
            marker.isPointer = true;
            removed_.insert(value);
            before.pop_back();
        }
    }

    std::vector<FoundMarker> extract(Instructions& function) {
        std::vector<FoundMarker> markers;
        Instructions kept;
        for (Instruction& instruction : function) {
            if (const FoundMarker* known = markerOf(instruction)) {
                FoundMarker marker = *known;
                if (marker.kind == MarkerKind::Variable)
                    findOperand(marker, instruction[5], kept);
                marker.position = kept.size();
                if (marker.kind != MarkerKind::Variable || marker.operand != 0)
                    markers.push_back(marker);
                removed_.insert(instruction[1]);
            } else if (instruction.op != spv::OpFunctionCall || !removed_.contains(instruction[2])) {
                userPrints_ = userPrints_ || (instruction.op == spv::OpExtInst && instruction[2] == printf_);
                kept.push_back(std::move(instruction));
            }
        }
        function = std::move(kept);
        return markers;
    }

    void removeLeftovers() {
        const auto concernsRemoved = [&](const Instruction& instruction) {
            return instruction.op != spv::OpSource && removed_.contains(instruction[0]);
        };
        for (Instructions* section : {&module_.sources, &module_.names, &module_.decorations})
            std::erase_if(*section, concernsRemoved);
        if (userPrints_)
            return;
        std::erase_if(module_.head, [&](const Instruction& import) {
            return import.op == spv::OpExtInstImport && import[0] == printf_;
        });
        std::erase_if(module_.sources, [](const Instruction& extension) {
            return extension.op == spv::OpSourceExtension && extension.text(0) == "GL_EXT_debug_printf";
        });
    }

    Module& module_;
    Id printf_ = 0;
    bool userPrints_ = false;
    std::unordered_map<Id, FoundMarker> byString_;
    std::unordered_set<Id> removed_;
};

} // namespace

FoundMarkers extractMarkers(Module& module) {
    return MarkerExtractor(module).run();
}

} // namespace reticle::glsl
