// AmberScript's BUFFER, IMAGE and STRUCT.
#include "base/files.h"
#include "base/image_file/image_file.h"
#include "base/texel/picture.h"
#include "base/text.h"
#include "frontend/amber/amber_reader.h"

#include <bit>
#include <filesystem>

namespace reticle::amber {
namespace {

constexpr size_t mostScalarsInStructure = 1 << 16;

DataType typeNamed(const AmberReader& reader, std::string_view name, Layout layout,
                   uint32_t matrixStride = 0) {
    const bool isArray = name.ends_with("[]");
    name.remove_suffix(isArray ? 2 : 0);
    DataType type;
    if (const LaidOutType* structure = reader.structures.find(name))
        type = (*structure)[static_cast<size_t>(layout)];
    else if (const std::optional<NumericShape> shape = parseAmberShape(name))
        type = numericType(*shape, layout, matrixStride);
    else if (formatNamed(name))
        type = texelType(formatOrFail(reader.words, name));
    else
        reader.words.fail("unknown type '{}'", name);
    return isArray ? asArrayElement(std::move(type), layout) : type;
}

DataType readDataType(AmberReader& reader) {
    const std::string_view name = reader.words.word("a type");
    const bool isStd140 = reader.words.accept("STD140");
    if (!isStd140)
        reader.words.accept("STD430");
    return typeNamed(reader, name, isStd140 ? Layout::Std140 : Layout::Std430);
}

void setElements(const Words& words, ScriptBuffer& buffer, uint64_t elements) {
    if (elements > mostBufferBytes / buffer.type.stride)
        words.fail("'{}' would take more than {} GiB", buffer.name, mostBufferBytes >> 30);
    buffer.elements = elements;
}

void setValues(AmberReader& reader, ScriptBuffer& buffer, const std::vector<Number>& values) {
    const uint64_t given = buffer.type.elementsFor(values.size());
    setElements(reader.words, buffer, std::max(buffer.elements, given));
    reader.script.budget.spend(given * buffer.type.stride, buffer.line);
    buffer.data = encodeValues(buffer.type, values);
}

void readData(AmberReader& reader, ScriptBuffer& buffer) {
    Words& words = reader.words;
    std::vector<Number> values;
    for (const int opened = words.line(); words.nextInBlock("DATA", opened);)
        readValues(words, buffer.type, values);
    const uint64_t wanted = buffer.elements * buffer.type.scalars.size();
    if (buffer.shape.width != 0 && values.size() != wanted)
        words.fail("'{}' needs {} values, and has {}", buffer.name, wanted, values.size());
    setValues(reader, buffer, values);
}

void fillWithSeries(Script& script, ScriptBuffer& buffer, Number value, Number increment) {
    script.budget.spend(buffer.size(), buffer.line);
    buffer.data.resize(buffer.size());
    const uint64_t distinct = increment == 0 ? std::min(buffer.type.stride, buffer.size()) : buffer.size();
    for (uint64_t start = 0; start < distinct; start += buffer.type.stride) {
        for (const Scalar& scalar : buffer.type.scalars) {
            storeScriptValue(scalar, value, buffer.data.data() + start);
            const bool isFloat = scalar.kind == Scalar::Kind::Float;
            if (increment != 0)
                value =
                    isFloat ? static_cast<double>(value) + static_cast<double>(increment) : value + increment;
        }
    }
    for (uint64_t filled = distinct; filled < buffer.size(); filled *= 2)
        std::copy_n(buffer.data.data(), std::min(filled, buffer.size() - filled),
                    buffer.data.data() + filled);
}

void loadPng(const Words& words, ScriptBuffer& buffer, const std::string& path) {
    Image image = readImage(path);
    if (buffer.type.stride != 4 || image.shape.depth * image.shape.layers != 1 ||
        formatInfo(image.shape.format).blockWidth != 1)
        words.fail("a PNG file is one flat picture, and needs a format of four bytes a texel");
    buffer.shape.width = image.shape.width;
    buffer.shape.height = image.shape.height;
    setElements(words, buffer, uint64_t{image.shape.width} * image.shape.height);
    buffer.data =
        toRgba8({image.shape.width, image.shape.height, image.shape.format, Blob(std::move(image.bytes))});
}

void readDataFile(AmberReader& reader, ScriptBuffer& buffer) {
    Words& words = reader.words;
    const bool isText = words.accept("TEXT");
    const bool isBinary = !isText && words.accept("BINARY");
    words.accept("PNG");
    const std::string_view name = words.word("a file");
    const std::string path = reader.script.fileNamed(name, words.line());
    std::error_code gone;
    reader.script.budget.spend(std::filesystem::file_size(path, gone), words.line());
    reader.script.dataFiles.push_back(path);
    if (isText) {
        const std::string text = readText(path).text;
        std::vector<Number> values;
        for (Words numbers(path, {text}); numbers.nextStatement() && !numbers.accept("END");)
            readValues(numbers, buffer.type, values);
        setValues(reader, buffer, values);
    } else if (isBinary) {
        buffer.data = readFile(path);
        setElements(words, buffer, std::max(buffer.elements, buffer.data.size() / buffer.type.stride));
    } else {
        loadPng(words, buffer, path);
        reader.script.budget.spend(buffer.data.size(), words.line());
    }
}

bool readInitializer(AmberReader& reader, ScriptBuffer& buffer) {
    Words& words = reader.words;
    if (words.accept("DATA")) {
        readData(reader, buffer);
    } else if (words.accept("FILL")) {
        fillWithSeries(reader.script, buffer, words.number("a value"), 0);
    } else if (words.accept("SERIES_FROM")) {
        const Number first = words.number("a value");
        words.expect("INC_BY");
        fillWithSeries(reader.script, buffer, first, words.number("an increment"));
    } else if (words.accept("FILE")) {
        readDataFile(reader, buffer);
    } else {
        return false;
    }
    return true;
}

bool readBufferSetting(AmberReader& reader, ScriptBuffer& buffer) {
    Words& words = reader.words;
    ImageShape& shape = buffer.shape;
    if (words.accept("DATA_TYPE"))
        buffer.type = readDataType(reader);
    else if (words.accept("FORMAT"))
        buffer.type = texelType(readFormat(words));
    else if (words.accept("SIZE"))
        buffer.elements = words.whole("a number of elements");
    else if (words.accept("WIDTH"))
        shape.width = words.whole("a width", 1, mostImageSide);
    else if (words.accept("HEIGHT"))
        shape.height = words.whole("a height", 1, mostImageSide);
    else if (words.accept("DEPTH"))
        shape.depth = words.whole("a depth", 1, mostImageSide);
    else if (words.accept("MIP_LEVELS"))
        shape.levels = words.whole("a number of levels", 1, 16);
    else if (words.accept("SAMPLES"))
        shape.samples = words.whole("a number of samples", 1, 64);
    else if (words.accept("DIM_1D"))
        shape.type = VK_IMAGE_TYPE_1D;
    else if (words.accept("DIM_2D"))
        shape.type = VK_IMAGE_TYPE_2D;
    else if (words.accept("DIM_3D"))
        shape.type = VK_IMAGE_TYPE_3D;
    else
        return false;
    return true;
}

void readBufferOrImage(AmberReader& reader, bool isImage) {
    Words& words = reader.words;
    ScriptBuffer buffer{
        .name = reader.buffers.readNewName(words), .type = emptyStructure(), .line = words.line()};
    while (readBufferSetting(reader, buffer)) {
    }
    const ImageShape& shape = buffer.shape;
    if (buffer.type.scalars.empty())
        words.failExpecting("DATA_TYPE or FORMAT");
    if (isImage && shape.width == 0)
        words.failExpecting("WIDTH");
    if (!std::has_single_bit(shape.samples))
        words.fail("the number of samples must be a power of two");
    if ((shape.type == VK_IMAGE_TYPE_1D && shape.height > 1) ||
        (shape.type != VK_IMAGE_TYPE_3D && shape.depth > 1))
        words.fail("'{}' has more extents than dimensions", buffer.name);
    setElements(words, buffer,
                shape.width != 0 ? uint64_t{shape.width} * shape.height * shape.depth : buffer.elements);
    readInitializer(reader, buffer);
    while (words.peek() == "MIP_LEVELS" || words.peek() == "SAMPLES")
        readBufferSetting(reader, buffer);
    const BufferRef ref = reader.script.add(std::move(buffer));
    reader.buffers.declare(reader.script[ref].name, ref);
    if (reader.script[ref].shape.width != 0)
        packAsTexels(reader.script, ref, words.line());
}

void readMember(AmberReader& reader, LaidOutType& structure) {
    Words& words = reader.words;
    const std::string_view typeName = words.word("a type");
    words.word("the member's name");
    std::optional<uint64_t> offset;
    uint32_t arrayStride = 0;
    uint32_t matrixStride = 0;
    while (!words.atEnd()) {
        if (words.accept("OFFSET"))
            offset = words.whole("an offset");
        else if (words.accept("ARRAY_STRIDE"))
            arrayStride = words.whole("a stride");
        else if (words.accept("MATRIX_STRIDE"))
            matrixStride = words.whole("a stride");
        else
            words.failExpecting("OFFSET, ARRAY_STRIDE or MATRIX_STRIDE");
    }
    for (const Layout layout : {Layout::Std430, Layout::Std140}) {
        DataType member = typeNamed(reader, typeName, layout, matrixStride);
        member.size = std::max<uint64_t>(member.size, arrayStride);
        DataType& whole = structure[static_cast<size_t>(layout)];
        addMember(whole, member, offset);
        if (whole.scalars.size() > mostScalarsInStructure || whole.size > mostBufferBytes)
            words.fail("this structure is too large");
        if (whole.scalars.size() > whole.size)
            words.fail("this structure's members lie on top of one another");
        reader.script.budget.spend(member.scalars.size() * sizeof(Scalar), words.line());
    }
}

} // namespace

void readBufferStatement(AmberReader& reader) {
    readBufferOrImage(reader, false);
}

void readImageStatement(AmberReader& reader) {
    readBufferOrImage(reader, true);
}

void readStructure(AmberReader& reader) {
    Words& words = reader.words;
    const std::string name = reader.structures.readNewName(words);
    const uint32_t stride = words.accept("STRIDE") ? words.whole("a stride", 1) : 0;
    words.endStatement();
    LaidOutType structure{emptyStructure(), emptyStructure()};
    for (const int opened = words.line(); words.nextInBlock("STRUCT", opened);)
        readMember(reader, structure);
    if (structure[0].scalars.empty())
        words.fail("the structure '{}' has no members", name);
    if (stride != 0 && stride < structure[0].size)
        words.fail("the members of '{}' take {} bytes, which is more than its stride", name,
                   structure[0].size);
    for (const Layout layout : {Layout::Std430, Layout::Std140}) {
        DataType& type = structure[static_cast<size_t>(layout)];
        const uint64_t filled = type.size;
        closeStructure(type, layout);
        if (stride >= filled)
            type.size = type.stride = stride;
    }
    reader.structures.declare(name, std::move(structure));
}

} // namespace reticle::amber
