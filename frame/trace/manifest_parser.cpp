#include "frame/trace/manifest_parser.h"

#include "base/error.h"
#include "base/memory/room.h"

namespace reticle {
namespace {

// The library's own parser with a callback can drop items too, but takes quadratic time over a long list.
class ManifestTree final : public nlohmann::json_sax<nlohmann::json> {
public:
    using Node = nlohmann::json;

    ManifestTree(Node& root, const LongLists& lists) : root_(root), lists_(lists) {}

    bool null() override { return addLeaf(nullptr); }
    bool boolean(bool value) override { return addLeaf(value); }
    bool number_integer(number_integer_t value) override { return addLeaf(value); }
    bool number_unsigned(number_unsigned_t value) override { return addLeaf(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return addLeaf(value); }
    bool string(string_t& value) override { return addLeaf(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(size_t /*size*/) override { return open(Node::object()); }
    bool start_array(size_t /*size*/) override { return open(Node::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }
    bool key(string_t& name) override {
        key_ = std::move(name);
        return true;
    }
    bool parse_error(size_t byte, const std::string& /*token*/, const Node::exception& /*why*/) override {
        fail("corrupt", "the manifest is not JSON, from byte {} on", byte);
    }

private:
    static constexpr size_t deepest = 64;
    static constexpr size_t mostValuesHeld = size_t{1} << 25;
    static constexpr size_t bytesPerValue = 96;

    struct Open {
        Node* node = nullptr;
        bool isCapture = false;
        const std::function<void(const Node&)>* takeItem = nullptr;
        size_t heldBefore = 0;
    };

    Node& add(Node value) {
        if (++held_ > mostValuesHeld)
            fail("too-large", "the manifest has more than {} values besides its commands, or in one of them",
                 mostValuesHeld);
        if (held_ % 4096 == 0)
            requireRoom(held_ * bytesPerValue, "the manifest");
        if (open_.empty())
            return root_ = std::move(value);
        Node& parent = *open_.back().node;
        if (parent.is_object())
            return parent[key_] = std::move(value);
        parent.push_back(std::move(value));
        return parent.back();
    }

    bool addLeaf(Node value) {
        add(std::move(value));
        return endValue();
    }

    bool open(Node container) {
        if (open_.size() == deepest)
            fail("too-large", "the manifest nests more than {} deep", deepest);
        const bool isMember = !open_.empty() && open_.back().node->is_object();
        const bool isOfRoot = isMember && open_.size() == 1;
        Open opened{.isCapture = isOfRoot && key_ == "capture"};
        if (container.is_array() && isOfRoot && key_ == "commands")
            opened.takeItem = &lists_.takeCommand;
        if (container.is_array() && isMember && open_.back().isCapture && key_ == "calls")
            opened.takeItem = &lists_.takeCall;
        opened.node = &add(std::move(container));
        opened.heldBefore = held_;
        open_.push_back(opened);
        return true;
    }

    bool close() {
        open_.pop_back();
        return endValue();
    }

    bool endValue() {
        if (open_.empty() || open_.back().takeItem == nullptr)
            return true;
        const Open& list = open_.back();
        (*list.takeItem)(list.node->back());
        list.node->clear();
        held_ = list.heldBefore;
        return true;
    }

    Node& root_;
    const LongLists& lists_;
    std::vector<Open> open_;
    std::string key_;
    size_t held_ = 0;
};

} // namespace

nlohmann::json parseManifest(std::string_view text, const LongLists& lists) {
    nlohmann::json root;
    ManifestTree tree(root, lists);
    if (!nlohmann::json::sax_parse(text, &tree) || !root.is_object())
        fail("corrupt", "the manifest is not a JSON object");
    return root;
}

} // namespace reticle
