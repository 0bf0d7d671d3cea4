#include "frame/trace/trace_file.h"

#include "base/error.h"
#include "base/memory/room.h"
#include "frame/trace/container.h"
#include "frame/trace/manifest.h"
#include "frame/validate/validate.h"

namespace reticle {
namespace {

// Equal contents get one entry.
class BlobNumbers {
public:
    explicit BlobNumbers(TraceWriter& writer) : writer_(writer) {}

    uint64_t of(const Blob& blob) {
        if (const auto known = byIdentity_.find(blob.identity()); known != byIdentity_.end())
            return known->second;
        const auto [entry, isNew] = byHash_.emplace(contentHash(blob.bytes()), index.size());
        if (isNew)
            index.push_back(writer_.store(blob.bytes(), entry->first));
        return byIdentity_[blob.identity()] = entry->second;
    }

    std::vector<TraceEntry> index;

private:
    TraceWriter& writer_;
    std::map<ContentHash, uint64_t> byHash_;
    std::map<uint64_t, uint64_t> byIdentity_;
};

// Whoever opens a trace goes on to read every module, for its source.
void requireRoomForModules(const Frame& frame) {
    uint64_t bytes = 0;
    for (const Shader& shader : frame.shaders)
        bytes += shader.spirv.size();
    requireRoom(bytes, "its shaders");
}

} // namespace

void saveTrace(const Frame& frame, const std::string& path) {
    validateFrame(frame);
    writeFileInParts(path, [&](const AppendBytes& append) {
        TraceWriter writer(append);
        BlobNumbers numbers(writer);
        const std::string text = writeManifest(frame, [&](const Blob& blob) { return numbers.of(blob); });
        const auto manifest = std::as_bytes(std::span(text));
        numbers.index.push_back(writer.store(manifest, contentHash(manifest)));
        writer.finish(numbers.index);
    });
}

Frame loadTrace(const std::string& path) {
    const auto reader = std::make_shared<const TraceReader>(path);
    const std::vector<TraceEntry> index = reader->readIndex();
    const Bytes manifest = reader->load(index.back());
    std::vector<Blob> blobs(index.size() - 1);
    const auto blobNumbered = [&](uint64_t number) {
        if (number >= blobs.size())
            fail("corrupt", "the manifest names blob {}, which the file lacks", number);
        if (const TraceEntry& entry = index[number]; blobs[number].identity() == 0)
            blobs[number] = Blob(entry.size, [reader, entry] { return reader->load(entry); });
        return blobs[number];
    };
    try {
        Frame frame =
            readManifest({reinterpret_cast<const char*>(manifest.data()), manifest.size()}, blobNumbered);
        validateFrame(frame);
        requireRoomForModules(frame);
        return frame;
    } catch (const Error& error) {
        if (error.code() != "corrupt" && error.code() != "invalid-frame")
            failAt(error.code().c_str(), path, 0, error.what());
        failAt("corrupt", path, 0, fmt::format("the trace is damaged: {}", error.what()));
    }
}

} // namespace reticle
