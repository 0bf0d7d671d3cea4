// Files and lines as the client names and counts them. A source that is no file on this machine, such as one
// in a trace or a decompiled one, goes by a reference.
#pragma once

#include "frame/shader.h"
#include "ui/cli/json/json.h"
#include "ui/dap/protocol/arguments.h"

#include <map>

namespace reticle::dap {

struct ClientStyle {
    int firstLine = 1;
    int firstColumn = 1;
    bool usesUris = false;

    int lineToClient(int line) const { return std::max(line, 1) - 1 + firstLine; }
    int lineFromClient(const Arguments& line) const { return line.integer(0, INT32_MAX - 1) + 1 - firstLine; }
};

// A file: URI gives its path, and any other text itself.
std::string pathOf(const std::string& pathOrUri);

// A source as a client named it.
struct SourceKey {
    std::string path;
    std::string name; // Of one that goes by reference.

    bool operator==(const SourceKey&) const = default;
};

class Sources {
public:
    explicit Sources(const ClientStyle& style) : style_(style) {}

    // Each keeps its reference for as long as it keeps its name and its text.
    void update(std::vector<SourceFile> files);
    const std::vector<SourceFile>& files() const { return files_; }

    // By the name that stops and breakpoints use.
    Json describe(const std::string& name) const;
    SourceKey keyOf(const std::string& name) const;
    SourceKey keyOf(const Arguments& source) const;
    // Null when it is none of the shaders' sources.
    const SourceFile* find(const SourceKey& key) const;
    const SourceFile* referredTo(int64_t reference) const;

private:
    const SourceFile* named(const std::string& name) const;

    const ClientStyle& style_;
    std::vector<SourceFile> files_;
    std::vector<SourceFile> referred_; // By reference, from 1.
    std::map<std::string, size_t> references_;
};

} // namespace reticle::dap
