// The layer's records of one kind of Vulkan object, by handle. Any thread may use a table.
#pragma once

#include "base/error.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>

namespace reticle::layer {

// Drivers reuse handles, but ids only grow: what is older than an object cannot have meant it.
inline std::atomic<uint64_t> lastObjectId = 0;

struct Tracked {
    uint64_t id = 0;
    const char* kind = "";
    uint32_t number = 0; // Among its kind.
    std::string label;   // Guarded by Device::mutex.

    std::string name() const { return label.empty() ? kind + std::to_string(number) : label; }
};

// Fibonacci hashing, since handles are aligned addresses or small counts.
inline size_t hashOfHandle(const void* handle, unsigned bits) {
    return (reinterpret_cast<uintptr_t>(handle) * 0x9E3779B97F4A7C15ULL) >> (64 - bits);
}

template <class Handle, class Object>
class ObjectTable {
public:
    explicit ObjectTable(const char* kind) : kind_(kind) {}

    // Gives an id to an object that has no handle.
    void identify(Tracked& object) {
        object.id = ++lastObjectId;
        object.kind = kind_;
        object.number = count_++;
    }

    void add(Handle handle, std::shared_ptr<Object> object) {
        identify(*object);
        Shard& shard = shardOf(handle);
        const std::scoped_lock lock(shard.mutex);
        // A driver may give equal objects one handle, which then lasts until each is destroyed.
        Entry& entry = shard.entries[handle];
        if (entry.copies++ == 0)
            entry.object = std::move(object);
    }

    // Gives it back, or null.
    std::shared_ptr<Object> remove(Handle handle) {
        Shard& shard = shardOf(handle);
        const std::scoped_lock lock(shard.mutex);
        const auto found = shard.entries.find(handle);
        if (found == shard.entries.end() || --found->second.copies != 0)
            return nullptr;
        return std::move(shard.entries.extract(found).mapped().object);
    }

    std::shared_ptr<Object> find(Handle handle) const {
        const Shard& shard = shardOf(handle);
        const std::shared_lock lock(shard.mutex);
        const auto found = shard.entries.find(handle);
        return found != shard.entries.end() ? found->second.object : nullptr;
    }

    std::shared_ptr<Object> require(Handle handle) const {
        std::shared_ptr<Object> object = find(handle);
        if (!object)
            fail("unsupported", "its {} is missing or was destroyed", kind_);
        return object;
    }

    // Oldest first.
    std::vector<std::shared_ptr<Object>> all() const {
        std::vector<std::shared_ptr<Object>> objects;
        for (const Shard& shard : shards_) {
            const std::shared_lock lock(shard.mutex);
            for (const auto& [handle, entry] : shard.entries)
                objects.push_back(entry.object);
        }
        std::sort(objects.begin(), objects.end(), [](const auto& a, const auto& b) { return a->id < b->id; });
        return objects;
    }

private:
    struct Entry {
        std::shared_ptr<Object> object;
        uint32_t copies = 0;
    };
    // Threads that use different objects seldom meet at a lock.
    struct alignas(64) Shard {
        mutable std::shared_mutex mutex;
        std::unordered_map<Handle, Entry> entries;
    };
    static constexpr unsigned shardBits = 4;

    Shard& shardOf(Handle handle) const { return shards_[hashOfHandle(handle, shardBits)]; }

    const char* kind_;
    std::atomic<uint32_t> count_ = 0;
    mutable std::array<Shard, 1U << shardBits> shards_;
};

} // namespace reticle::layer
