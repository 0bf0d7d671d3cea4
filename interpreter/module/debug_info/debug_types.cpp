#include "interpreter/module/debug_info/debug_types.h"

#include "base/error.h"
#include "interpreter/module/debug_info/debug_operands.h"

#include <set>

namespace reticle {
namespace {

constexpr int deepestDebugType = 64;
constexpr uint64_t mostDescribedWords = 1 << 14;

// Without its qualifiers and aliases.
uint32_t plainDebugType(const Module& module, uint32_t id) {
    for (int depth = 0; depth < deepestDebugType; ++depth) {
        const DebugOperands type(module, module.definition(id));
        if (type.op() == DebugOp::TypeQualifier || type.op() == DebugOp::TypeTemplate)
            id = type.id(0);
        else if (type.op() == DebugOp::Typedef)
            id = type.id(1);
        else
            break;
    }
    return id;
}

// Member functions are listed among them.
std::vector<DebugOperands> debugMembers(const DebugOperands& composite) {
    constexpr size_t firstMember = 9;
    std::vector<DebugOperands> members;
    for (size_t at = firstMember; at < composite.size(); ++at)
        if (composite[at].op() == DebugOp::TypeMember)
            members.push_back(composite[at]);
    return members;
}

class TypeDescriber {
public:
    TypeDescriber(const Module& module, std::deque<Type>& owner) : module_(module), owner_(owner) {}

    const Type& describe(uint32_t id, int depth) {
        const DebugOperands type(module_, module_.definition(plainDebugType(module_, id)));
        if (depth > deepestDebugType || ++described_ > mostDescribedWords)
            fail("too-large", "a type nests too deeply");
        switch (type.op()) {
        case DebugOp::TypeBasic: return basic(type.number(2), type.constant(1));
        case DebugOp::TypeVector: return vectorType(describe(type.id(0), depth + 1), type.number(1));
        case DebugOp::TypeMatrix: {
            const Type& column = describe(type.id(0), depth + 1);
            return numericType(Type::Kind::Float, column.scalar().bits, column.components(), type.number(1));
        }
        case DebugOp::TypeArray: return array(type, depth);
        case DebugOp::TypeComposite: return composite(type, depth);
        default: fail("unsupported", "a type has no values to show");
        }
    }

private:
    static const Type& basic(uint32_t encoding, uint32_t bits) {
        switch (encoding) {
        case NonSemanticShaderDebugInfo100Boolean: return boolType();
        case NonSemanticShaderDebugInfo100Float: return numericType(Type::Kind::Float, bits);
        case NonSemanticShaderDebugInfo100Signed:
        case NonSemanticShaderDebugInfo100SignedChar: return numericType(Type::Kind::Signed, bits);
        default: return numericType(Type::Kind::Unsigned, bits);
        }
    }

    static uint32_t checkedWords(uint64_t words) {
        if (words > mostDescribedWords)
            fail("too-large", "a type is too large to follow");
        return words;
    }

    const Type& array(const DebugOperands& type, int depth) {
        const Type* element = &describe(type.id(0), depth + static_cast<int>(type.size()));
        for (size_t at = type.size(); at-- > 1;) {
            const uint32_t count = checkedWords(type.constant(at));
            if (count == 0 || element->words == 0)
                fail("unsupported", "a type has no values to show");
            element = &owner_.emplace_back(Type{.kind = Type::Kind::Array,
                                                .element = element,
                                                .count = count,
                                                .words = checkedWords(uint64_t{count} * element->words)});
        }
        return *element;
    }

    const Type& composite(const DebugOperands& type, int depth) {
        Type made{.kind = Type::Kind::Struct, .name = type.text(0)};
        for (const DebugOperands& member : debugMembers(type)) {
            const Type& memberType = describe(member.id(1), depth + 1);
            made.members.push_back({.name = member.text(0), .type = &memberType, .word = made.words});
            made.words = checkedWords(uint64_t{made.words} + memberType.words);
        }
        return owner_.emplace_back(std::move(made));
    }

    const Module& module_;
    std::deque<Type>& owner_;
    size_t described_ = 0;
};

class NameAdopter {
public:
    explicit NameAdopter(Module& module) : module_(module) {}

    void adopt(const DebugOperands& in) {
        constexpr size_t globalsVariable = 7;
        constexpr size_t wholeOperands = 3;
        if (in.op() == DebugOp::GlobalVariable) {
            const SpirvInstruction& variable = module_.definition(in.id(globalsVariable));
            if (variable.opcode != spv::OpVariable)
                return;
            nameType(variable.type, in.id(1), 0);
            // glslang names a block with no instance name after its type.
            const SpirvInstruction& pointee = module_.definition(module_.definition(variable.type)[1]);
            if (in.text(0) != module_.name(pointee.id))
                module_.suggestName(variable.id, Module::noMember, in.text(0));
        } else if ((in.op() == DebugOp::Declare || in.op() == DebugOp::Value) && in.size() == wholeOperands) {
            nameType(module_.definition(in.id(1)).type, in[0].id(1), 0);
        }
    }

private:
    void nameType(uint32_t id, uint32_t debugId, int depth) {
        const SpirvInstruction& type = module_.definition(id);
        const DebugOperands described(module_, module_.definition(plainDebugType(module_, debugId)));
        if (depth > deepestDebugType)
            return;
        if (type.opcode == spv::OpTypePointer)
            nameType(type[1], debugId, depth + 1);
        if (type.opcode == spv::OpTypeArray || type.opcode == spv::OpTypeRuntimeArray)
            nameType(type[0], described.op() == DebugOp::TypeArray ? described.id(0) : debugId, depth + 1);
        if (type.opcode != spv::OpTypeStruct || described.op() != DebugOp::TypeComposite)
            return;
        // An optimizer may have removed members, and then the others cannot be told apart.
        const std::vector<DebugOperands> members = debugMembers(described);
        if (members.size() != type.size() || !named_.insert(id).second)
            return;
        module_.suggestName(id, Module::noMember, described.text(0));
        for (uint32_t index = 0; index < members.size(); ++index) {
            module_.suggestName(id, index, members[index].text(0));
            nameType(type[index], members[index].id(1), depth + 1);
        }
    }

    Module& module_;
    std::set<uint32_t> named_;
};

} // namespace

const Type* describedType(const Module& module, uint32_t debugType, std::deque<Type>& owner) {
    try {
        const Type& type = TypeDescriber(module, owner).describe(debugType, 0);
        return type.words == 0 ? nullptr : &type;
    } catch (const Error&) {
        return nullptr;
    }
}

void adoptDebugNames(Module& module) {
    NameAdopter adopter(module);
    for (const SpirvInstruction& instruction : module.instructions()) {
        try {
            adopter.adopt({module, instruction});
        } catch (const Error&) {
            // glslang 12 leaves many types undescribed, which costs only their names.
            continue;
        }
    }
}

} // namespace reticle
