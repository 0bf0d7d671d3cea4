#include "ui/window/language/name_lookup.h"

#include "base/files.h"
#include "ui/window/editor/brackets.h"
#include "ui/window/editor/utf8.h"
#include "ui/window/language/built_ins.h"

#include <algorithm>
#include <filesystem>

namespace reticle::window {
namespace {

using NameKind = DeclaredName::Kind;

struct BuiltInNames {
    explicit BuiltInNames(std::string_view text) : editor(text), declarations(findDeclarations(editor, 0)) {}

    TextEditor editor;
    FileDeclarations declarations;
};

bool definesShadertoyEntry(const FileDeclarations& declarations) {
    return std::ranges::any_of(declarations.names, [](const DeclaredName& declared) {
        return declared.name == U"mainImage" || declared.name == U"mainCubemap";
    });
}

// The file itself, those that it includes however indirectly, and Shadertoy's common tab.
std::vector<size_t> filesInScope(std::span<const NamedEditor> files, size_t current,
                                 const std::vector<FileDeclarations>& declarations) {
    std::vector<size_t> reached{current};
    const auto reach = [&](std::u32string_view name) {
        const std::optional<size_t> file = findIncluded(files, name);
        if (file && std::ranges::count(reached, *file) == 0)
            reached.push_back(*file);
    };
    for (size_t done = 0; done < reached.size();)
        std::ranges::for_each(declarations[reached[done++]].includes, reach);
    reach(U"Common");
    return reached;
}

// A matrix's column, or a vector's swizzle of so many components. Only its size is sure to be right.
std::u32string partOf(const std::u32string& type, size_t components) {
    if (const size_t matrix = type.find(U"mat"); matrix <= 1 && isDigit(type.back()))
        return U"vec" + type.substr(type.size() - 1);
    if (componentsOf(type) == 0 || components < 2 || components > 4)
        return {};
    return type.substr(0, type.size() - 1) + static_cast<char32_t>('0' + components);
}

} // namespace

NameLookup::NameLookup(std::span<const NamedEditor> files, size_t current, int position)
    : editor_(*files[current].editor) {
    static const BuiltInNames glsl(glslBuiltIns());
    static const BuiltInNames shadertoy(shadertoyInputs());
    static const BuiltInNames hlsl(hlslBuiltIns());
    const std::string extension = extensionOf(files[current].name);
    isHlsl_ = extension == ".hlsl" || extension == ".hlsli" || extension == ".slang";

    for (size_t file = 0; file < files.size(); ++file)
        declarations_.push_back(findDeclarations(*files[file].editor, file == current ? position : -1));
    const std::vector<DeclaredName>& own = declarations_[current].names;
    for (auto name = own.rbegin(); name != own.rend(); ++name) {
        if (name->isLocal() && name->scope.touches(position))
            visible_.push_back({&*name, current});
    }
    const std::vector<size_t> reached = filesInScope(files, current, declarations_);
    for (const size_t file : reached)
        addNames(declarations_[file], file, true);
    for (size_t file = 0; file < files.size(); ++file) {
        if (std::ranges::count(reached, file) == 0)
            addNames(declarations_[file], file, false);
    }
    if (std::ranges::any_of(declarations_, definesShadertoyEntry))
        addNames(shadertoy.declarations, std::nullopt, true);
    addNames(isHlsl_ ? hlsl.declarations : glsl.declarations, std::nullopt, true);
}

void NameLookup::addNames(const FileDeclarations& declarations, std::optional<size_t> file, bool inScope) {
    for (const DeclaredName& declared : declarations.names) {
        if (!declared.isLocal())
            (declared.kind == NameKind::Member ? members_
             : inScope                         ? visible_
                                               : elsewhere_)
                .push_back({&declared, file});
    }
}

std::vector<FoundName> NameLookup::membersOf(std::u32string_view type) const {
    std::vector<FoundName> members;
    for (const FoundName& member : members_) {
        if (member.declared->owner == type && (members.empty() || member.file == members[0].file))
            members.push_back(member);
    }
    return members;
}

std::optional<int> NameLookup::dotBefore(int start) const {
    const int dot = endOfCodeBefore(editor_, start) - 1;
    const bool isDot =
        dot >= 0 && editor_.buffer().text()[dot] == '.' && editor_.tokens()[dot] == Token::Punctuation;
    return isDot ? std::optional(dot) : std::nullopt;
}

std::vector<FoundName> NameLookup::meaningsOf(TextRange word) const {
    const std::u32string_view name = editor_.buffer().slice(word);
    const auto named = [name](const std::vector<FoundName>& names) {
        std::vector<FoundName> found;
        std::ranges::copy_if(names, std::back_inserter(found),
                             [name](const FoundName& each) { return each.declared->name == name; });
        return found;
    };
    if (const std::optional<int> dot = dotBefore(word.begin)) {
        const std::u32string owner = typeBefore(*dot).name;
        return named(owner.empty() ? members_ : membersOf(owner));
    }
    std::vector<FoundName> found = named(visible_);
    if (found.empty())
        found = named(elsewhere_);
    if (!found.empty() && !found[0].declared->isFunction())
        found.resize(1);
    std::stable_partition(found.begin(), found.end(),
                          [](const FoundName& each) { return each.declared->kind != NameKind::Prototype; });
    return found;
}

NameLookup::ValueType NameLookup::typeBefore(int end, int depth) const {
    constexpr int deepest = 32;
    const TextBuffer& buffer = editor_.buffer();
    end = endOfCodeBefore(editor_, end);
    if (end == 0 || depth > deepest)
        return {};
    if (const std::optional<int> opening = partnerOf(editor_, end - 1); opening && *opening < end) {
        if (buffer.text()[*opening] == '(')
            return typeOfCall(*opening, depth);
        const ValueType indexed = typeBefore(*opening, depth + 1);
        return indexed.dimensions > 0 ? ValueType{indexed.name, indexed.dimensions - 1}
                                      : ValueType{partOf(indexed.name, 1)};
    }
    const TextRange word{buffer.wordAt(end).begin, end};
    std::vector<FoundName> members;
    const std::optional<int> dot = dotBefore(word.begin);
    if (dot) {
        const std::u32string owner = typeBefore(*dot, depth + 1).name;
        if (componentsOf(owner) > 0)
            return {partOf(owner, word.length())};
        members = membersOf(owner);
    }
    for (const FoundName& found : dot ? members : visible_) {
        if (found.declared->name == buffer.slice(word))
            return {std::u32string(found.declared->type), found.declared->dimensions};
    }
    return {};
}

NameLookup::ValueType NameLookup::typeOfCall(int opening, int depth) const {
    const TextBuffer& buffer = editor_.buffer();
    const TextRange callee = buffer.wordAt(endOfCodeBefore(editor_, opening));
    if (!callee.empty() && editor_.tokens()[callee.begin] != Token::Keyword) {
        const std::u32string name(buffer.slice(callee));
        if (editor_.tokens()[callee.begin] == Token::Type || !membersOf(name).empty())
            return {name};
        ValueType result = typeBefore(callee.end, depth + 1);
        if (!result.name.starts_with(U"gen") && !result.name.ends_with(U"vec"))
            return result;
    }
    // A generic function, or arithmetic in parentheses, mostly gives the type of its widest operand.
    ValueType widest;
    const int closing = partnerOf(editor_, opening).value_or(opening);
    for (int at = opening + 1; at < closing; ++at) {
        at = std::clamp(partnerOf(editor_, at).value_or(at), at, closing - 1);
        const char32_t next = buffer.text()[at + 1];
        if (buffer.text()[at] <= ' ' || isWordCharacter(next) || next == '.' || next == '(' || next == '[')
            continue;
        ValueType operand = typeBefore(at + 1, depth + 4);
        if (componentsOf(operand.name) > componentsOf(widest.name))
            widest = std::move(operand);
    }
    return widest;
}

std::optional<size_t> findIncluded(std::span<const NamedEditor> files, std::u32string_view included) {
    const std::string name = toUtf8(included);
    auto found = std::ranges::find(files, name, &NamedEditor::name);
    if (found == files.end())
        found = std::ranges::find_if(files, [&](const NamedEditor& file) {
            return std::filesystem::path(file.name).filename() == std::filesystem::path(name).filename();
        });
    return found == files.end() ? std::nullopt : std::optional<size_t>(found - files.begin());
}

int componentsOf(std::u32string_view type) {
    if (type.size() < 4 || type.back() < '2' || type.back() > '4')
        return 0;
    const std::u32string_view stem = type.substr(0, type.size() - 1);
    const bool isVector = stem.ends_with(U"vec") || stem == U"float" || stem == U"half" || stem == U"int" ||
                          stem == U"uint" || stem == U"bool" || stem == U"double";
    return isVector ? static_cast<int>(type.back() - '0') : 0;
}

std::string describe(const DeclaredName& declared) {
    if (declared.kind == NameKind::Struct)
        return "struct";
    std::u32string text(declared.written.empty() ? declared.type : U"");
    for (const char32_t character : declared.written) {
        if (character > ' ' || !text.ends_with(U' '))
            text += std::max(character, U' ');
    }
    for (int i = 0; i < declared.dimensions && declared.written.empty(); ++i)
        text += U"[]";
    return toUtf8(text);
}

std::string declarationOf(const DeclaredName& declared) {
    return describe(declared) + (declared.written.empty() ? " " + toUtf8(declared.name) : "");
}

} // namespace reticle::window
