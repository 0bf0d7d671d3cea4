// A list whose copies share their items until one of them is changed.
#pragma once

#include <initializer_list>
#include <memory>
#include <vector>

namespace reticle {

template <class Item>
class SharedList {
public:
    SharedList() = default;
    SharedList(std::vector<Item> items) : items_(std::make_shared<std::vector<Item>>(std::move(items))) {}
    SharedList(std::initializer_list<Item> items) : SharedList(std::vector<Item>(items)) {}

    size_t size() const { return items_ ? items_->size() : 0; }
    bool empty() const { return size() == 0; }
    const Item* begin() const { return items_ ? items_->data() : nullptr; }
    const Item* end() const { return begin() + size(); }
    const Item& operator[](size_t index) const { return (*items_)[index]; }

    std::vector<Item>& edit() {
        if (items_.use_count() != 1)
            items_ = std::make_shared<std::vector<Item>>(begin(), end());
        return *items_;
    }
    void push_back(Item item) { edit().push_back(std::move(item)); }

    // Equal for lists that share their items, so that work on them can be done once.
    const void* identity() const { return items_.get(); }

private:
    std::shared_ptr<std::vector<Item>> items_;
};

} // namespace reticle
