#include "interpreter/module/debug_info/debug_tables.h"

#include "base/error.h"

#include <algorithm>
#include <set>

namespace reticle {
namespace {

constexpr size_t deepestScopes = 4096;
constexpr size_t deepestInlining = 255;
constexpr size_t mostTextBytes = 64 << 20;

class DebugTableReader {
public:
    DebugTableReader(const Module& module, DebugLevel level, DebugInfo& info)
        : module_(module), info_(info), tables_{.level = level} {}

    DebugTables read() {
        for (const SpirvInstruction& in : module_.instructions())
            readSource(in);
        if (tables_.level == DebugLevel::Variables) {
            for (const SpirvInstruction& in : module_.instructions())
                readDeclaration(in.id, {module_, in});
            linkScopes();
        }
        nameFunctions();
        if (!info_.isExact)
            outlineTexts();
        return std::move(tables_);
    }

private:
    uint32_t addFile(uint32_t id, uint32_t nameId) {
        if (const auto known = tables_.fileOf.find(id); known != tables_.fileOf.end())
            return known->second;
        if (module_.definition(nameId).opcode != spv::OpString)
            fail("invalid-module", "%{} is not the name of a file", nameId);
        const std::string name = module_.definition(nameId).stringAt(0);
        const auto file = static_cast<uint32_t>(std::ranges::find(info_.files, name) - info_.files.begin());
        if (file == info_.files.size())
            info_.files.push_back(name);
        return tables_.fileOf[id] = file;
    }

    void startText(uint32_t file, const std::string& text) {
        text_ = &texts_[file];
        text_->clear();
        continueText(text);
    }

    // One string may be named any number of times.
    void continueText(const std::string& text) {
        textBytes_ += text.size();
        if (textBytes_ > mostTextBytes)
            fail("too-large", "its sources take over {} MiB", mostTextBytes >> 20);
        if (text_ != nullptr)
            *text_ += text;
    }

    void readSource(const SpirvInstruction& in) {
        if (tables_.level == DebugLevel::Instructions)
            return;
        if (in.opcode == spv::OpLine)
            addFile(in[0], in[0]);
        if (in.opcode == spv::OpSource && in.size() > 3)
            startText(addFile(in[2], in[2]), in.stringAt(3));
        if (in.opcode == spv::OpSourceContinued)
            continueText(in.stringAt(0));
        const DebugOperands debug(module_, in);
        if (tables_.level == DebugLevel::OpLines)
            return;
        if (debug.op() != DebugOp::None && &module_.definition(in.id) != &in)
            fail("invalid-module", "%{} is defined twice", in.id);
        tables_.hasDebugLines |= debug.op() == DebugOp::Line;
        if (debug.op() == DebugOp::Source) {
            const uint32_t file = addFile(in.id, debug.id(0));
            if (debug.size() > 1 && module_.definition(debug.id(1)).opcode == spv::OpString &&
                !debug.text(1).empty())
                startText(file, debug.text(1));
        }
        if (debug.op() == DebugOp::SourceContinued)
            continueText(debug.text(0));
    }

    SourceLine placeOf(const DebugOperands& in, size_t source) const {
        const auto file = tables_.fileOf.find(in.id(source));
        return file == tables_.fileOf.end() ? SourceLine{} : SourceLine{file->second, in.line(source + 1)};
    }

    void readDeclaration(uint32_t id, const DebugOperands& in) {
        switch (in.op()) {
        case DebugOp::Function:
            tables_.scopes[id] = {id, placeOf(in, 2)};
            info_.functionNames[id] = in.text(0);
            if (in.isOpenCl())
                tables_.definitions[in.id(9)] = id;
            break;
        case DebugOp::FunctionDefinition:
            tables_.definitions[in.id(1)] = in.idOf(0, DebugOp::Function);
            break;
        case DebugOp::LexicalBlock:
            tables_.scopes[id] = {0, placeOf(in, 0)};
            info_.scopeParents[id] = in.id(3);
            break;
        case DebugOp::Discriminator:
            tables_.scopes[id] = {0, {placeOf(in, 0).file}};
            info_.scopeParents[id] = in.id(2);
            break;
        case DebugOp::InlinedAt:
            tables_.inlineSites[id] = {in.line(0), in.id(1),
                                       in.size() > 2 ? in.idOf(2, DebugOp::InlinedAt) : 0};
            break;
        case DebugOp::LocalVariable:
            tables_.variables[id] = {.name = in.text(0),
                                     .declaration = id,
                                     .scope = in.id(5),
                                     .debugType = in.id(1),
                                     .place = placeOf(in, 2),
                                     .isParameter = in.size() > 7,
                                     .isGlobal = in[5].op() == DebugOp::CompilationUnit};
            break;
        case DebugOp::GlobalVariable:
            if (opcodeName(module_.definition(in.id(7)).opcode).find("Constant") != std::string::npos)
                info_.constants.push_back({in.text(0), in.id(7)});
            break;
        case DebugOp::MacroDef: info_.macros[in.text(2)] = in.size() > 3 ? in.text(3) : ""; break;
        case DebugOp::EntryPoint:
            info_.isExact = in.text(2) == "reticle";
            entry_ = in.id(0);
            break;
        default: break;
        }
    }

    void linkScopes() {
        for (auto& [id, scope] : tables_.scopes) {
            uint32_t outermost = id;
            for (size_t depth = 0; info_.scopeParents.contains(outermost); ++depth) {
                if (depth > info_.scopeParents.size())
                    fail("invalid-module", "scope %{} lies within itself", id);
                if (depth > deepestScopes)
                    fail("too-large", "scopes are nested over {} deep", deepestScopes);
                outermost = info_.scopeParents.at(outermost);
            }
            scope.function = tables_.scopes.contains(outermost) ? outermost : 0;
        }
        for (const auto& [id, site] : tables_.inlineSites) {
            size_t depth = 0;
            for (uint32_t link = id; link != 0; link = tables_.inlineSites.at(link).parent) {
                if (++depth > tables_.inlineSites.size())
                    fail("invalid-module", "%{} is inlined into itself", id);
                if (depth > deepestInlining)
                    fail("too-large", "inlined calls are nested over {} deep", deepestInlining);
            }
        }
    }

    void nameFunctions() {
        std::map<uint32_t, std::string>& names = info_.functionNames;
        for (const SpirvInstruction& in : module_.instructions()) {
            if (in.opcode != spv::OpFunction)
                continue;
            const auto defined = tables_.definitions.find(in.id);
            // glslang mangles the parameters' types into the name.
            const std::string own = module_.name(in.id).substr(0, module_.name(in.id).find('('));
            if (defined != tables_.definitions.end() && defined->second == entry_)
                info_.userEntry = in.id;
            if (defined != tables_.definitions.end() && !own.starts_with("src."))
                names[in.id] = names.at(defined->second);
            else if (!info_.isExact)
                names[in.id] = own.empty() ? unnamedFunction(in.id) : own;
        }
        hideWrappers();
    }

    // HLSL compilers wrap the user's `main`, which glslang then calls "@main". DXC calls it "src.main", but
    // in a DebugFunction plain "main".
    void hideWrappers() {
        std::set<std::string> all;
        for (const auto& [id, name] : info_.functionNames)
            all.insert(name);
        std::erase_if(info_.functionNames, [&](const auto& entry) {
            const auto& [id, name] = entry;
            return name == "__dxc_setup" || all.contains("@" + name) ||
                   (all.contains("src." + name) && !tables_.scopes.contains(id));
        });
        for (auto& [id, name] : info_.functionNames)
            name.erase(0, name.starts_with('@') ? 1 : name.starts_with("src.") ? 4 : 0);
    }

    std::string unnamedFunction(uint32_t id) const {
        for (const SpirvInstruction& in : module_.globals())
            if (in.opcode == spv::OpEntryPoint && in[1] == id)
                return in.stringAt(2);
        return fmt::format("%{}", id);
    }

    // A text that is not the one that was compiled, or not C-like, has few statements at the module's lines.
    void outlineTexts() {
        std::map<uint32_t, std::set<int>> used;
        for (const SpirvInstruction& in : std::span(module_.instructions()).subspan(module_.globals().size()))
            if (const std::optional<SourceLine> place = tables_.lineIn(module_, in);
                place && place->line != 0)
                used[place->file].insert(place->line);
        for (const auto& [file, text] : texts_) {
            std::optional<SourceOutline> outline = outlineOf(text, info_.files[file]);
            if (!outline)
                continue;
            const size_t fitting = std::ranges::count_if(
                used[file], [&](int line) { return outline->functionAt(line).has_value(); });
            if (2 * fitting >= used[file].size())
                tables_.outlines.emplace(file, std::move(*outline));
        }
    }

    const Module& module_;
    DebugInfo& info_;
    DebugTables tables_;
    std::map<uint32_t, std::string> texts_;
    std::string* text_ = nullptr; // The one that a continuation goes on with.
    size_t textBytes_ = 0;
    uint32_t entry_ = 0;
};

} // namespace

const SourceOutline* DebugTables::outline(uint32_t file) const {
    const auto found = outlines.find(file);
    return found == outlines.end() ? nullptr : &found->second;
}

std::optional<SourceLine> DebugTables::lineIn(const Module& module, const SpirvInstruction& in) const {
    const DebugOperands debug(module, in);
    if (hasDebugLines ? debug.op() == DebugOp::NoLine : in.opcode == spv::OpNoLine)
        return SourceLine{};
    if (hasDebugLines && debug.op() == DebugOp::Line)
        return SourceLine{fileOf.at(debug.idOf(0, DebugOp::Source)), debug.line(1)};
    if (!hasDebugLines && in.opcode == spv::OpLine && level != DebugLevel::Instructions)
        return SourceLine{fileOf.at(in[0]), lineNumbered(in[1])};
    return std::nullopt;
}

DebugTables readDebugTables(const Module& module, DebugLevel level, DebugInfo& info) {
    return DebugTableReader(module, level, info).read();
}

} // namespace reticle
