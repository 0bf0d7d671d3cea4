// Moving the cursor to a definition, a bracket or a problem, in whichever file that is, and back again.
#pragma once

#include "ui/window/language/name_lookup.h"
#include "ui/window/model/workspace.h"

namespace reticle::window {

std::vector<NamedEditor> editorsOf(Documents& documents);
// At a position in the document that is on show.
NameLookup lookUpNames(Documents& documents, int position);
// Of the overloads of the function that is called here, the first that takes so many arguments.
FoundName overloadFor(const std::vector<FoundName>& meanings, int arguments);

class CursorJumps {
public:
    // Each gives why the cursor stays where it is, or nothing if it has moved.
    std::string toDefinition(Documents& documents);
    std::string toBracket(Documents& documents);
    std::string toNextProblem(Workspace& workspace);
    std::string back(Documents& documents);

    // Makes the cursor's place the one that back() returns to.
    void remember(Documents& documents);

private:
    void jump(Documents& documents, Document& document, TextRange range);

    struct Origin {
        std::string file;
        int row = 0;
        int column = 0;
    };
    std::vector<Origin> origins_;
};

} // namespace reticle::window
