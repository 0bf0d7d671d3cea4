#include "frontend/inputs/block_file.h"

#include "base/ascii.h"
#include "frontend/data/buffer_file.h"
#include "frontend/data/csv_file.h"
#include "frontend/data/written_number.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {
namespace {

bool holdsOnlyWords(const Field& field) {
    return field.members.empty() ? field.scalar.bytes == 4
                                 : std::ranges::all_of(field.members, holdsOnlyWords);
}

// Padding goes with what precedes it. The offset counts from the start of what holds the field.
const Field& numbersAt(const Field& field, uint64_t offset) {
    if (field.members.empty())
        return field;
    offset -= std::min(offset, field.offset);
    if (field.kind == Field::Kind::Array)
        return numbersAt(field.members.front(), offset % std::max(field.arrayStride, 1U));
    const Field* nearest = &field.members.front();
    for (const Field& member : field.members)
        if (member.offset <= offset && (member.offset > nearest->offset || nearest->offset > offset))
            nearest = &member;
    return numbersAt(*nearest, offset);
}

// That is how a buffer of mixed types is saved. A float's bits, unless all zero, are a large integer.
bool areBitsOfWords(std::span<const double> numbers, const Field& block) {
    constexpr double smallestNormalFloat = 0x800000;
    bool hasFloat = false;
    for (size_t index = 0; index < numbers.size(); ++index) {
        if (misfitOf(numbers[index], {Scalar::Kind::Unsigned, 4}))
            return false;
        const ScalarType::Kind kind = numbersAt(block, 4 * index).scalar.kind;
        hasFloat |= kind == ScalarType::Kind::Float && numbers[index] >= smallestNormalFloat;
        hasFloat |= kind == ScalarType::Kind::Int && numbers[index] > INT32_MAX;
    }
    return hasFloat;
}

// A table whose rows look like the elements of the block's array may still not land on them.
void checkRowsAgainst(const Field& block, const std::string& path, const CsvNumbers& table,
                      std::vector<Diagnostic>& notices) {
    const Field& array = block.members.back();
    if (array.kind != Field::Kind::Array)
        return;
    const Field& element = array.members.front();
    uint64_t numbers = 0;
    uint64_t bytes = 0;
    std::vector<std::string> names;
    for (const Field& part : element.members.empty() ? std::span(&element, 1) : std::span(element.members)) {
        if (part.kind != Field::Kind::Numbers)
            return;
        numbers += part.rows * part.columns;
        bytes += part.rows * part.columns * part.scalar.bytes;
        names.push_back(lowerCase(part.name));
    }
    if (table.columns == numbers && bytes < array.arrayStride)
        notices.push_back({path, 0,
                           fmt::format("a row fills {} bytes, but the elements of '{}' are {} apart; add "
                                       "columns for the padding",
                                       bytes, array.name, array.arrayStride),
                           false});
    if (names != table.headings && std::ranges::is_permutation(names, table.headings))
        notices.push_back({path, 0,
                           fmt::format("the columns are read in the file's order, but '{}' has the order {}",
                                       element.type, fmt::join(names, ", ")),
                           false});
}

Bytes asMixedWords(const Blob& read, const std::string& path, const Field& block,
                   std::vector<Diagnostic>& notices) {
    const std::span numbers = read.as<double>();
    const bool areBits = areBitsOfWords(numbers, block);
    if (areBits)
        notices.push_back({path, 0,
                           "its numbers are taken for the bits of each word, as a buffer of floats and "
                           "integers is saved",
                           false});
    Bytes bytes(4 * numbers.size());
    for (size_t index = 0; index < numbers.size(); ++index) {
        const Field& field = numbersAt(block, 4 * index);
        const Scalar word =
            areBits ? Scalar{Scalar::Kind::Unsigned, 4, 4 * index} : field.scalar.at(4 * index);
        if (const std::optional<std::string> wanted = misfitOf(numbers[index], word))
            failAt("bad-input", path, 0,
                   fmt::format("number {} is {}, but lands on the {} {}, which takes {}", index + 1,
                               numbers[index], field.type, field.name.empty() ? "element" : field.name,
                               *wanted));
        storeScalar(word, numbers[index], bytes.data());
    }
    return bytes;
}

} // namespace

Bytes readBlockFile(const std::string& path, const Field& block, std::vector<Diagnostic>& notices) {
    const std::optional<Scalar> type = block.members.empty() ? std::nullopt : soleScalarOf(block);
    if (block.members.empty() || !isCsvFile(path))
        return readBufferFile(path, type, &notices);
    const bool isMixedWords = !type && holdsOnlyWords(block);
    CsvNumbers table = readCsv(path, type.value_or(Scalar{Scalar::Kind::Float, isMixedWords ? 8U : 4U}));
    notices.insert(notices.end(), table.notices.begin(), table.notices.end());
    checkRowsAgainst(block, path, table, notices);
    if (isMixedWords)
        return asMixedWords(Blob(std::move(table.bytes)), path, block, notices);
    if (!type)
        notices.push_back({path, 0,
                           fmt::format("'{}' has numbers of several sizes, but these are all stored as "
                                       "32-bit floats; a raw file gives the exact bytes",
                                       block.type),
                           false});
    return std::move(table.bytes);
}

} // namespace reticle
