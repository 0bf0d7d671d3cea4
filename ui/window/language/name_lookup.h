// What the names at one place in a text mean: its own, those of the files that it includes, and the
// language's. It must not outlive an edit.
#pragma once

#include "ui/window/language/declarations.h"

#include <optional>

namespace reticle::window {

struct NamedEditor {
    std::string name;
    const TextEditor* editor = nullptr;
};

struct FoundName {
    const DeclaredName* declared = nullptr;
    std::optional<size_t> file; // A built-in has none.
};

class NameLookup {
public:
    NameLookup(std::span<const NamedEditor> files, size_t current, int position);

    const TextEditor& editor() const { return editor_; }
    bool isHlsl() const { return isHlsl_; }
    // Those in scope, the innermost first.
    const std::vector<FoundName>& visible() const { return visible_; }
    std::vector<FoundName> membersOf(std::u32string_view type) const;

    // What the word may mean, the likeliest first. Only a function has several meanings.
    std::vector<FoundName> meaningsOf(TextRange word) const;

    struct ValueType {
        std::u32string name; // Empty when it is unknown.
        int dimensions = 0;
    };
    // Of the operand that ends here, such as `hits[i].normal` or `f(x)`.
    ValueType typeBefore(int end, int depth = 0) const;
    // The position of the dot, if the word that starts here follows one.
    std::optional<int> dotBefore(int start) const;

private:
    void addNames(const FileDeclarations& declarations, std::optional<size_t> file, bool inScope);
    ValueType typeOfCall(int opening, int depth) const;

    const TextEditor& editor_;
    bool isHlsl_ = false;
    std::vector<FileDeclarations> declarations_; // Of each file.
    std::vector<FoundName> visible_;
    std::vector<FoundName> members_;
    std::vector<FoundName> elsewhere_; // An included file may use the names of the one that includes it.
};

// The index of the open file that an #include names.
std::optional<size_t> findIncluded(std::span<const NamedEditor> files, std::u32string_view included);
// From 2 to 4 for a vector, and otherwise 0.
int componentsOf(std::u32string_view type);
// On one line: a signature, a definition or a type.
std::string describe(const DeclaredName& declared);
// The same, with its name if that has none.
std::string declarationOf(const DeclaredName& declared);

} // namespace reticle::window
