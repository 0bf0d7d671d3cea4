// Finds the layer's record of an instance or a device from any of its dispatchable handles, with no lock.
#pragma once

#include <atomic>
#include <cstring>

namespace reticle::layer {

// A dispatchable object starts with a pointer that it shares with its instance or its device.
inline const void* dispatchKeyOf(const void* handle) {
    const void* key = nullptr;
    std::memcpy(&key, handle, sizeof key);
    return key;
}

template <class Owner>
class DispatchList {
public:
    void add(const void* handle, Owner* owner) {
        const void* const key = dispatchKeyOf(handle);
        for (Node* node = first_; node != nullptr; node = node->next) {
            if (Owner* vacant = nullptr; node->owner.compare_exchange_strong(vacant, owner)) {
                node->key = key;
                return;
            }
        }
        auto* node = new Node{key, owner, first_};
        while (!first_.compare_exchange_weak(node->next, node))
            continue;
    }

    Owner* find(const void* handle) const {
        const Node* node = nodeOf(handle);
        return node != nullptr ? node->owner.load() : nullptr;
    }

    void remove(const void* handle) {
        if (Node* node = nodeOf(handle)) {
            node->key = nullptr;
            node->owner = nullptr;
        }
    }

private:
    // Nodes are reused and never freed, so that a search may pass over one that is being removed.
    struct Node {
        std::atomic<const void*> key;
        std::atomic<Owner*> owner;
        Node* next;
    };

    Node* nodeOf(const void* handle) const {
        const void* const key = dispatchKeyOf(handle);
        Node* node = first_;
        while (node != nullptr && node->key != key)
            node = node->next;
        return node;
    }

    std::atomic<Node*> first_ = nullptr;
};

} // namespace reticle::layer
