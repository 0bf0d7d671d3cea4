#include "frame/trace/manifest.h"

#include "base/error.h"
#include "base/memory/room.h"
#include "frame/trace/manifest_parser.h"
#include "frame/trace/schema.h"
#include "frame/validate/limits.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reticle {
namespace {

using Json = nlohmann::json;

template <class T>
constexpr bool isJsonList = requires(T& list) {
    std::size(list);
};

// A long array of descriptors is spelled out once. Where it comes again, it is its number among such arrays.
using ArrayNumbers = std::map<const void*, size_t>;

class ManifestWriter {
public:
    ManifestWriter(const std::function<uint64_t(const Blob&)>& numberOf, ArrayNumbers& arrays)
        : numberOf_(numberOf), arrays_(arrays) {}

    template <class T>
    void operator()(const char* name, const T& value) {
        add(name, write(value));
    }

    template <class T>
    Json write(const T& value) {
        if constexpr (std::is_enum_v<T>) {
            return static_cast<uint32_t>(value);
        } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
            return value;
        } else if constexpr (isJsonList<T>) {
            Json list = Json::array();
            for (const auto& item : value)
                list.push_back(write(item));
            return list;
        } else {
            ManifestWriter members(numberOf_, arrays_);
            if (!isUnused(value))
                schema::fields(members, const_cast<T&>(value));
            return std::move(members.object_);
        }
    }

private:
    static bool isUnused(const ImageView& view) { return !view.image; }
    static bool isUnused(const BufferRange& range) { return !range.buffer; }
    static bool isUnused(const auto&) { return false; }

    void add(const char* name, Json value) {
        if (!value.is_null())
            object_[name] = std::move(value);
    }

    Json write(float value) { return std::isfinite(value) ? Json(value) : Json(fmt::format("{}", value)); }
    Json write(const Blob& blob) { return blob.empty() ? Json() : Json(numberOf_(blob)); }

    template <class T>
    Json write(const std::map<uint32_t, T>& numbers) {
        return numbers;
    }

    template <class T>
    Json write(const Handle<T>& handle) {
        return handle ? Json(handle.index) : Json();
    }

    template <class T>
    Json write(const std::optional<T>& value) {
        return value ? write(*value) : Json();
    }

    Json write(const SharedList<Descriptor>& elements) {
        if (elements.size() >= longDescriptorArray)
            if (const auto [entry, isNew] = arrays_.emplace(elements.identity(), arrays_.size()); !isNew)
                return entry->second;
        return write(std::span(elements));
    }

    Json write(const Action& action) {
        Json object = std::visit([this](const auto& chosen) { return write(chosen); }, action);
        object["type"] = schema::actionNames[action.index()];
        return object;
    }

    const std::function<uint64_t(const Blob&)>& numberOf_;
    ArrayNumbers& arrays_;
    Json object_;
};

// What lasts through the reading of one manifest.
struct ManifestReading {
    const std::function<Blob(uint64_t)>& blobNumbered;
    std::vector<SharedList<Descriptor>> arrays;
    uint64_t listBytes = 0;

    // An item that is left at its defaults takes a hundred times the room of its text.
    void makeRoom(uint64_t bytes) {
        constexpr uint64_t mostListBytes = uint64_t{16} << 30;
        constexpr uint64_t checkedEvery = 1 << 20;
        const uint64_t before = std::exchange(listBytes, listBytes + bytes);
        if (listBytes > mostListBytes)
            fail("too-large", "the manifest's lists would take more than {}", spelledBytes(mostListBytes));
        if (listBytes / checkedEvery != before / checkedEvery)
            requireRoom(listBytes, "the manifest's lists");
    }
};

// Stands at one value of the document.
class ManifestReader {
public:
    ManifestReader(const Json& json, ManifestReading& reading, const char* path)
        : json_(json), reading_(reading), name_(path) {}

    // Reads this value as the next item of the list that its path names.
    template <class T>
    void appendTo(std::vector<T>& list, size_t most) const {
        if (list.size() == most)
            fail("too-large", "{} has more than {} items", path(), most);
        // While a vector grows, it has its items twice.
        reading_.makeRoom(2 * sizeof(T));
        list.emplace_back();
        if (!json_.is_null())
            ManifestReader(json_, *this, nullptr, list.size() - 1).read(list.back());
    }

    template <class T>
    void operator()(const char* name, T& value) const {
        if (const auto found = json_.find(name); found != json_.end() && !found->is_null())
            ManifestReader(*found, *this, name).read(value);
    }

    template <class T>
    void read(T& value) const {
        if constexpr (std::is_enum_v<T>) {
            value = static_cast<T>(unsignedUpTo(sizeof(T) == 1 ? UINT8_MAX : INT32_MAX));
        } else if constexpr (std::is_integral_v<T>) {
            value = unsignedUpTo(std::numeric_limits<T>::max());
        } else if constexpr (isJsonList<T>) {
            expect(json_.is_array(), "a list");
            if constexpr (requires { value.resize(0); }) {
                reading_.makeRoom(json_.size() * sizeof value[0]);
                value.resize(json_.size());
            }
            expect(json_.size() == std::size(value), "a list of another length");
            for (size_t i = 0; i < json_.size(); ++i)
                if (!json_[i].is_null())
                    ManifestReader(json_[i], *this, nullptr, i).read(value[i]);
        } else {
            expect(json_.is_object(), "an object");
            schema::fields(*this, value);
        }
    }

private:
    ManifestReader(const Json& json, const ManifestReader& parent, const char* name, size_t index = 0)
        : json_(json), reading_(parent.reading_), parent_(&parent), name_(name), index_(index) {}

    std::string path() const {
        if (parent_ == nullptr)
            return name_;
        return parent_->path() + (name_ != nullptr ? fmt::format(".{}", name_) : fmt::format("[{}]", index_));
    }

    void expect(bool holds, const char* what) const {
        if (!holds)
            fail("corrupt", "{} should be {}", path(), what);
    }

    uint64_t unsignedUpTo(uint64_t most) const {
        expect(json_.is_number_unsigned() && json_.get<uint64_t>() <= most, "a whole number in its range");
        return json_.get<uint64_t>();
    }

    void read(int32_t& value) const {
        expect(json_.is_number_integer() && json_.get<double>() == json_.get<int32_t>(), "a 32-bit integer");
        value = json_.get<int32_t>();
    }

    void read(bool& value) const {
        expect(json_.is_boolean(), "true or false");
        value = json_.get<bool>();
    }

    void read(float& value) const {
        if (json_.is_number()) {
            value = json_.get<float>();
            return;
        }
        std::string name;
        read(name);
        value = std::strtof(name.c_str(), nullptr);
        expect(!std::isfinite(value), "a number");
    }

    void read(std::string& value) const {
        expect(json_.is_string(), "text");
        value = json_.get<std::string>();
    }

    void read(Blob& blob) const { blob = reading_.blobNumbered(unsignedUpTo(UINT64_MAX)); }

    template <class T>
    void read(std::map<uint32_t, T>& numbers) const {
        std::vector<std::array<T, 2>> pairs;
        read(pairs);
        for (const auto& [key, number] : pairs) {
            expect(key <= UINT32_MAX, "a list of pairs that start with 32-bit numbers");
            numbers[key] = number;
        }
    }

    template <class T>
    void read(Handle<T>& handle) const {
        read(handle.index);
    }

    template <class T>
    void read(std::optional<T>& value) const {
        read(value.emplace());
    }

    void read(SharedList<Descriptor>& elements) const {
        if (json_.is_number()) {
            const uint64_t number = unsignedUpTo(UINT32_MAX);
            expect(number < reading_.arrays.size(), "the number of an earlier array");
            elements = reading_.arrays[number];
            return;
        }
        read(elements.edit());
        if (elements.size() >= longDescriptorArray)
            reading_.arrays.push_back(elements);
    }

    template <size_t Index = 0>
    void readAction(Action& action, const std::string& type) const {
        if constexpr (Index == schema::actionNames.size())
            fail("unsupported", "{} is a '{}', which this version of Reticle does not know", path(), type);
        else if (type == schema::actionNames[Index])
            read(action.emplace<Index>());
        else
            readAction<Index + 1>(action, type);
    }

    void read(Action& action) const {
        std::string type;
        (*this)("type", type);
        expect(!type.empty(), "an object with a type");
        readAction(action, type);
    }

    const Json& json_;
    ManifestReading& reading_;
    const ManifestReader* parent_ = nullptr;
    const char* name_ = nullptr;
    size_t index_ = 0;
};

} // namespace

std::string laterVersionMessage(uint64_t version) {
    return fmt::format("the trace has format version {}, and this Reticle reads up to version {}", version,
                       manifestVersion);
}

std::string writeManifest(const Frame& frame, const std::function<uint64_t(const Blob&)>& numberOf) {
    ArrayNumbers arrays;
    Json json = ManifestWriter(numberOf, arrays).write(frame);
    json["version"] = manifestVersion;
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Frame readManifest(std::string_view json, const std::function<Blob(uint64_t)>& blobNumbered) {
    constexpr size_t mostCalls = size_t{1} << 25;
    ManifestReading reading{blobNumbered};
    std::vector<Command> commands;
    std::vector<ApiCall> calls;
    const auto takeCommand = [&](const Json& item) {
        ManifestReader(item, reading, "manifest.commands").appendTo(commands, limits::items);
    };
    const auto takeCall = [&](const Json& item) {
        ManifestReader(item, reading, "manifest.capture.calls").appendTo(calls, mostCalls);
    };
    const Json document = parseManifest(json, {takeCommand, takeCall});
    const ManifestReader reader(document, reading, "manifest");
    uint32_t version = 0;
    reader("version", version);
    if (version == 0)
        fail("corrupt", "the manifest has no version");
    if (version > manifestVersion)
        throw Error("unsupported", laterVersionMessage(version));
    Frame frame;
    reader.read(frame);
    frame.commands = std::move(commands);
    if (frame.capture)
        frame.capture->calls = std::move(calls);
    return frame;
}

} // namespace reticle
