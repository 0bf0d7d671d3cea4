#include "base/blob.h"

#include "base/error.h"

#include <atomic>
#include <mutex>

namespace reticle {
namespace {

uint64_t nextBlobIdentity() {
    static std::atomic<uint64_t> last = 0;
    return ++last;
}

} // namespace

struct Blob::Storage {
    uint64_t identity = nextBlobIdentity();
    size_t size = 0;
    Bytes bytes;
    std::function<Bytes()> load;
    std::mutex loading;
};

Blob::Blob(Bytes bytes) : storage_(std::make_shared<Storage>()) {
    storage_->size = bytes.size();
    storage_->bytes = std::move(bytes);
}

Blob::Blob(size_t size, std::function<Bytes()> load) : storage_(std::make_shared<Storage>()) {
    storage_->size = size;
    storage_->load = std::move(load);
}

size_t Blob::size() const {
    return storage_ ? storage_->size : 0;
}

uint64_t Blob::identity() const {
    return storage_ ? storage_->identity : 0;
}

Blob Blob::borrowed() const {
    if (!storage_)
        return {};
    const std::scoped_lock lock(storage_->loading);
    return storage_->load ? Blob(storage_->size, storage_->load) : *this;
}

std::span<const std::byte> Blob::bytes() const {
    if (!storage_)
        return {};
    const std::scoped_lock lock(storage_->loading);
    if (storage_->load) {
        Bytes loaded = storage_->load();
        if (loaded.size() != storage_->size)
            fail("corrupt", "expected {} bytes of data but found {}", storage_->size, loaded.size());
        storage_->bytes = std::move(loaded);
        storage_->load = nullptr;
    }
    return storage_->bytes;
}

} // namespace reticle
