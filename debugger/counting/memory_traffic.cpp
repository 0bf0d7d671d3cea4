#include "debugger/counting/memory_traffic.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reticle {
namespace {

constexpr uint32_t sectorBytes = 32;
constexpr uint32_t lineBytes = 128;
constexpr uint32_t bankCount = 32;
// A resource up to the first size stays in a core's own cache, and up to the second in the common one.
constexpr uint64_t nearBytes = 64 << 10;
constexpr uint64_t cachedBytes = 8 << 20;

// Images are tiled, so a sector is taken for a block of texels two rows high.
uint64_t sectorOfTexel(uint32_t descriptor, uint32_t x, uint32_t y, uint32_t texelBytes) {
    return uint64_t{descriptor} << 48 | uint64_t{y / 2 % 0x1000000} << 24 |
           x * texelBytes / (sectorBytes / 2) % 0x1000000;
}

uint32_t wrappedTexel(uint32_t coordinateBits, uint32_t size) {
    const auto coordinate = std::bit_cast<float>(coordinateBits);
    return std::isfinite(coordinate)
               ? static_cast<uint32_t>((coordinate - std::floor(coordinate)) * static_cast<float>(size))
               : 0;
}

using Words [[gnu::vector_size(4 * vectorLanes), gnu::aligned(4), gnu::may_alias]] = uint32_t;

uint32_t merged(const Words& words) {
    const auto pairs = std::bit_cast<std::array<uint64_t, vectorLanes / 2>>(words);
    const uint64_t pair = pairs[0] | pairs[1] | pairs[2] | pairs[3];
    return static_cast<uint32_t>(pair | pair >> 32);
}

// Whether the lanes' words are in bounds, and are all one or each in a bank of its own.
bool takesOneTurn(const uint32_t* offsets, uint32_t displacement, LaneMask warp, size_t sharedWords) {
    const Words laneBits{1, 2, 4, 8, 16, 32, 64, 128};
    const uint32_t leader = offsets[std::countr_zero(warp)];
    if (uint64_t{displacement} / 4 + 1 >= sharedWords)
        return false;
    const auto limit = static_cast<uint32_t>(4 * sharedWords - displacement);
    Words banks{};
    Words differences{};
    Words outside{};
    for (size_t first = std::countr_zero(warp) / vectorLanes * vectorLanes; first < std::bit_width(warp);
         first += vectorLanes) {
        const Words own = *reinterpret_cast<const Words*>(offsets + first);
        const auto isMember = Words((laneBits & static_cast<uint32_t>(warp >> first)) == laneBits);
        banks |= (isMember & 1U) << (own + displacement) / 4 % bankCount;
        differences |= isMember & (own ^ leader);
        outside |= isMember & Words(own >= limit);
    }
    return merged(outside) == 0 &&
           (std::popcount(merged(banks)) == std::popcount(warp) || merged(differences) == 0);
}

} // namespace

AtomicSpread& AtomicSpread::operator+=(const AtomicSpread& other) {
    return *this = {std::min(least, other.least), std::max(most, other.most), turns + other.turns};
}

Cost AtomicSpread::contention() const {
    return turns * costOf(CostClass::ContendedAtomic) / ((most - least) / lineBytes + 1);
}

TrafficCounts& TrafficCounts::operator+=(const TrafficCounts& other) {
    for (const auto member :
         {&TrafficCounts::samples, &TrafficCounts::bytesRead, &TrafficCounts::bytesWritten,
          &TrafficCounts::sharedAccesses, &TrafficCounts::bankConflicts, &TrafficCounts::bufferAccesses,
          &TrafficCounts::uncoalesced})
        this->*member += other.*member;
    for (const auto& [op, spread] : other.atomics)
        atomics[op] += spread;
    return *this;
}

// Main memory gives whole lines.
Cost MemoryTraffic::Touched::costOfMisses(uint64_t resourceBytes) const {
    if (resourceBytes <= nearBytes)
        return 0;
    return resourceBytes <= cachedBytes ? misses * costOf(CostClass::CachedSector)
                                        : missedLines * costOf(CostClass::MemoryLine);
}

std::pair<bool, bool> MemoryTraffic::lookUp(uint64_t number) {
    constexpr int indexBits = std::countr_zero(std::tuple_size_v<decltype(cache_)>);
    Sector& entry = cache_[number * 0x9e3779b97f4a7c15U >> (64 - indexBits)];
    const Sector held = std::exchange(entry, {number, access_});
    return {held.number == number && held.lastAccess > groupStart_,
            held.number == number && held.lastAccess == access_};
}

void MemoryTraffic::touch(uint64_t sector, Touched& touched) {
    const auto [isHeld, isRepeated] = lookUp(sector);
    touched.sectors += isRepeated ? 0 : 1;
    if (isHeld)
        return;
    ++touched.misses;
    // Lines share the table, under numbers that no sector has.
    touched.missedLines += lookUp(~(sector / (lineBytes / sectorBytes))).first ? 0 : 1;
}

void MemoryTraffic::countBytes(const Op& op, uint64_t bytes) {
    const Opcode opcode = op.operation.opcode;
    if (opcode != Opcode::StoreMemory && opcode != Opcode::WriteTexel)
        counts_.bytesRead += bytes;
    if (opcode != Opcode::LoadMemory && opcode != Opcode::ReadTexel)
        counts_.bytesWritten += bytes;
}

// Lanes that reach one word share the access, unless it is atomic. Words of one bank take turns.
Cost MemoryTraffic::chargeShared(const Op& op, uint32_t words, const Lanes& lanes, LaneMask warp) {
    const bool isAtomic = op.operation.opcode == Opcode::Atomic;
    const uint32_t displacement = isAtomic ? 0 : op.operation.immediate;
    const uint32_t* const offsets = lanes.operand(op, 1);
    ++counts_.sharedAccesses;
    if (!isAtomic && words == 1 && takesOneTurn(offsets, displacement, warp, sharedSeen_.size()))
        return costOf(CostClass::SharedAccess);
    std::array<uint8_t, bankCount> waiting{};
    uint32_t distinct = 0;
    forEachLane(warp, [&](uint32_t lane) {
        const uint64_t first = (uint64_t{offsets[lane]} + displacement) / 4;
        for (uint64_t word = first; word < std::min(first + words, sharedSeen_.size()); ++word)
            if (std::exchange(sharedSeen_[word], access_) != access_ || isAtomic) {
                ++waiting[word % bankCount];
                ++distinct;
            }
    });
    const uint32_t turns = *std::ranges::max_element(waiting);
    counts_.bankConflicts += turns - (distinct + bankCount - 1) / bankCount;
    return turns * costOf(isAtomic ? CostClass::SharedAtomic : CostClass::SharedAccess);
}

bool MemoryTraffic::countsAsPlainShared(const Op& op, const OpOrigin& origin, const Lanes& lanes) {
    const uint32_t displacement = op.operation.immediate;
    if (op.operation.space != Space::Shared || op.operation.opcode == Opcode::Atomic || origin.words != 1 ||
        lanes.width != maxLanes || uint64_t{displacement} / 4 + 1 >= sharedSeen_.size())
        return false;
    const auto last = static_cast<uint32_t>(4 * sharedSeen_.size() - displacement - 1);
    const auto* const offsets = reinterpret_cast<const Words*>(lanes.operand(op, 1));
    const auto* const active = reinterpret_cast<const Words*>(lanes.row(activeSlot));
    // A lane that is out of bounds takes no bank, so that it counts as a conflict.
    const auto banksFrom = [&](size_t first) {
        Words banks{};
#pragma GCC unroll 4
        for (size_t i = first; i < first + bankCount / vectorLanes; ++i)
            banks |= (active[i] & Words(offsets[i] <= last) & 1U)
                     << (offsets[i] + displacement) / 4 % bankCount;
        return LaneMask{merged(banks)};
    };
    if (std::popcount(banksFrom(0) | banksFrom(bankCount / vectorLanes) << bankCount) !=
        std::popcount(lanes.active))
        return false;
    counts_.sharedAccesses +=
        ((lanes.active & UINT32_MAX) != 0 ? 1 : 0) + (lanes.active >> bankCount != 0 ? 1 : 0);
    return true;
}

Cost MemoryTraffic::chargeBuffer(const Op& op, uint32_t bytes, const Lanes& lanes, LaneMask warp) {
    const Operation& operation = op.operation;
    const bool isAtomic = operation.opcode == Opcode::Atomic;
    const uint32_t displacement = isAtomic ? 0 : operation.immediate;
    const uint32_t* const first = lanes.operand(op, 0);
    const uint32_t* const second = lanes.operand(op, 1);
    const bool isAddress = operation.space == Space::Address;
    Touched touched;
    AtomicSpread spread;
    uint64_t lastSector = UINT64_MAX;
    forEachLane(warp, [&](uint32_t lane) {
        const uint64_t start = displacement + (isAddress ? first[lane] | uint64_t{second[lane]} << 32
                                                         : uint64_t{first[lane]} << 40 | second[lane]);
        if (isAtomic)
            spread += {start, start, 1};
        for (uint64_t sector = start / sectorBytes; sector <= (start + bytes - 1) / sectorBytes; ++sector)
            if (std::exchange(lastSector, sector) != sector)
                touch(sector, touched);
    });
    // A constant that all lanes read is an operand of the instruction that uses it.
    if (operation.space == Space::Uniform || operation.space == Space::PushConstants)
        return touched.sectors > 1 ? touched.sectors * costOf(CostClass::SharedAccess) : 0;

    // A compiler makes one operation of a warp's, if all are on one address.
    if (isAtomic)
        counts_.atomics[&op] += {spread.least, spread.most, spread.least == spread.most ? 1 : spread.turns};
    countBytes(op, uint64_t{bytes} * std::popcount(warp & ~lanes.helpers));
    ++counts_.bufferAccesses;
    // One more is allowed for a run that does not start on a sector.
    counts_.uncoalesced +=
        touched.sectors > (std::popcount(warp) * bytes + sectorBytes - 1) / sectorBytes + 1 ? 1 : 0;
    const std::vector<BoundDescriptor>& descriptors = lanes.bindings->descriptors;
    const uint32_t descriptor = first[std::countr_zero(warp)];
    const uint64_t size =
        !isAddress && descriptor < descriptors.size() ? descriptors[descriptor].buffer.size() : UINT64_MAX;
    // Stores and atomic operations always go on to the common cache.
    const CostClass each = isAtomic                                  ? CostClass::BufferAtomic
                           : operation.opcode == Opcode::StoreMemory ? CostClass::CachedSector
                                                                     : CostClass::NearSector;
    const bool missesMatter = each == CostClass::NearSector || size > cachedBytes;
    return touched.sectors * costOf(each) + (missesMatter ? touched.costOfMisses(size) : 0);
}

Cost MemoryTraffic::chargeImage(const Op& op, const Lanes& lanes, LaneMask warp) {
    const Operation& operation = op.operation;
    const bool filters = operation.opcode == Opcode::Sample || operation.opcode == Opcode::Gather;
    const uint32_t invocations = std::popcount(warp & ~lanes.helpers);
    const Cost least = costOf(classOf(operation, Compiled::AsWritten));
    counts_.samples += filters ? invocations : 0;
    const uint32_t descriptor = lanes.operand(op, 0)[std::countr_zero(warp)];
    const std::vector<BoundDescriptor>& descriptors = lanes.bindings->descriptors;
    if (descriptor >= descriptors.size() || descriptors[descriptor].texture.format == nullptr)
        return least;
    const Texture& texture = descriptors[descriptor].texture;
    const FormatInfo& format = *texture.format;
    if (!filters)
        countBytes(op, uint64_t{format.blockBytes} * invocations);
    const uint32_t texelBytes = std::max(format.blockBytes / (format.blockWidth * format.blockHeight), 1U);
    // The filter takes four bytes of a texel at a time, and mipmaps keep neighbours' texels together.
    const Cost filtering = filters ? least * std::max(texelBytes / 4, 1U) : least;
    constexpr uint32_t twoCoordinates = 3U << SampleCoordinate;
    if (filters && (texture.levels.size() > 1 || (operation.immediate & twoCoordinates) != twoCoordinates))
        return filtering;

    const LevelLayout& level = texture.levels.front();
    const uint32_t* const xs = lanes.operand(op, filters ? 2 : 1);
    const uint32_t* const ys = lanes.operand(op, filters ? 3 : 2);
    Touched touched;
    forEachLane(warp, [&](uint32_t lane) {
        const uint32_t x = filters ? wrappedTexel(xs[lane], level.width) : xs[lane];
        const uint32_t y = filters ? wrappedTexel(ys[lane], level.height) : ys[lane];
        touch(sectorOfTexel(descriptor, x, y, texelBytes), touched);
    });
    return filtering + touched.costOfMisses(uint64_t{level.width} * level.height * texelBytes);
}

Cost MemoryTraffic::charge(const Op& op, const OpOrigin& origin, const Lanes& lanes, LaneMask warp) {
    const Operation& operation = op.operation;
    ++access_;
    if (operation.opcode > Opcode::Atomic || operation.space == Space::Texel)
        return chargeImage(op, lanes, warp);
    if (operation.space == Space::Shared)
        return chargeShared(op, origin.words, lanes, warp);
    return chargeBuffer(op, origin.words > 1 ? 4 * origin.words : operation.bytes, lanes, warp);
}

} // namespace reticle
