#include "frame/trace/container.h"

#include "base/error.h"
#include "base/memory/room.h"
#include "frame/trace/manifest.h"
#include "frame/validate/limits.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

#include <bit>
#include <cerrno>
#include <cstring>

namespace reticle {
namespace {

static_assert(std::endian::native == std::endian::little, "the structures here are the file's own bytes");

constexpr uint64_t mostManifestBytes = uint64_t{2} << 30;
constexpr uint64_t mostIndexBytes = uint64_t{1} << 30;

using TraceMark = std::array<char, 8>;
constexpr TraceMark traceStart{'\x89', 'R', 'T', 'R', 'A', 'C', 'E', '\n'};
constexpr TraceMark traceEnd{'R', 'T', 'R', 'A', 'C', 'E', 'N', 'D'};

struct TraceHeader {
    TraceMark mark = traceStart;
    uint64_t version = manifestVersion;
};

struct TraceFooter {
    uint64_t entries = 0;
    ContentHash indexHash{};
    TraceMark mark = traceEnd;
};

template <class T>
std::span<const std::byte> bytesOfValue(const T& value) {
    return std::as_bytes(std::span(&value, 1));
}

} // namespace

ContentHash contentHash(std::span<const std::byte> bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.low64, hash.high64};
}

TraceWriter::TraceWriter(AppendBytes append) : append_(std::move(append)) {
    write(bytesOfValue(TraceHeader{}));
}

TraceEntry TraceWriter::store(std::span<const std::byte> bytes, const ContentHash& hash) {
    const size_t room = ZSTD_compressBound(bytes.size());
    const auto packed = std::make_unique_for_overwrite<std::byte[]>(room);
    const size_t size = ZSTD_compress(packed.get(), room, bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0)
        fail("cannot-write", "cannot compress: {}", ZSTD_getErrorName(size));
    const TraceEntry entry{position_, size, bytes.size(), hash};
    write({packed.get(), size});
    return entry;
}

void TraceWriter::finish(std::span<const TraceEntry> index) {
    write(std::as_bytes(index));
    write(bytesOfValue(TraceFooter{index.size(), contentHash(std::as_bytes(index))}));
}

void TraceWriter::write(std::span<const std::byte> bytes) {
    append_(bytes);
    position_ += bytes.size();
}

TraceReader::TraceReader(const std::string& path)
    : path_(path), file_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    struct stat status {};
    if (file_.get() < 0 || ::fstat(file_.get(), &status) != 0)
        failAt("cannot-open", path, 0, fmt::format("cannot open: {}", std::strerror(errno)));
    if (!S_ISREG(status.st_mode))
        failAt("cannot-open", path, 0, "cannot read: a trace must be an ordinary file");
    size_ = status.st_size;
}

template <class T>
T TraceReader::readValue(uint64_t offset) const {
    T value{};
    read(offset, std::as_writable_bytes(std::span(&value, 1)));
    return value;
}

std::vector<TraceEntry> TraceReader::readIndex() const {
    if (size_ < sizeof(TraceMark) || readValue<TraceMark>(0) != traceStart)
        failAt("corrupt", path_, 0, "this is not a Reticle trace");
    if (const uint64_t version = readValue<TraceHeader>(0).version; version > manifestVersion)
        failAt("unsupported", path_, 0, laterVersionMessage(version));
    expect(size_ >= sizeof(TraceHeader) + sizeof(TraceFooter), "it is cut short");
    const uint64_t indexEnd = size_ - sizeof(TraceFooter);
    const auto footer = readValue<TraceFooter>(indexEnd);
    expect(footer.mark == traceEnd, "it is cut short");
    expect(footer.entries >= 1 && footer.entries <= indexEnd / sizeof(TraceEntry),
           "its index has a wrong size");
    expectAtMost(footer.entries * sizeof(TraceEntry), mostIndexBytes, "the trace's index");

    std::vector<TraceEntry> index(footer.entries);
    const auto bytes = std::as_writable_bytes(std::span(index));
    read(indexEnd - bytes.size(), bytes);
    expect(contentHash(bytes) == footer.indexHash, "its index fails its checksum");
    checkEntries(index);
    return index;
}

void TraceReader::checkEntries(std::span<const TraceEntry> index) const {
    expectAtMost(index.back().size, mostManifestBytes, "the trace's manifest");
    uint64_t total = 0;
    for (const TraceEntry& entry : index) {
        expectAtMost(entry.size, limits::resourceBytes, "a part of the trace");
        total += entry.size;
    }
    expectAtMost(total, limits::frameBytes, "the trace");
    // No zstd block of 4 bytes holds more than 128 KiB.
    for (const TraceEntry& entry : index)
        expect(entry.offset <= size_ && entry.storedSize <= size_ - entry.offset &&
                   entry.size >> 15 <= entry.storedSize,
               "its index points outside it");
}

Bytes TraceReader::load(const TraceEntry& entry) const {
    requireRoom(entry.storedSize + entry.size, "a part of " + path_);
    Bytes packed(entry.storedSize);
    read(entry.offset, packed);
    expect(ZSTD_getFrameContentSize(packed.data(), packed.size()) == entry.size, "a part has a wrong size");
    Bytes bytes(entry.size);
    const size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
    expect(size == entry.size && contentHash(bytes) == entry.hash, "a part fails its checksum");
    return bytes;
}

void TraceReader::expect(bool holds, const char* otherwise) const {
    if (!holds)
        failAt("corrupt", path_, 0, fmt::format("the trace is damaged: {}", otherwise));
}

void TraceReader::expectAtMost(uint64_t bytes, uint64_t most, const char* what) const {
    if (bytes > most)
        failAt(
            "too-large", path_, 0,
            fmt::format("{} unpacks to {}; the most is {}", what, spelledBytes(bytes), spelledBytes(most)));
}

void TraceReader::read(uint64_t offset, std::span<std::byte> bytes) const {
    while (!bytes.empty()) {
        const ssize_t count = ::pread(file_.get(), bytes.data(), bytes.size(), offset);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0)
            failAt("cannot-open", path_, 0, fmt::format("cannot read: {}", std::strerror(errno)));
        expect(count != 0, "it is cut short");
        offset += count;
        bytes = bytes.subspan(count);
    }
}

} // namespace reticle
