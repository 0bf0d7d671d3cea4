// The buffers and images of a frame that is being captured. One joins the frame when a command first uses it,
// with what it holds before that submission runs. All of this needs Device::mutex.
#pragma once

#include "capture/layer/contents/memory_index.h"
#include "capture/layer/readback/resource_reader.h"

#include <set>

namespace reticle::layer {

enum class Usage : uint8_t {
    Read,
    Write,     // It may also read.
    Overwrite, // All of it, so that what it held does not matter.
};

// Adds to CaptureRecord::unsupported, once.
void noteUnsupported(Frame& frame, const std::string& what);

class CapturedResources {
public:
    CapturedResources(Device& device, Frame& frame, ResourceReader& reader)
        : device_(device), frame_(frame), reader_(reader), index_(device) {}

    // While a submission is played back. Each fails for a resource that a frame cannot hold.
    BufferRange use(const std::shared_ptr<BufferObject>& buffer, uint64_t offset, uint64_t size, Usage usage);
    ResourceId use(const std::shared_ptr<ImageObject>& image, uint32_t plane, Usage usage);
    ImageView use(const ImageViewObject& view, Usage usage);
    void useAddressable(Usage usage);
    // Its contents have become undefined.
    void discard(const ImageObject& image) { discarded_.insert(image.id); }
    // A buffer of the layer's own, for bytes that the application gave in some other way.
    ResourceId addConstants(const std::string& label, Bytes bytes);
    // A frame's buffers never share bytes, so what was written to one is copied to those that alias it.
    std::vector<Command> takeAliasCopies();

    // Before the submission runs: reads what is new, and gives what the host has written to the rest.
    std::vector<Command> prepare();
    // After it has run: what it wrote must not be taken for the host's next time.
    void absorbDeviceWrites();
    // Before a queue starts to wait: reads all that may be needed while nothing can be read.
    void readAhead();

    Bytes bytesOf(const BufferRange& range);
    std::vector<ResourceId> resourcesOf(uint64_t objectId) const;
    void finish();

private:
    struct ByteRange {
        uint64_t begin = UINT64_MAX;
        uint64_t end = 0;
        // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the generated 0 for a pointer.
        auto operator<=>(const ByteRange&) const = default;
    };

    struct Entry {
        ResourceId id;
        std::shared_ptr<BufferObject> buffer; // One of these two.
        std::shared_ptr<ImageObject> image;
        uint32_t plane = 0;
        bool isRead = false;
        bool needsContents = true;
        bool isDiscarded = false; // Before its first use.
        bool isLate = false;      // It can be read only after the submission that acquires it.
        bool wasEverWritten = false;
        ByteRange used;              // By this submission.
        std::set<ByteRange> written; // By those that have not been absorbed.
        Bytes shadow; // What the replay will hold here. Empty while that is its first contents.
        uint64_t hostCopies = 0;

        ResourceObject& object() const { return buffer ? static_cast<ResourceObject&>(*buffer) : *image; }
    };

    Entry& enter(Entry entry, Resource resource);
    Entry& touch(const std::shared_ptr<BufferObject>& buffer, ByteRange range, Usage usage);
    void mark(Entry& entry, ByteRange range, Usage usage);
    bool isSafeToRead(const ImageObject& image, bool isDiscarded);
    void readFirstContents(Entry& entry);
    void findBufferWrites(Entry& entry, std::vector<Command>& writes);
    void findImageWrites(Entry& entry, std::vector<Command>& writes);
    void absorb(Entry& entry);
    Bytes& shadowOf(Entry& entry);
    std::span<const std::byte> heldBytes(const Entry& entry) const;
    template <class Work>
    void reading(const Entry& entry, const Work& work);

    using PlaneKey = std::pair<uint64_t, uint32_t>; // An object's id and a plane.

    Device& device_;
    Frame& frame_;
    ResourceReader& reader_;
    MemoryIndex index_;
    std::map<PlaneKey, Entry> entries_;
    std::map<PlaneKey, Blob> readAhead_;
    std::map<std::pair<std::string, Bytes>, ResourceId> constants_;
    std::vector<Entry*> used_;
    std::vector<Entry*> unabsorbed_;
    std::vector<std::pair<Entry*, ByteRange>> aliasedWrites_;
    std::set<uint64_t> discarded_;
    std::optional<Usage> addressUsage_; // In this submission.
    bool hasUsedAddresses_ = false;
};

} // namespace reticle::layer
