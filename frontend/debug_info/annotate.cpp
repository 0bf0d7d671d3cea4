#include "frontend/debug_info/annotate.h"

#include "base/texel/half.h"
#include "frontend/debug_info/builder.h"
#include "frontend/debug_info/markers.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace reticle::glsl {
namespace {

constexpr size_t longestMacro = 4096;

void restoreNames(Module& module, const Annotations& annotations) {
    for (Instruction& name : module.names) {
        if (name.op == spv::OpModuleProcessed)
            continue;
        const size_t start = name.op == spv::OpName ? 1 : 2;
        const std::string text = name.text(start);
        const auto shown = annotations.shownNames.find(text);
        name = withText(name.op, {name.operands.begin(), name.operands.begin() + start},
                        undisguised(shown != annotations.shownNames.end() ? shown->second : text));
    }
}

// The constant's scalars, with commas between them.
std::string spellConstant(const Module& module, Id id) {
    const Instruction& constant = *module.global(id);
    if (constant.op == spv::OpConstantComposite) {
        std::string text;
        for (const Id part : std::span(constant.operands).subspan(2))
            text += (text.empty() ? "" : ",") + spellConstant(module, part);
        return text;
    }
    if (constant.op != spv::OpConstant)
        return constant.op == spv::OpConstantTrue ? "1" : "0";
    const Instruction& type = *module.global(constant[0]);
    const uint64_t bits = type[1] == 64 ? uint64_t{constant[3]} << 32 | constant[2] : constant[2];
    if (type.op == spv::OpTypeFloat)
        return fmt::format("{}", type[1] == 64   ? std::bit_cast<double>(bits)
                                 : type[1] == 16 ? halfToFloat(constant[2])
                                                 : std::bit_cast<float>(constant[2]));
    if (type[2] == 0)
        return std::to_string(bits);
    return std::to_string(type[1] == 64 ? static_cast<int64_t>(bits) : static_cast<int32_t>(bits));
}

class Annotator {
public:
    Annotator(Module& module, const Outline& outline, const Annotations& annotations)
        : module_(module), outline_(outline), annotations_(annotations), markers_(extractMarkers(module)),
          debug_(module, annotations.files), scopes_(outline.scopes.size()),
          emptyExpression_(debug_.add(Debug::Expression, {})) {}

    AnnotatedModule run() {
        AnnotatedModule result;
        for (const FoundMarker& constant : markers_.constants) {
            const Outline::Variable& variable = outline_.variables[constant.index];
            const std::string name = undisguised(variable.name);
            if (name.starts_with(initialValuePrefix))
                result.initialValues.push_back(
                    {name.substr(initialValuePrefix.size()), spellConstant(module_, constant.operand)});
            else
                debug_.addNamed(Debug::GlobalVariable, name, debug_.type(constant.type), variable.place,
                                {debug_.unit(), module_.string(name), constant.operand, module_.number(0)});
        }
        for (const PlainMacro& macro : annotations_.macros)
            if (macro.value.size() <= longestMacro)
                debug_.add(Debug::MacroDef,
                           {module_.string(annotations_.files[std::max(macro.place.file, 0)].name),
                            module_.number(macro.place.generated() ? 0 : macro.place.line),
                            module_.string(macro.name), module_.string(macro.value)});
        for (size_t i = 0; i < module_.functions.size(); i++)
            module_.functions[i] = annotated(std::move(module_.functions[i]), markers_.byFunction[i]);
        result.spirv = module_.words();
        return result;
    }

private:
    Instructions annotated(Instructions function, std::span<const FoundMarker> markers) {
        auto start = std::ranges::find(function, spv::OpLabel, &Instruction::op) + 1;
        while (start->op == spv::OpVariable)
            ++start;
        code_.clear();
        for (auto at = function.begin(); at != function.end(); ++at) {
            if (at == start && annotations_.unsetIsZero && code_[0][1] == module_.entryFunction())
                clearGlobals();
            // Global initializers come before the marker in main, and may have ended its first block.
            if (at == start && !markers.empty())
                beginFunction(outline_.functions[markers[0].index]);
            for (; !markers.empty() && function.begin() + markers[0].position == at;
                 markers = markers.subspan(1))
                replace(markers[0]);
            // It is the result of a function that ends without a `return`.
            if (at->op == spv::OpUndef && annotations_.unsetIsZero)
                *at = {spv::OpCopyObject, {(*at)[0], (*at)[1], unsetValue((*at)[0])}};
            code_.push_back(std::move(*at));
        }
        return std::move(code_);
    }

    void emit(Debug kind, const Words& operands) { code_.push_back(debug_.make(kind, operands)); }

    Id scope(int index) {
        if (const Outline::Scope& block = outline_.scopes[index]; scopes_[index] == 0)
            scopes_[index] =
                debug_.add(Debug::LexicalBlock, {debug_.source(block.place), module_.number(block.place.line),
                                                 module_.number(block.place.column), scope(block.parent)});
        return scopes_[index];
    }

    Id unsetValue(Id type) {
        Id& unset = unsetValues_[type];
        if (unset == 0) {
            unset =
                module_.addGlobal(annotations_.unsetIsZero ? spv::OpConstantNull : spv::OpUndef, type, {});
            if (annotations_.unsetIsZero)
                module_.names.push_back(withText(spv::OpName, {unset}, "reticle_unset"));
        }
        return unset;
    }

    void forget(Id pointer, Id type) { code_.push_back({spv::OpStore, {pointer, unsetValue(type)}}); }

    bool isOwnFragmentOutput(const Instruction& variable) const {
        const auto isBuiltIn = [&](const Instruction& decoration) {
            return decoration[0] == variable[1] && decoration[1] == spv::DecorationBuiltIn;
        };
        return variable[2] == spv::StorageClassOutput &&
               std::ranges::none_of(module_.decorations, isBuiltIn) &&
               (*std::ranges::find(module_.head, spv::OpEntryPoint, &Instruction::op))[0] ==
                   spv::ExecutionModelFragment;
    }

    void clearGlobals() {
        Instructions variables;
        std::ranges::copy_if(module_.globals, std::back_inserter(variables), [&](const Instruction& global) {
            return global.op == spv::OpVariable && global.operands.size() == 3 &&
                   (global[2] == spv::StorageClassPrivate || isOwnFragmentOutput(global));
        });
        for (const Instruction& variable : variables)
            forget(variable[1], (*module_.global(variable[0]))[2]);
    }

    // So far `code_` holds the OpFunction, its parameters and its variables.
    void beginFunction(const Outline::Function& function) {
        const Place place = outline_.scopes[function.scope].place;
        const std::string name = undisguised(function.name);
        const Id id = scopes_[function.scope] = debug_.addNamed(
            Debug::Function, name, debug_.type(code_[0][3]), place,
            {debug_.unit(), module_.string(name), module_.number(0), module_.number(place.line)});
        if (name == annotations_.entryFunction && !std::exchange(hasEntry_, true))
            debug_.add(Debug::EntryPoint, {id, debug_.unit(), module_.string("reticle"), module_.string("")});
        emit(Debug::Scope, {id});
        emit(Debug::FunctionDefinition, {id, code_[0][1]});

        for (uint32_t number = 1; number <= function.parameters.size(); number++) {
            const Outline::Parameter& parameter = function.parameters[number - 1];
            const Instruction type = *module_.global(code_[number][0]);
            const bool isPointer =
                type.op == spv::OpTypePointer && type[1] != spv::StorageClassPhysicalStorageBuffer;
            if (parameter.isOut && isPointer && type[1] == spv::StorageClassFunction)
                forget(code_[number][1], type[2]);
            if (!parameter.name.empty())
                declare({parameter.name, function.scope, parameter.place},
                        {.operand = code_[number][1], .type = type[0], .isPointer = isPointer}, number);
        }
    }

    void declare(const Outline::Variable& variable, const FoundMarker& where, uint32_t argument = 0) {
        Words rest{scope(variable.scope), module_.number(0)};
        if (argument != 0)
            rest.push_back(module_.number(argument));
        const Id local = debug_.addNamed(Debug::LocalVariable, undisguised(variable.name),
                                         debug_.type(where.type), variable.place, rest);
        emit(Debug::Scope, {scope(variable.scope)});
        emit(where.isPointer ? Debug::Declare : Debug::Value, {local, where.operand, emptyExpression_});
    }

    void replace(const FoundMarker& marker) {
        if (marker.kind == MarkerKind::Stop) {
            const Outline::Stop& stop = outline_.stops[marker.index];
            const Id line = module_.number(stop.place.line);
            const Id column = module_.number(stop.place.column);
            emit(Debug::Scope, {scope(stop.scope)});
            emit(Debug::Line,
                 {debug_.source(stop.place), line, module_.number(stop.lastLine), column, column});
        } else if (marker.kind == MarkerKind::Variable) {
            const Outline::Variable& variable = outline_.variables[marker.index];
            if (!variable.initialized && marker.isPointer)
                forget(marker.operand, marker.type);
            declare(variable, marker);
        }
    }

    Module& module_;
    const Outline& outline_;
    const Annotations& annotations_;
    FoundMarkers markers_;
    DebugBuilder debug_;
    std::vector<Id> scopes_;
    Id emptyExpression_;
    std::unordered_map<Id, Id> unsetValues_; // By type.
    bool hasEntry_ = false;
    Instructions code_;
};

} // namespace

std::string undisguised(std::string text) {
    for (size_t at = 0; (at = text.find(disguisePrefix, at)) != std::string::npos;)
        text.erase(at, disguisePrefix.size());
    return text;
}

AnnotatedModule annotate(std::span<const uint32_t> marked, const Outline& outline,
                         const Annotations& annotations) {
    Module module(marked);
    restoreNames(module, annotations);
    for (const std::string& member : annotations.boolMembers)
        module.string("reticle_bool " + undisguised(member));
    return Annotator(module, outline, annotations).run();
}

AnnotatedModule relocateLines(std::span<const uint32_t> spirv, std::span<const Place> lines,
                              const Annotations& annotations) {
    Module module(spirv);
    restoreNames(module, annotations);
    std::erase_if(module.sources, [](const Instruction& source) {
        return source.op == spv::OpSource || source.op == spv::OpSourceContinued;
    });
    const auto relocate = [&](Instructions& section) {
        for (Instruction& instruction : section) {
            if (instruction.op != spv::OpLine)
                continue;
            const Place place = instruction[1] - 1 < lines.size() ? lines[instruction[1] - 1] : Place();
            instruction = place.generated() ? Instruction{spv::OpNoLine}
                                            : Instruction{spv::OpLine,
                                                          {module.string(annotations.files[place.file].name),
                                                           static_cast<uint32_t>(place.line), 0}};
        }
    };
    relocate(module.globals);
    std::ranges::for_each(module.functions, relocate);
    return {module.words()};
}

} // namespace reticle::glsl
