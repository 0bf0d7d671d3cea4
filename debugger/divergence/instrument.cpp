#include "debugger/divergence/instrument.h"

#include "debugger/divergence/log_functions.h"

#include <fmt/core.h>

#include <algorithm>

namespace reticle {
namespace {

class Instrumenter {
public:
    Instrumenter(std::span<const uint32_t> spirv, spv::ExecutionModel stage, const std::string& entry,
                 uint32_t binding)
        : source_(spirv), entry_(source_.entryPoint(stage, entry)), module_(spirv), code_(module_),
          functions_(addLogFunctions(module_, source_, entry_, binding)) {}

    InstrumentedModule run() {
        const std::vector<LoggedValue> values = valuesToLog(source_);
        auto next = values.begin();
        size_t index = source_.globals().size();
        for (size_t function = 0; index < source_.instructions().size(); ++function) {
            glsl::Instructions& instructions = module_.functions[function];
            const size_t start =
                instructions.front()[1] == entry_.function ? endOfVariables(instructions) : SIZE_MAX;
            for (size_t at = 0; at < instructions.size(); ++at, ++index) {
                if (at == start)
                    code_.value(spv::OpFunctionCall, code_.voidType(), {functions_.begin});
                for (; next != values.end() && next->before == index; ++next)
                    log(*next);
                code_.instructions.push_back(std::move(instructions[at]));
            }
            instructions = std::exchange(code_.instructions, {});
        }
        return {module_.words(), std::move(sites_)};
    }

private:
    static size_t endOfVariables(const glsl::Instructions& function) {
        size_t end = std::ranges::find(function, spv::OpLabel, &glsl::Instruction::op) - function.begin() + 1;
        for (size_t at = end; at < function.size() && function[at].op != spv::OpLabel; ++at)
            end = function[at].op == spv::OpVariable ? at + 1 : end;
        return end;
    }

    void log(const LoggedValue& value) {
        const Type& type = *value.type;
        if (type.kind == Type::Kind::Matrix ||
            (type.kind == Type::Kind::Vector && type.scalar().bits == 64)) {
            for (uint32_t part = 0; part < type.count; ++part)
                log(partOfValue(value, part));
            return;
        }
        glsl::Words arguments{module_.number(sites_.size() + 1)};
        for (uint32_t component = 0; component < type.components(); ++component)
            appendWords(type.isScalar() ? value : partOfValue(value, component), arguments);
        arguments.insert(arguments.begin(), functions_.log.at(arguments.size() - 2));
        code_.value(spv::OpFunctionCall, code_.voidType(), arguments);
        const Type& scalar = type.scalar();
        const Type& wide =
            scalar.kind == Type::Kind::Bool ? scalar : numericType(scalar.kind, std::max(scalar.bits, 32U));
        sites_.push_back({value, &reshaped(type, wide)});
    }

    LoggedValue partOfValue(LoggedValue value, uint32_t part) {
        value.typeId = source_.definition(value.typeId)[0];
        value.id = code_.value(spv::OpCompositeExtract, value.typeId, {value.id, part});
        value.type = value.type->element;
        value.name += value.name.empty() ? "" : fmt::format("[{}]", part);
        return value;
    }

    void appendWords(const LoggedValue& scalar, glsl::Words& words) {
        const Type& type = *scalar.type;
        const uint32_t word = code_.wordType();
        uint32_t id = scalar.id;
        if (type.kind == Type::Kind::Bool) {
            id = code_.value(spv::OpSelect, word, {id, module_.number(1), module_.number(0)});
        } else if (type.bits == 64) {
            const uint32_t both =
                code_.value(spv::OpBitcast, module_.type(spv::OpTypeVector, {word, 2}), {id});
            words.push_back(code_.value(spv::OpCompositeExtract, word, {both, 0}));
            id = code_.value(spv::OpCompositeExtract, word, {both, 1});
        } else if (type.bits < 32 && type.kind == Type::Kind::Float) {
            id = code_.value(spv::OpBitcast, word,
                             {code_.value(spv::OpFConvert, module_.type(spv::OpTypeFloat, {32}), {id})});
        } else if (type.bits < 32) {
            id = code_.value(type.kind == Type::Kind::Signed ? spv::OpSConvert : spv::OpUConvert, word, {id});
        } else if (type.kind != Type::Kind::Unsigned) {
            id = code_.value(spv::OpBitcast, word, {id});
        }
        words.push_back(id);
    }

    Module source_;
    const EntryPoint& entry_;
    glsl::Module module_;
    SpirvWriter code_;
    LogFunctions functions_;
    std::vector<LogSite> sites_;
};

} // namespace

InstrumentedModule instrument(std::span<const uint32_t> spirv, spv::ExecutionModel stage,
                              const std::string& entry, uint32_t binding) {
    return Instrumenter(spirv, stage, entry, binding).run();
}

} // namespace reticle
