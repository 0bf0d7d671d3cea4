#include "interpreter/lower/followed_local.h"

#include "interpreter/lower/marking.h"
#include "interpreter/module/debug_info/debug_types.h"

#include <algorithm>
#include <charconv>

namespace reticle {
namespace {

// The parts that a member's name, a swizzle or a number stands for. None when it means nothing here.
std::vector<uint32_t> partsNamed(const Type& type, const std::string& name) {
    uint32_t index = std::ranges::find(type.members, name, &Member::name) - type.members.begin();
    const bool isNumber = std::from_chars(name.data(), name.data() + name.size(), index).ec == std::errc();
    if (isNumber || type.kind == Type::Kind::Struct)
        return type.hasParts() && index < type.partCount() ? std::vector{index} : std::vector<uint32_t>();
    std::vector<uint32_t> components;
    for (const char letter : name) {
        const size_t found = std::string_view("xyzwrgbastpq").find(letter);
        if (type.kind != Type::Kind::Vector || found == std::string_view::npos || found % 4 >= type.count)
            return {};
        components.push_back(found % 4);
    }
    return components;
}

void countWords(const Type& type, std::span<const std::string> path, std::span<int> counts) {
    const std::vector<uint32_t> parts =
        path.empty() ? std::vector<uint32_t>() : partsNamed(type, path.front());
    for (const uint32_t part : parts)
        countWords(type.part(part), path.subspan(1),
                   counts.subspan(type.firstWordOf(part), type.part(part).words));
    if (parts.empty())
        for (int& count : counts)
            ++count;
}

// A module may hold a bool as an integer, and a debug type may be narrower than the value.
bool hasSameWords(const Type& a, const Type& b) {
    if (a.isNumeric() && b.isNumeric())
        return a.words == b.words &&
               (a.scalar().kind == Type::Kind::Float) == (b.scalar().kind == Type::Kind::Float) &&
               (a.scalar().bits == b.scalar().bits || &a.scalar() == &boolType());
    return a.words == b.words;
}

} // namespace

bool isHeldAsValue(const Type& type) {
    return type.words != 0 &&
           (type.kind != Type::Kind::Pointer || type.storage == spv::StorageClassPhysicalStorageBuffer);
}

const Type* followedType(Lowering& lowering, const DebugLocal& local) {
    constexpr uint32_t mostFollowedWords = 1 << 14;
    for (const DebugUpdate& update : local.updates) {
        if (update.value == 0 || update.isPointer || !update.indexes.empty())
            continue;
        const Type& type = lowering.type(lowering.module.definition(update.value).type);
        if (isHeldAsValue(type) && (lowering.debugInfo.isExact || type.words <= mostFollowedWords))
            return &type;
    }
    return describedType(lowering.module, local.debugType, *lowering.ownedTypes);
}

FollowedLocal::FollowedLocal(Lowering& lowering, const DebugLocal& local, const Place& place)
    : lowering_(lowering), local_(local), place_(place) {
    for (const WrittenAssignment& assignment : local.assignments)
        countWords(place.type(), assignment.path,
                   assigned_.try_emplace(assignment.line, place.type().words).first->second);
    lost_ = assigned_;
    for (const DebugUpdate& update : local.updates) {
        const WordCounts kept = wordsOf(update);
        for (auto& [line, words] : lost_)
            for (size_t word = 0; word < words.size(); ++word)
                if (kept[word] != 0 && (update.isPointer || line == update.statement))
                    words[word] = update.isPointer ? 0 : words[word] - 1;
    }
    std::erase_if(lost_, [](const auto& entry) { return *std::ranges::max_element(entry.second) <= 0; });
}

FollowedLocal::WordCounts FollowedLocal::wordsOf(const DebugUpdate& update) const {
    std::vector<std::string> path;
    for (const uint32_t id : update.indexes) {
        const SpirvInstruction& index = lowering_.module.definition(id);
        path.push_back(index.opcode == spv::OpConstant ? std::to_string(index[0]) : "?");
    }
    WordCounts words(place_.type().words);
    countWords(place_.type(), path, words);
    return words;
}

std::optional<Pointer> FollowedLocal::partFor(const DebugUpdate& update) const {
    Pointer part{.place = place_, .name = local_.name};
    for (const uint32_t id : update.indexes) {
        const Entity entity = lowering_.entity(id);
        const Rvalue* const index = std::get_if<Rvalue>(&entity);
        const Type& type = part.place.type();
        if (index == nullptr || !index->type->isInteger() || !type.hasParts() ||
            index->knownBits().value_or(type.kind == Type::Kind::Struct ? UINT32_MAX : 0) >= type.partCount())
            return std::nullopt;
        if (type.kind == Type::Kind::Struct) {
            *part.name += "." + type.members[*index->knownBits()].name;
        } else {
            *part.name += "[]";
            part.indexes.push_back(index->words[0]);
        }
        part.place = partOf(part.place, *index);
    }
    return part;
}

std::optional<std::pair<Place, Place>> FollowedLocal::apply(const DebugUpdate& update) {
    const std::optional<Pointer> part = update.value == 0 ? std::nullopt : partFor(update);
    const Entity entity = part ? lowering_.entity(update.value) : Entity();
    const Pointer* const pointer = std::get_if<Pointer>(&entity);
    const spv::Op source = part ? lowering_.module.definition(update.value).opcode : spv::OpNop;
    if (update.isPointer && source == spv::OpVariable && pointer != nullptr &&
        hasSameWords(part->place.type(), pointer->place.type()))
        return std::pair(pointer->place, part->place);
    if (!part || update.isPointer || pointer != nullptr ||
        !hasSameWords(part->place.type(), *std::get<Rvalue>(entity).type)) {
        forget(wordsOf(update));
        return std::nullopt;
    }
    const Rvalue value = std::get<Rvalue>(entity).as(part->place.type());
    const bool isAssignment = update.statement != 0 && source != spv::OpFunctionParameter;
    const bool isTraced = lowering_.options.tracesValues;
    store(part->place, isAssignment && isTraced ? markFollowedValue(lowering_, *part, value) : value);
    forgetWhatItHides(update);
    if (isAssignment && !isTraced)
        lowering_.tracker.recordAssignment(*part, load(part->place), !lowering_.debugInfo.isExact);
    return std::nullopt;
}

// Once `v.x = ...` is gone, each later value of the whole of `v` has an older x. For a global, whose lines
// may lie in a function that is gone, nothing says when they are passed.
void FollowedLocal::forgetWhatItHides(const DebugUpdate& update) {
    const WordCounts updated = wordsOf(update);
    const auto own = assigned_.find(update.statement);
    for (const auto& [line, lost] : lost_) {
        WordCounts hidden(updated.size());
        bool isWider = local_.isGlobal;
        for (size_t word = 0; word < updated.size(); ++word) {
            isWider |= updated[word] != 0 && assigned_.at(line)[word] == 0;
            const bool isFresh = !local_.isGlobal && own != assigned_.end() && own->second[word] != 0;
            hidden[word] = isFresh ? 0 : std::min(updated[word], lost[word]);
        }
        if (isWider)
            forget(hidden);
    }
}

void FollowedLocal::pass(const PassedLines& lines) {
    if (lines.instance != local_.instance || lines.file != local_.place.file)
        return;
    for (auto lost = lost_.lower_bound(lines.first); lost != lost_.end() && lost->first <= lines.last; ++lost)
        forget(lost->second);
}

void FollowedLocal::forget() {
    forget(WordCounts(place_.type().words, 1));
}

void FollowedLocal::forget(const WordCounts& words) {
    Builder& builder = lowering_.builder;
    for (uint32_t word = 0; word < words.size(); ++word)
        if (words[word] > 0)
            store(placeAt(builder,
                          {.type = &uintType(), .offset = place_.location.offset + uint64_t{4} * word}),
                  unsignedValue(builder, builder.undefined()));
}

} // namespace reticle
