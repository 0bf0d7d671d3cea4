// The outside of a trace file: compressed entries, and an index with their checksums.
#pragma once

#include "base/files.h"
#include "base/process.h"

#include <array>

namespace reticle {

using ContentHash = std::array<uint64_t, 2>;
ContentHash contentHash(std::span<const std::byte> bytes);

struct TraceEntry {
    uint64_t offset = 0;
    uint64_t storedSize = 0;
    uint64_t size = 0;
    ContentHash hash{};
};

class TraceWriter {
public:
    explicit TraceWriter(AppendBytes append);

    TraceEntry store(std::span<const std::byte> bytes, const ContentHash& hash);
    // The last entry is the manifest.
    void finish(std::span<const TraceEntry> index);

private:
    void write(std::span<const std::byte> bytes);

    AppendBytes append_;
    uint64_t position_ = 0;
};

// It keeps the file open, so a trace that is replaced or deleted meanwhile still loads.
class TraceReader {
public:
    explicit TraceReader(const std::string& path);

    // Fails with "too-large" if the entries claim more than a frame may hold.
    std::vector<TraceEntry> readIndex() const;
    Bytes load(const TraceEntry& entry) const;

private:
    void expect(bool holds, const char* otherwise) const;
    void expectAtMost(uint64_t bytes, uint64_t most, const char* what) const;
    void checkEntries(std::span<const TraceEntry> index) const;
    void read(uint64_t offset, std::span<std::byte> bytes) const;
    template <class T>
    T readValue(uint64_t offset) const;

    std::string path_;
    FileDescriptor file_;
    uint64_t size_ = 0;
};

} // namespace reticle
