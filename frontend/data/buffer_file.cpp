#include "frontend/data/buffer_file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

constexpr Scalar float32{Scalar::Kind::Float, 4};

void appendScalar(Bytes& bytes, const Scalar& type, Number value) {
    bytes.resize(bytes.size() + type.bytes);
    storeScalar({type.kind, type.bytes}, value, &bytes[bytes.size() - type.bytes]);
}

// Takes the text up to the first of `ends` away, and that character too.
std::string_view takeUntil(std::string_view& text, std::string_view ends) {
    const std::string_view taken = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

std::string_view withoutPadding(std::string_view cell) {
    cell.remove_prefix(std::min(cell.find_first_not_of(" \""), cell.size()));
    return cell.substr(0, cell.find_last_not_of(" \"") + 1);
}

Bytes readCsv(const std::string& path, const Scalar& type) {
    const std::string text = readText(path).text;
    Bytes bytes;
    std::string_view rest = text;
    for (int line = 1; !rest.empty(); ++line) {
        std::string_view row = withoutPadding(takeUntil(rest, "\n"));
        const bool isHeading =
            line == 1 && !parseNumber(withoutPadding(row.substr(0, row.find_first_of(",;\t"))));
        while (!isHeading && !row.empty() && !row.starts_with('#')) {
            const std::string_view cell = withoutPadding(takeUntil(row, ",;\t"));
            const std::optional<Number> value = parseNumber(cell);
            const bool isInteger = type.kind != Scalar::Kind::Float;
            if (!value || (isInteger && (!std::isfinite(*value) || *value != std::floor(*value))))
                failAt("bad-input", path, line,
                       fmt::format("expected {}, found '{}'", isInteger ? "an integer" : "a number",
                                   cell.substr(0, 60)));
            appendScalar(bytes, type, *value);
        }
    }
    return bytes;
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
    takeUntil(shape, "(");
    shape = takeUntil(shape, ")");
    Number size = type.bytes;
    int longAxes = 0;
    while (!withoutPadding(shape).empty()) {
        const Number extent = parseNumber(withoutPadding(takeUntil(shape, ","))).value_or(NAN);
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

Bytes readNumpy(const std::string& path, const std::optional<Scalar>& type) {
    Bytes file = readFile(path);
    const NumpyArray array = parseNumpy(path, file);
    const size_t width = array.type.bytes;
    for (size_t start = 0; array.isBigEndian && start < array.data.size(); start += width)
        std::ranges::reverse(array.data.subspan(start, width));
    if (!type || (type->kind == array.type.kind && type->bytes == width))
        return {array.data.begin(), array.data.end()};
    Bytes bytes;
    for (size_t start = 0; start < array.data.size(); start += width)
        appendScalar(bytes, *type, loadScalar(array.type, &array.data[start]));
    return bytes;
}

} // namespace

Bytes readBufferFile(const std::string& path, std::optional<Scalar> type) {
    const std::string extension = extensionOf(path);
    if (extension == ".csv")
        return readCsv(path, type.value_or(float32));
    return extension == ".npy" ? readNumpy(path, type) : readFile(path);
}

} // namespace reticle
