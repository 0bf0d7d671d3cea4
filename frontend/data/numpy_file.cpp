#include "frontend/data/numpy_file.h"

#include "base/ascii.h"
#include "base/files.h"
#include "frontend/data/written_number.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace reticle {
namespace {

constexpr uint64_t mostConvertedBytes = uint64_t{2} << 30;

// Takes the text up to the first of `ends` away, and that character too.
std::string_view takeUntil(std::string_view& text, std::string_view ends) {
    const std::string_view taken = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

struct NumpyArray {
    Scalar type;
    bool isBigEndian = false;
    std::span<std::byte> data;
};

// The text after `key` in the header, which is a Python dictionary.
std::string_view afterKey(std::string_view header, std::string_view key) {
    const size_t colon = header.find(':', std::min(header.find(key), header.size()));
    return header.substr(std::min(header.find_first_not_of(": ", colon), header.size()));
}

NumpyArray parseNumpy(const std::string& path, Bytes& file) {
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    if (text.size() < 12 || !text.starts_with("\x93NUMPY"))
        failAt("bad-input", path, 0, "this is not a NumPy array");
    const Scalar lengthField{Scalar::Kind::Unsigned, text[6] == 1 ? 2U : 4U, 8};
    const size_t headerStart = lengthField.offset + lengthField.bytes;
    const std::string_view header =
        text.substr(headerStart, static_cast<size_t>(loadScalar(lengthField, file.data())));

    // As in '<f4': the byte order, the kind and the size.
    const std::string_view code = afterKey(header, "descr").substr(0, 5);
    const size_t kind = code.size() == 5 && code[4] == code[0] ? std::string_view("iufb").find(code[2])
                                                               : std::string_view::npos;
    if (kind == std::string_view::npos ||
        std::string_view(code[2] == 'f' ? "248" : "1248").find(code[3]) == std::string_view::npos)
        failAt("unsupported", path, 0, "only NumPy arrays of integers or floats are supported");
    const std::array kinds{Scalar::Kind::Signed, Scalar::Kind::Unsigned, Scalar::Kind::Float,
                           Scalar::Kind::Unsigned};
    const Scalar type{kinds[kind], static_cast<uint32_t>(code[3] - '0')};

    std::string_view shape = afterKey(header, "shape");
    if (!shape.starts_with('('))
        failAt("bad-input", path, 0, "the array's header has no shape");
    takeUntil(shape, "(");
    shape = takeUntil(shape, ")");
    Number size = type.bytes;
    int longAxes = 0;
    while (!shape.empty()) {
        // Python 2 ends a long integer with an L.
        const std::string_view digits = takeUntil(shape, ", L");
        if (digits.empty())
            continue;
        if (!isAllDigits(digits))
            failAt("bad-input", path, 0, "the array's shape is damaged");
        const Number extent = parseNumber(digits).value_or(NAN);
        size *= extent;
        longAxes += extent > 1 ? 1 : 0;
    }
    if (longAxes > 1 && afterKey(header, "fortran_order").starts_with("True"))
        failAt("unsupported", path, 0,
               "an array in Fortran order is not supported; save numpy.ascontiguousarray of it");
    const std::span data = std::span(file).subspan(headerStart + header.size());
    if (!(size >= 0 && size <= data.size()))
        failAt("bad-input", path, 0, "the array is shorter than its header says");
    return {type, code[1] == '>', data.first(static_cast<size_t>(size) / type.bytes * type.bytes)};
}

} // namespace

Bytes readNumpy(const std::string& path, const std::optional<Scalar>& type,
                std::vector<Diagnostic>& notices) {
    Bytes file = readFile(path);
    const NumpyArray array = parseNumpy(path, file);
    const size_t width = array.type.bytes;
    for (size_t start = 0; array.isBigEndian && start < array.data.size(); start += width)
        std::ranges::reverse(array.data.subspan(start, width));
    if (!type || (type->kind == array.type.kind && type->bytes == width))
        return {array.data.begin(), array.data.end()};
    const size_t count = array.data.size() / width;
    if (count * type->bytes > mostConvertedBytes)
        failAt("too-large", path, 0, "in the buffer's type this array would take more than 2 GiB");
    Bytes bytes(count * type->bytes);
    std::optional<std::string> wanted;
    for (size_t index = 0; index < count; ++index) {
        const Number value = loadScalar(array.type, &array.data[index * width]);
        const Scalar place{type->kind, type->bytes, index * type->bytes};
        storeScalar(place, value, bytes.data());
        if (wanted)
            continue;
        wanted = misfitOf(value, place);
        if (wanted)
            notices.push_back({path, 0,
                               fmt::format("element {} is {}, which is not {}, so it becomes {}", index,
                                           spellScalar(array.type, value), *wanted,
                                           spellScalar(place, loadScalar(place, bytes.data()))),
                               false});
    }
    return bytes;
}

} // namespace reticle
