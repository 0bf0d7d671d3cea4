#include "frame/trace/trace_file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/process.h"
#include "frame/trace/manifest.h"
#include "frame/validate/validate.h"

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

static_assert(std::endian::native == std::endian::little, "the structures below are the file's own bytes");

using TraceMark = std::array<char, 8>;
constexpr TraceMark traceStart{'\x89', 'R', 'T', 'R', 'A', 'C', 'E', '\n'};
constexpr TraceMark traceEnd{'R', 'T', 'R', 'A', 'C', 'E', 'N', 'D'};

struct TraceHeader {
    TraceMark mark = traceStart;
    uint64_t version = manifestVersion;
};

using ContentHash = std::array<uint64_t, 2>;

struct TraceEntry {
    uint64_t offset = 0;
    uint64_t storedSize = 0;
    uint64_t size = 0;
    ContentHash hash{};
};

struct TraceFooter {
    uint64_t entries = 0; // The last is the manifest.
    ContentHash indexHash{};
    TraceMark mark = traceEnd;
};

template <class T>
std::span<const std::byte> bytesOfValue(const T& value) {
    return std::as_bytes(std::span(&value, 1));
}

ContentHash contentHash(std::span<const std::byte> bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.low64, hash.high64};
}

class TraceWriter {
public:
    explicit TraceWriter(const AppendBytes& append) : append_(append) { write(bytesOfValue(TraceHeader{})); }

    uint64_t numberOf(const Blob& blob) {
        if (const auto known = byIdentity_.find(blob.identity()); known != byIdentity_.end())
            return known->second;
        const auto [entry, isNew] = byHash_.emplace(contentHash(blob.bytes()), index_.size());
        if (isNew)
            store(blob.bytes(), entry->first);
        return byIdentity_[blob.identity()] = entry->second;
    }

    void finish(std::span<const std::byte> manifest) {
        store(manifest, contentHash(manifest));
        const auto index = std::as_bytes(std::span(index_));
        write(index);
        write(bytesOfValue(TraceFooter{index_.size(), contentHash(index)}));
    }

private:
    void write(std::span<const std::byte> bytes) {
        append_(bytes);
        position_ += bytes.size();
    }

    void store(std::span<const std::byte> bytes, const ContentHash& hash) {
        const size_t room = ZSTD_compressBound(bytes.size());
        const auto packed = std::make_unique_for_overwrite<std::byte[]>(room);
        const size_t size =
            ZSTD_compress(packed.get(), room, bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
        if (ZSTD_isError(size) != 0)
            fail("cannot-write", "cannot compress: {}", ZSTD_getErrorName(size));
        index_.push_back({position_, size, bytes.size(), hash});
        write({packed.get(), size});
    }

    const AppendBytes& append_;
    uint64_t position_ = 0;
    std::vector<TraceEntry> index_;
    std::map<ContentHash, uint64_t> byHash_;
    std::map<uint64_t, uint64_t> byIdentity_;
};

// It keeps the file open, so a trace that is replaced or deleted meanwhile still loads.
class TraceReader {
public:
    explicit TraceReader(const std::string& path)
        : path_(path), file_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
        struct stat status {};
        if (file_.get() < 0 || ::fstat(file_.get(), &status) != 0)
            failAt("cannot-open", path, 0, fmt::format("cannot open: {}", std::strerror(errno)));
        if (!S_ISREG(status.st_mode))
            failAt("cannot-open", path, 0, "cannot read: a trace must be an ordinary file");
        size_ = status.st_size;
    }

    std::vector<TraceEntry> readIndex() const {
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

        std::vector<TraceEntry> index(footer.entries);
        const auto bytes = std::as_writable_bytes(std::span(index));
        read(indexEnd - bytes.size(), bytes);
        expect(contentHash(bytes) == footer.indexHash, "its index fails its checksum");
        // No zstd block of 4 bytes holds more than 128 KiB.
        for (const TraceEntry& entry : index)
            expect(entry.offset <= size_ && entry.storedSize <= size_ - entry.offset &&
                       entry.size >> 15 <= entry.storedSize,
                   "its index points outside it");
        return index;
    }

    Bytes load(const TraceEntry& entry) const {
        Bytes packed(entry.storedSize);
        read(entry.offset, packed);
        expect(ZSTD_getFrameContentSize(packed.data(), packed.size()) == entry.size,
               "a part has a wrong size");
        Bytes bytes(entry.size);
        const size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
        expect(size == entry.size && contentHash(bytes) == entry.hash, "a part fails its checksum");
        return bytes;
    }

private:
    void expect(bool holds, const char* otherwise) const {
        if (!holds)
            failAt("corrupt", path_, 0, fmt::format("the trace is damaged: {}", otherwise));
    }

    void read(uint64_t offset, std::span<std::byte> bytes) const {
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

    template <class T>
    T readValue(uint64_t offset) const {
        T value{};
        read(offset, std::as_writable_bytes(std::span(&value, 1)));
        return value;
    }

    std::string path_;
    FileDescriptor file_;
    uint64_t size_ = 0;
};

} // namespace

void saveTrace(const Frame& frame, const std::string& path) {
    validateFrame(frame);
    writeFileInParts(path, [&](const AppendBytes& append) {
        TraceWriter writer(append);
        const std::string manifest =
            writeManifest(frame, [&](const Blob& blob) { return writer.numberOf(blob); });
        writer.finish(std::as_bytes(std::span(manifest)));
    });
}

Frame loadTrace(const std::string& path) {
    const auto reader = std::make_shared<const TraceReader>(path);
    std::vector<TraceEntry> index = reader->readIndex();
    const Bytes manifest = reader->load(index.back());
    index.pop_back();
    std::vector<Blob> blobs;
    blobs.reserve(index.size());
    for (const TraceEntry& entry : index)
        blobs.emplace_back(entry.size, [reader, entry] { return reader->load(entry); });
    try {
        Frame frame = readManifest(
            {reinterpret_cast<const char*>(manifest.data()), manifest.size()}, [&](uint64_t number) {
                if (number >= blobs.size())
                    fail("corrupt", "the manifest names blob {}, which the file lacks", number);
                return blobs[number];
            });
        validateFrame(frame);
        return frame;
    } catch (const Error& error) {
        if (error.code() == "unsupported")
            failAt("unsupported", path, 0, error.what());
        failAt("corrupt", path, 0, fmt::format("the trace is damaged: {}", error.what()));
    }
}

} // namespace reticle
