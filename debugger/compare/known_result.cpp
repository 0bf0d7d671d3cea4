#include "debugger/compare/known_result.h"

#include "base/files.h"
#include "base/image_file/image_file.h"
#include "debugger/resources/rendering.h"
#include "frontend/data/buffer_file.h"
#include "frontend/data/csv_file.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace reticle {
namespace {

std::vector<double> numbersInFile(const std::string& file, std::vector<Diagnostic>& notices) {
    const Blob bytes(readBufferFile(file, Scalar{Scalar::Kind::Float, 8}, &notices));
    return {bytes.as<double>().begin(), bytes.as<double>().end()};
}

bool isWord(double number) {
    return number >= 0 && number <= UINT32_MAX && number == std::floor(number);
}

Scalar scalarOf(const Location& location) {
    const Type::Kind kind = location.type->kind;
    return {kind == Type::Kind::Float    ? Scalar::Kind::Float
            : kind == Type::Kind::Signed ? Scalar::Kind::Signed
                                         : Scalar::Kind::Unsigned,
            location.bytes(), location.offset};
}

uint32_t texelWordOf(double number, bool isInteger) {
    uint32_t word = 0;
    storeScalar({isInteger ? Scalar::Kind::Signed : Scalar::Kind::Float, 4}, number,
                reinterpret_cast<std::byte*>(&word));
    return word;
}

Picture inEightBits(const Picture& picture) {
    return {picture.width, picture.height, VK_FORMAT_R8G8B8A8_UNORM, Blob(toRgba8(picture))};
}

// The channels that the file lacks are taken to agree.
Picture withChannelsOf(const Picture& expected, uint32_t channels, const Picture& actual) {
    const FormatInfo& format = formatInfo(actual.format);
    if (channels >= format.channels)
        return expected;
    Bytes bytes(actual.bytes.size());
    for (size_t at = 0; at < bytes.size(); at += format.blockBytes) {
        Texel texel = decodeTexel(format, &actual.bytes.bytes()[at]);
        std::copy_n(decodeTexel(format, &expected.bytes.bytes()[at]).begin(), channels, texel.begin());
        encodeTexel(format, texel, &bytes[at]);
    }
    return {actual.width, actual.height, actual.format, Blob(std::move(bytes))};
}

} // namespace

KnownResult::KnownResult(const Frame& frame, ComparedResult result, ExpectedResource given)
    : frame_(frame), result_(std::move(result)), given_(std::move(given)),
      extension_(extensionOf(given_.file)) {
    const bool isImage = frame[resource()].image.has_value();
    if (extension_ != ".npy" && extension_ != ".csv" && extension_ != ".raw" &&
        (!isImage || (extension_ != ".png" && extension_ != ".exr")))
        failAt("bad-extension", given_.file, 0,
               isImage ? "the name must end in .png, .exr, .npy, .csv or .raw"
                       : "a buffer can be compared only with .npy, .csv or .raw");
    if (isImage)
        readPicture();
    else
        readBuffer();
}

void KnownResult::refuse(uint64_t has, const char* what, const std::string& wanted) const {
    failAt("bad-input", given_.file, 0,
           fmt::format("it has {} {}, and '{}' has {}", has, what, given_.name, wanted));
}

void KnownResult::readPicture() {
    const Resource& image = frame_[resource()];
    const FormatInfo& format = formatInfo(image.image->format);
    if (format.isCompressed())
        fail("unsupported", "'{}' is compressed, so it cannot be compared with a file", given_.name);
    const LevelLayout level = levelLayout(*image.image, result_.level);
    picture_ = {level.width, level.height, format.format};
    if (extension_ != ".raw") {
        readPictureNumbers(picture_);
        return;
    }
    picture_.bytes = Blob(readFile(given_.file));
    if (const uint64_t size = uint64_t{level.width} * level.height * format.blockBytes;
        picture_.bytes.size() != size)
        refuse(picture_.bytes.size(), "bytes",
               fmt::format("{}: {}x{} in {}", size, level.width, level.height, format.name));
}

void KnownResult::readPictureNumbers(Picture shape) {
    const size_t pixels = size_t{shape.width} * shape.height;
    std::vector<double> numbers;
    size_t skipped = 0;
    if (extension_ == ".png" || extension_ == ".exr") {
        Image image = readImage(given_.file);
        if (image.shape.width != shape.width || image.shape.height != shape.height)
            failAt("bad-input", given_.file, 0,
                   fmt::format("it is {}x{}, and '{}' is {}x{}", image.shape.width, image.shape.height,
                               given_.name, shape.width, shape.height));
        const Picture read{shape.width, shape.height, image.shape.format, Blob(std::move(image.bytes)),
                           frame_[resource()].opaque};
        if (extension_ == ".png") {
            picture_ = inEightBits(read);
            return;
        }
        for (size_t pixel = 0; pixel < pixels; ++pixel)
            for (const double number : pixelAt(read, pixel % shape.width, pixel / shape.width))
                numbers.push_back(number);
    } else if (extension_ == ".csv") {
        CsvNumbers table = readCsv(given_.file, {Scalar::Kind::Float, 8});
        notices_ = std::move(table.notices);
        const Blob bytes(std::move(table.bytes));
        numbers.assign(bytes.as<double>().begin(), bytes.as<double>().end());
        skipped = table.headings.size() > 2 && table.headings[0] == "x" && table.headings[1] == "y" ? 2 : 0;
    } else {
        numbers = numbersInFile(given_.file, notices_);
    }
    const size_t stride = numbers.size() / pixels;
    if (numbers.size() % pixels != 0 || stride <= skipped || stride > skipped + 4)
        refuse(numbers.size(), "numbers", fmt::format("{}x{} pixels", shape.width, shape.height));
    channels_ = stride - skipped;
    const FormatInfo& format = formatInfo(shape.format);
    Bytes bytes(pixels * format.blockBytes);
    for (size_t pixel = 0; pixel < pixels; ++pixel) {
        Texel texel{};
        for (uint32_t channel = 0; channel < channels_; ++channel)
            texel[channel] = texelWordOf(numbers[pixel * stride + skipped + channel],
                                         format.isInteger() || (format.hasStencil && channel == 1));
        encodeTexel(format, texel, &bytes[pixel * format.blockBytes]);
    }
    picture_.bytes = Blob(std::move(bytes));
}

void KnownResult::readBuffer() {
    if (extension_ != ".raw") {
        readBufferNumbers();
        return;
    }
    const uint64_t size = frame_[resource()].size;
    const auto [from, to] = result_.rangeIn(frame_);
    Bytes bytes = readFile(given_.file);
    if (bytes.size() != size && bytes.size() != to - from)
        refuse(bytes.size(), "bytes", std::to_string(to - from));
    bytes.insert(bytes.begin(), bytes.size() == size ? 0 : from, std::byte{0});
    bytes.resize(size);
    bytes_ = Blob(std::move(bytes));
}

// The file has either each number of the shader's types in turn, or each word of the buffer.
void KnownResult::readBufferNumbers() {
    const Resource& buffer = frame_[resource()];
    const std::vector<double> numbers = numbersInFile(given_.file, notices_);
    const bool hasEachWord = numbers.size() == (buffer.size + 3) / 4;
    const bool areWords = std::ranges::all_of(numbers, isWord);
    Bytes bytes(buffer.size + 3);
    uint64_t count = 0;
    std::set<const Type*> types;
    if (result_.layout)
        forEachNumber(*result_.layout, [&](const Location& location) {
            types.insert(location.type);
            if (count < numbers.size())
                storeScalar(scalarOf(location), numbers[count], bytes.data());
            ++count;
        });
    // A buffer of mixed types is saved as its words' bits.
    if (count != numbers.size() || (hasEachWord && areWords && types.size() > 1)) {
        if (!hasEachWord)
            refuse(numbers.size(), "numbers", std::to_string(result_.layout ? count : buffer.size / 4));
        const bool isFloatFile =
            std::ranges::any_of(numbers, [](double number) { return number != std::floor(number); }) ||
            (extension_ == ".npy" &&
             readBufferFile(given_.file) == readBufferFile(given_.file, Scalar{Scalar::Kind::Float, 4}));
        const bool areFloats = types.size() == 1 ? types.contains(&floatType()) : isFloatFile;
        result_.isFloat.assign(numbers.size(), areFloats);
        for (size_t word = 0; word < numbers.size(); ++word)
            storeScalar({areFloats ? Scalar::Kind::Float : Scalar::Kind::Signed, 4, 4 * word}, numbers[word],
                        bytes.data());
    } else if (types.size() == 1 && (*types.begin())->isInteger() && (*types.begin())->bits == 64) {
        // A double does not hold every such number.
        const Bytes exact = readBufferFile(given_.file, Scalar{scalarOf({.type = *types.begin()}).kind, 8});
        count = 0;
        forEachNumber(*result_.layout, [&](const Location& location) {
            std::memcpy(&bytes[location.offset], &exact[8 * count++], 8);
        });
    }
    bytes.resize(buffer.size);
    bytes_ = Blob(std::move(bytes));
}

ExpectationDifference KnownResult::check(const std::array<Blob, 2>& contents, double tolerance,
                                         DifferenceTotals& totals) const {
    const Resource& own = frame_[resource()];
    DifferenceCounter counter(tolerance);
    std::vector<uint64_t> offsets;
    DifferenceTotals::Range range = result_.rangeIn(frame_);
    DifferenceCounter::Spot worst;
    if (own.image) {
        Picture actual = pictureOf(own, contents[0], {.level = result_.level});
        actual = extension_ == ".png" ? inEightBits(actual) : actual;
        const ImageShape shape{.format = actual.format, .width = actual.width, .height = actual.height};
        counter.addImage({own.label, byteSize(shape), shape}, actual.bytes,
                         withChannelsOf(picture_, channels_, actual).bytes);
        const LevelLayout level = levelLayout(*own.image, result_.level);
        const auto storedAt = [&](uint64_t offset) {
            const uint64_t pixel = offset / formatInfo(shape.format).blockBytes;
            return level.offset + flippedRow(own, level.height, pixel / level.width) * level.rowPitch +
                   pixel % level.width * (level.rowPitch / level.width);
        };
        std::ranges::transform(counter.offsets(), std::back_inserter(offsets), storedAt);
        range.second = range.first + level.slicePitch;
        worst.offset = storedAt(counter.worstSpot().offset);
    } else {
        counter = result_.count(frame_, tolerance, contents[0], bytes_);
        offsets = counter.offsets();
        worst = counter.worstSpot();
    }
    ExpectationDifference difference{counter.result(), given_};
    totals.addCompared(resource(), range, difference.compared);
    totals.addDifferent(resource(), offsets);
    if (std::optional<Difference>& found = difference.worst) {
        found->expected =
            std::exchange(found->emulator, valueAtSpot(own, contents[1], worst, found->gpu.name));
        totals.offerWorst(*found, counter.worstError());
    }
    return difference;
}

} // namespace reticle
