#include "debugger/live_memory.h"

#include "debugger/overview/outline_of.h"

#include <algorithm>
#include <cstring>

namespace reticle {
namespace {

constexpr uint64_t mostLiveWords = 1 << 22;

struct NamedArray {
    std::string name;
    Location location;
};

void findArrays(const std::string& name, const Location& location, std::vector<NamedArray>& found) {
    if (location.space != Space::Storage && location.space != Space::Shared)
        return;
    const Type& type = *location.type;
    if (type.isArray())
        found.push_back({name, location});
    for (uint32_t index = 0; index < type.members.size(); ++index)
        findArrays(name + "." + type.members[index].name, location.part(index), found);
}

void noteKindsOfWords(const Location& location, uint64_t start, std::vector<LiveMemory::Word>& words) {
    const Type& type = *location.type;
    for (uint32_t index = 0; type.hasParts() && index < type.partCount(); ++index)
        noteKindsOfWords(location.part(index), start, words);
    const uint64_t word = (location.offset - start) / 4;
    if (type.isScalar() && type.bits == 32 && word < words.size())
        words[word] = type.kind == Type::Kind::Float    ? LiveMemory::Word::Float
                      : type.kind == Type::Kind::Signed ? LiveMemory::Word::Signed
                                                        : LiveMemory::Word::Unsigned;
}

std::span<const std::byte> bytesOfArray(Timeline& timeline, const Location& array) {
    const std::vector<BoundDescriptor>& bound = timeline.launch().bindings->descriptors;
    std::span<const std::byte> all;
    if (array.space == Space::Shared)
        all = timeline.sharedMemory();
    else if (array.descriptor < bound.size())
        all = bound[array.descriptor].buffer;
    const uint64_t size = elementCount(array, all.size()) * array.stride();
    all = all.subspan(std::min<uint64_t>(array.offset, all.size()));
    return all.first(std::min<uint64_t>(size, all.size()));
}

void readLiveWords(Timeline& timeline, const Location& array, LiveMemory& memory) {
    const std::span<const std::byte> bytes = bytesOfArray(timeline, array);
    memory.total = bytes.size() / 4;
    memory.words.resize(std::min(memory.total, mostLiveWords));
    std::ranges::copy(bytes.first(4 * memory.words.size()),
                      reinterpret_cast<std::byte*>(memory.words.data()));
    memory.uninitialized.assign(memory.words.size(), false);
    for (size_t word = 0; array.space == Space::Shared && word < memory.words.size(); ++word)
        memory.uninitialized[word] = timeline.sharedState()[array.offset + 4 * word] != 0;
}

// From `since` up to the moment of that number.
void markWrites(Timeline& timeline, const NamedArray& array, uint64_t since, uint64_t moment,
                LiveMemory& memory) {
    goToStep(timeline, since);
    LiveMemory before;
    readLiveWords(timeline, array.location, before);
    for (size_t word = 0; word < memory.words.size(); ++word)
        memory.written[word] = before.words[word] != memory.words[word] ||
                               before.uninitialized[word] != memory.uninitialized[word];
    if (timeline.now().number >= moment)
        return;
    // A write that leaves a word as it was shows only in the assignment.
    const std::string prefix = array.name + "[]";
    const Program& program = timeline.program();
    timeline.forward([&] { return timeline.now().number >= moment; },
                     [&](const Op& op) {
                         const Product& product = program.symbols.products[op.operation.immediate];
                         if (product.name != prefix || product.indexes == 0)
                             return;
                         const uint64_t index =
                             timeline.batch().row(program.operands(op)[0])[timeline.lane()];
                         const uint64_t stride = array.location.stride();
                         for (uint64_t word = index * stride / 4;
                              4 * word < (index + 1) * stride && word < memory.words.size(); ++word)
                             memory.written[word] = true;
                     });
}

} // namespace

LiveMemory Session::memory(const std::string& name, uint64_t since) {
    LiveMemory memory;
    state_->stepper().excursion([&](Timeline& timeline) {
        const Symbols& symbols = timeline.program().symbols;
        std::vector<NamedArray> arrays;
        for (const Handle<Symbol> global : symbols.globals)
            findArrays(symbols[global].name, symbols[global].location, arrays);
        for (const NamedArray& array : arrays)
            memory.names.push_back(array.name);
        const auto array = name.empty() ? arrays.begin() : std::ranges::find(arrays, name, &NamedArray::name);
        if (array == arrays.end())
            return;
        const Location& location = array->location;
        memory.name = array->name;
        memory.type = toString(*location.type, spellingOf(symbols));
        memory.element.assign(std::max(location.stride() / 4, 1U), LiveMemory::Word::Unsigned);
        noteKindsOfWords(location.part(0), location.offset, memory.element);
        readLiveWords(timeline, location, memory);
        memory.written.assign(memory.words.size(), false);
        markWrites(timeline, *array, since, timeline.now().number, memory);
    });
    return memory;
}

} // namespace reticle
