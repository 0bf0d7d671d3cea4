// One instruction of NonSemantic.Shader.DebugInfo or of OpenCL.DebugInfo.100. The two number their
// instructions and order their operands alike, but the first gives each number as a constant's id.
#pragma once

#include "interpreter/module/module.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

namespace reticle {

enum class DebugOp : uint32_t {
    CompilationUnit = NonSemanticShaderDebugInfo100DebugCompilationUnit,
    TypeBasic = NonSemanticShaderDebugInfo100DebugTypeBasic,
    TypeQualifier = NonSemanticShaderDebugInfo100DebugTypeQualifier,
    TypeArray = NonSemanticShaderDebugInfo100DebugTypeArray,
    TypeVector = NonSemanticShaderDebugInfo100DebugTypeVector,
    Typedef = NonSemanticShaderDebugInfo100DebugTypedef,
    TypeComposite = NonSemanticShaderDebugInfo100DebugTypeComposite,
    TypeMember = NonSemanticShaderDebugInfo100DebugTypeMember,
    TypeTemplate = NonSemanticShaderDebugInfo100DebugTypeTemplate,
    TypeMatrix = NonSemanticShaderDebugInfo100DebugTypeMatrix,
    GlobalVariable = NonSemanticShaderDebugInfo100DebugGlobalVariable,
    Function = NonSemanticShaderDebugInfo100DebugFunction,
    LexicalBlock = NonSemanticShaderDebugInfo100DebugLexicalBlock,
    Discriminator = NonSemanticShaderDebugInfo100DebugLexicalBlockDiscriminator,
    Scope = NonSemanticShaderDebugInfo100DebugScope,
    NoScope = NonSemanticShaderDebugInfo100DebugNoScope,
    InlinedAt = NonSemanticShaderDebugInfo100DebugInlinedAt,
    LocalVariable = NonSemanticShaderDebugInfo100DebugLocalVariable,
    Declare = NonSemanticShaderDebugInfo100DebugDeclare,
    Value = NonSemanticShaderDebugInfo100DebugValue,
    Operation = NonSemanticShaderDebugInfo100DebugOperation,
    Expression = NonSemanticShaderDebugInfo100DebugExpression,
    MacroDef = NonSemanticShaderDebugInfo100DebugMacroDef,
    Source = NonSemanticShaderDebugInfo100DebugSource,
    FunctionDefinition = NonSemanticShaderDebugInfo100DebugFunctionDefinition,
    SourceContinued = NonSemanticShaderDebugInfo100DebugSourceContinued,
    Line = NonSemanticShaderDebugInfo100DebugLine,
    NoLine = NonSemanticShaderDebugInfo100DebugNoLine,
    EntryPoint = NonSemanticShaderDebugInfo100DebugEntryPoint,
    None = UINT32_MAX, // It is no debug instruction.
};

// An operand that is missing, or of the wrong kind, fails with "invalid-module".
class DebugOperands {
public:
    DebugOperands(const Module& module, const SpirvInstruction& instruction);

    DebugOp op() const { return op_; }
    size_t size() const { return instruction_.size() - 2; }
    uint32_t id(size_t index) const;
    DebugOperands operator[](size_t index) const { return {module_, module_.definition(id(index))}; }
    // Checks that it is a debug instruction of this kind.
    uint32_t idOf(size_t index, DebugOp wanted) const;
    uint32_t constant(size_t index) const;
    uint32_t number(size_t index) const { return isOpenCl() ? id(index) : constant(index); }
    int line(size_t index) const;
    std::string text(size_t index) const;
    bool isOpenCl() const;

private:
    const Module& module_;
    const SpirvInstruction& instruction_;
    DebugOp op_ = DebugOp::None;
};

// 0 for the numbers by which compilers mean no line. Fails with "invalid-module" for one that no file has.
int lineNumbered(uint32_t number);

// Whether it only describes the program: a line, or an instruction of a debug set.
bool onlyDescribes(const Module& module, const SpirvInstruction& instruction);

} // namespace reticle
