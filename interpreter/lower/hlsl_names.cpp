#include "interpreter/lower/hlsl_names.h"

#include "base/error.h"
#include "interpreter/module/debug_info/debug_operands.h"
#include "interpreter/program/spelling.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {
namespace {

bool isFromHlsl(const Module& module) {
    constexpr uint32_t slang = 11;
    for (const SpirvInstruction& in : module.globals()) {
        uint32_t language = in.opcode == spv::OpSource && in.size() != 0 ? in[0] : 0;
        try {
            if (const DebugOperands unit(module, in); unit.op() == DebugOp::CompilationUnit)
                language = unit.number(3);
        } catch (const Error&) {
            return false; // Malformed debug info does not keep a module from running.
        }
        if (language == spv::SourceLanguageHLSL || language == slang)
            return true;
    }
    return false;
}

const char* semanticOf(uint32_t builtIn) {
    switch (builtIn) {
    case spv::BuiltInPosition:
    case spv::BuiltInFragCoord: return "SV_Position";
    case spv::BuiltInFragDepth: return "SV_Depth";
    case spv::BuiltInFrontFacing: return "SV_IsFrontFace";
    case spv::BuiltInVertexIndex: return "SV_VertexID";
    case spv::BuiltInInstanceIndex: return "SV_InstanceID";
    case spv::BuiltInPrimitiveId: return "SV_PrimitiveID";
    case spv::BuiltInSampleId: return "SV_SampleIndex";
    case spv::BuiltInSampleMask: return "SV_Coverage";
    case spv::BuiltInClipDistance: return "SV_ClipDistance";
    case spv::BuiltInCullDistance: return "SV_CullDistance";
    case spv::BuiltInLayer: return "SV_RenderTargetArrayIndex";
    case spv::BuiltInTessCoord: return "SV_DomainLocation";
    case spv::BuiltInGlobalInvocationId: return "SV_DispatchThreadID";
    case spv::BuiltInLocalInvocationId: return "SV_GroupThreadID";
    case spv::BuiltInLocalInvocationIndex: return "SV_GroupIndex";
    case spv::BuiltInWorkgroupId: return "SV_GroupID";
    default: return nullptr;
    }
}

class HlslNamer {
public:
    explicit HlslNamer(Lowering& lowering) : lowering_(lowering), symbols_(lowering.program.symbols) {}

    void run() {
        for (const Handle<Symbol> global : std::exchange(symbols_.globals, {}))
            nameGlobal(global);
        for (Product& product : symbols_.products)
            for (const auto& [from, to] : renamed_)
                if (product.name.starts_with(from) &&
                    (product.name.find_first_of(".[", from.size()) == from.size() || product.name == from))
                    product.name.replace(0, from.size(), to);
        for (Type& type : *lowering_.ownedTypes)
            nameType(type);
    }

private:
    static void nameType(Type& type) {
        if (type.name.starts_with("type."))
            type.name.erase(0, type.name.rfind('.') + 1);
        for (const std::string_view layout : {"_std140", "_std430", "_natural"})
            if (type.name.ends_with(layout))
                type.name.resize(type.name.size() - layout.size());
        for (Member& member : type.members)
            if (member.name.starts_with('@'))
                member.name.erase(0, 1);
    }

    void add(Symbol symbol) {
        symbols_.globals.push_back({static_cast<uint32_t>(symbols_.symbols.size())});
        symbols_.symbols.push_back(std::move(symbol));
    }

    // Of what the entry point takes or returns.
    std::string stageName(const Symbol& symbol) const {
        const std::string& name = symbol.name;
        const Module& module = lowering_.module;
        if (name.starts_with("in.var.") || name.starts_with("out.var."))
            return name.substr(name.find("var.") + 4);
        const bool isResult = name.starts_with("@entryPointOutput") || name.starts_with("entryPointParam_");
        if (isResult && name.find('.') != std::string::npos)
            return name.substr(name.find('.') + 1);
        if (!isResult && name != fmt::format("_{}", symbol.declaration))
            return name;
        if (const auto builtIn = module.decoration(symbol.declaration, spv::DecorationBuiltIn))
            return semanticOf(*builtIn) == nullptr ? name : semanticOf(*builtIn);
        if (!symbol.isOutput)
            return name;
        const uint32_t location = module.decoration(symbol.declaration, spv::DecorationLocation).value_or(0);
        if (lowering_.options.stage != spv::ExecutionModelFragment)
            return isResult ? "result" : name;
        return location == 0 ? "SV_Target" : fmt::format("SV_Target{}", location);
    }

    void nameGlobal(Handle<Symbol> global) {
        const Symbol old = symbols_[global];
        const Type& type = *old.location.type;
        const bool isConstantBuffer = type.name == "type." + old.name ||
                                      type.name.starts_with("SLANG_ParameterGroup_") ||
                                      type.name.starts_with("GlobalParams");
        if (isConstantBuffer && type.kind == Type::Kind::Struct) {
            for (uint32_t index = 0; index < type.partCount(); ++index)
                add({.name = type.members[index].name,
                     .location = old.location.part(index),
                     .declaration = old.declaration});
            return;
        }
        symbols_.globals.push_back(global);
        Symbol& symbol = symbols_.symbols[global.index];
        if (old.location.space == Space::Storage && type.members.size() == 1 &&
            type.members[0].type->kind == Type::Kind::RuntimeArray) {
            symbol.location = old.location.part(0);
            renamed_.emplace_back(old.name + "." + type.members[0].name, old.name);
        } else if (symbol.name = stageName(old); symbol.name != old.name) {
            renamed_.emplace_back(old.name, symbol.name);
        }
        offerSemantic(old);
    }

    // The built-ins that any shader may be asked for go by their semantics too.
    void offerSemantic(Symbol symbol) {
        static const std::map<std::string, uint32_t> builtIns{
            {"gl_FragCoord", spv::BuiltInFragCoord},
            {"gl_FrontFacing", spv::BuiltInFrontFacing},
            {"gl_VertexIndex", spv::BuiltInVertexIndex},
            {"gl_InstanceIndex", spv::BuiltInInstanceIndex},
            {"gl_GlobalInvocationID", spv::BuiltInGlobalInvocationId},
            {"gl_LocalInvocationID", spv::BuiltInLocalInvocationId},
            {"gl_LocalInvocationIndex", spv::BuiltInLocalInvocationIndex},
            {"gl_WorkGroupID", spv::BuiltInWorkgroupId}};
        if (const auto found = builtIns.find(symbol.name); found != builtIns.end()) {
            symbol.name = semanticOf(found->second);
            add(std::move(symbol));
        }
    }

    Lowering& lowering_;
    Symbols& symbols_;
    std::vector<std::pair<std::string, std::string>> renamed_; // The starts of assignments' names.
};

} // namespace

void useSourceNames(Lowering& lowering) {
    if (!isFromHlsl(lowering.module))
        return;
    lowering.program.symbols.macros[hlslMacro] = "1";
    HlslNamer(lowering).run();
}

} // namespace reticle
