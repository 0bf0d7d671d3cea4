// Reads back the debug info of a compiled shader, in the order of the module.
#pragma once

#include "frontend/debug_info/builder.h"
#include "frontend/glsl/compile.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {

inline CompiledShader compileText(const std::string& text, const SourceOptions& options = {},
                                  const std::string& path = "test.frag") {
    return compileGlsl({.source = {path, path, text}, .dialect = std::nullopt}, options);
}

struct DebugListing {
    std::vector<int> lines;           // Of each stop.
    std::vector<std::string> places;  // "FILE:LINE" of each stop.
    std::vector<std::string> visible; // "LINE: NAME NAME" of each stop.
    std::vector<std::string> functions;
    std::vector<std::string> constants;
    std::map<std::string, std::string> macros;
    std::string entry;
};

class DebugReader {
public:
    explicit DebugReader(const CompiledShader& compiled) : module_(compiled.shader.spirv.as<uint32_t>()) {
        for (const glsl::Instruction& instruction : module_.globals)
            read(instruction);
        for (const glsl::Instructions& function : module_.functions)
            for (const glsl::Instruction& instruction : function)
                read(instruction);
    }

    DebugListing listing;

private:
    using Debug = glsl::Debug;
    static constexpr size_t first = 4; // The first operand of an extended instruction.

    glsl::Id operand(glsl::Id id, size_t index) const { return (*module_.global(id))[first + index]; }

    std::string text(glsl::Id id) const {
        const auto isIt = [&](const glsl::Instruction& string) {
            return string.op == spv::OpString && string[0] == id;
        };
        return std::ranges::find_if(module_.sources, isIt)->text(1);
    }

    bool inScope(glsl::Id variable) const {
        glsl::Id scope = scope_;
        while (scope != operand(variable, 5) &&
               static_cast<Debug>((*module_.global(scope))[3]) == Debug::LexicalBlock)
            scope = operand(scope, 3);
        return scope == operand(variable, 5);
    }

    void stop(const glsl::Instruction& line) {
        const int number = static_cast<int>((*module_.global(line[first + 1]))[2]);
        listing.lines.push_back(number);
        listing.places.push_back(fmt::format("{}:{}", text(operand(line[first], 0)), number));
        std::string& names = listing.visible.emplace_back(fmt::format("{}:", number));
        for (const glsl::Id variable : declared_)
            names += inScope(variable) ? " " + text(operand(variable, 0)) : "";
    }

    void read(const glsl::Instruction& instruction) {
        const auto isDebugInfo = [&](const glsl::Instruction& import) {
            return import.op == spv::OpExtInstImport && import[0] == instruction[2] &&
                   import.text(1).starts_with("NonSemantic.Shader");
        };
        if (instruction.op != spv::OpExtInst || std::ranges::none_of(module_.head, isDebugInfo))
            return;
        switch (static_cast<Debug>(instruction[3])) {
        case Debug::Scope: scope_ = instruction[first]; break;
        case Debug::Line: stop(instruction); break;
        case Debug::Declare:
        case Debug::Value: declared_.push_back(instruction[first]); break;
        case Debug::Function: listing.functions.push_back(text(instruction[first])); break;
        case Debug::GlobalVariable: listing.constants.push_back(text(instruction[first])); break;
        case Debug::MacroDef:
            listing.macros[text(instruction[first + 2])] = text(instruction[first + 3]);
            break;
        case Debug::EntryPoint: listing.entry = text(operand(instruction[first], 0)); break;
        default: break;
        }
    }

    glsl::Module module_;
    glsl::Id scope_ = 0;
    std::vector<glsl::Id> declared_;
};

inline DebugListing debugListing(const std::string& text, const SourceOptions& options = {},
                                 const std::string& path = "test.frag") {
    return DebugReader(compileText(text, options, path)).listing;
}

} // namespace reticle
