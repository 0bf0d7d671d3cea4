// What could be typed at a place, and the call that the place is in.
#pragma once

#include "ui/window/language/name_lookup.h"

namespace reticle::window {

struct Suggestion {
    std::u32string name;
    std::string detail; // Its type or signature.
    Token token = Token::Name;
};

// For the word that starts here, the nearest in scope first. A name may come more than once.
std::vector<Suggestion> suggestionsAt(const NameLookup& lookup, int start);
// Those that start with what was typed, and then those that contain it. An exact match is first.
std::vector<const Suggestion*> narrowed(std::span<const Suggestion> suggestions, std::u32string_view typed);
// False in comments, strings and numbers, and where a new name is being declared.
bool expectsKnownName(const TextEditor& editor, TextRange word);

struct OpenCall {
    TextRange callee;
    int argument = 0; // From 0.
};

std::optional<OpenCall> callAround(const TextEditor& editor, int position);
// How many arguments the call after this name has.
int argumentCount(const TextEditor& editor, TextRange callee);
// Where each parameter is in a signature's bytes.
std::vector<TextRange> parametersIn(std::string_view signature);

} // namespace reticle::window
