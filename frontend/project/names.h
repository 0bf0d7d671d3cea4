// Names that refer to other parts of a project in another letter case.
#pragma once

#include "frontend/project/description.h"

#include <set>

namespace reticle::project {

class NameIndex {
public:
    explicit NameIndex(const std::vector<std::string>& names);

    // The only name that differs from this one in letter case at most, or else this one.
    std::string declared(const std::string& name) const;

private:
    std::map<std::string, std::set<std::string>> byLowerCase_;
};

// Spells each reference as the resource, camera or pass is declared.
void respellReferences(Description& project);

} // namespace reticle::project
