// The complete reference, as data that each format lays out in its own way. Its prose is as output/prose.h
// says.
#pragma once

#include <string>
#include <vector>

namespace reticle {

struct ManualTerm {
    std::string term;
    std::string meaning;
};

// A program or a command.
struct ManualEntry {
    std::string usage;
    std::string summary;
    std::string details;
    std::vector<ManualTerm> options;
    std::string result;
    std::string example;
};

struct ManualSection {
    std::string title;
    bool isSubsection = false;
    std::string prose;
    std::vector<ManualTerm> terms;
    std::vector<ManualEntry> entries;
    bool isTutorial = false; // The tables of docs/commands.md leave it out.
};

using Manual = std::vector<ManualSection>;

// From the declarations of the programs, the commands and the shapes.
Manual completeManual();

// The sections that no declaration holds.
Manual introductorySections();
ManualSection commandsSection();
ManualSection jsonSection();
Manual investigationSections();
Manual closingSections();

std::string plainTextOf(const Manual& manual);
std::string roffOf(const Manual& manual);
std::string markdownOf(const Manual& manual);

} // namespace reticle
