// Immutable bytes that are cheap to copy and may be loaded on first use, from any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace reticle {

using Bytes = std::vector<std::byte>;

class Blob {
public:
    Blob() = default;
    explicit Blob(Bytes bytes);
    // `load` must give `size` bytes, the same each time.
    Blob(size_t size, std::function<Bytes()> load);

    template <class Range>
    static Blob copyOf(const Range& values) {
        const auto bytes = std::as_bytes(std::span(values));
        return Blob(Bytes(bytes.begin(), bytes.end()));
    }

    size_t size() const;
    bool empty() const { return size() == 0; }
    std::span<const std::byte> bytes() const;
    // The same bytes, for one use. If they are not loaded yet, they last only as long as the result.
    Blob borrowed() const;

    template <class T>
    std::span<const T> as() const {
        return {reinterpret_cast<const T*>(bytes().data()), size() / sizeof(T)};
    }

    // Shared by copies and never reused within a process, so it can key a cache. 0 for a default Blob.
    uint64_t identity() const;

private:
    struct Storage;
    std::shared_ptr<Storage> storage_;
};

} // namespace reticle
