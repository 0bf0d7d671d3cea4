// Makes the instructions of NonSemantic.Shader.DebugInfo.100, and the debug types that variables need.
#pragma once

#include "frame/shader.h"
#include "frontend/debug_info/module.h"
#include "frontend/preprocessor/token.h"

namespace reticle::glsl {

// By their numbers in the specification.
enum class Debug : uint32_t {
    InfoNone = 0,
    CompilationUnit = 1,
    TypeBasic = 2,
    TypeArray = 5,
    TypeVector = 6,
    TypeFunction = 8,
    TypeComposite = 10,
    TypeMember = 11,
    GlobalVariable = 18,
    Function = 20,
    LexicalBlock = 21,
    Scope = 23,
    LocalVariable = 26,
    Declare = 28,
    Value = 29,
    Expression = 31,
    MacroDef = 32,
    Source = 35,
    FunctionDefinition = 101,
    Line = 103,
    EntryPoint = 107,
    TypeMatrix = 108,
};

class DebugBuilder {
public:
    DebugBuilder(Module& module, const std::vector<SourceFile>& files);

    // Among the globals.
    Id add(Debug kind, const Words& operands);
    // For a function's body.
    Instruction make(Debug kind, const Words& operands);
    // With the operands that many kinds start with: a name, a type, and a place.
    Id addNamed(Debug kind, const std::string& name, Id type, Place place, const Words& more);

    Id unit() const { return unit_; }
    Id source(Place place) const { return sources_[place.generated() ? 0 : place.file]; }
    // The debug type that describes a SPIR-V type.
    Id type(Id spirvType);

private:
    Id describe(const Instruction& type);
    Id basic(const std::string& name, uint32_t bits, uint32_t encoding);
    Id composite(const std::string& name, const Words& members);

    Module& module_;
    Id import_;
    Id void_;
    Id unit_ = 0;
    std::vector<Id> sources_;
    std::unordered_map<Id, Id> types_;
};

} // namespace reticle::glsl
