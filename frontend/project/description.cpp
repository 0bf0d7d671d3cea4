#include "frontend/project/description.h"

#include "base/written_path.h"
#include "frontend/project/names.h"
#include "frontend/project/plain_toml.h"

#include <bit>
#include <cmath>
#include <filesystem>
#include <numbers>

namespace reticle::project {
namespace {

constexpr uint32_t formatVersion = 1;
constexpr size_t mostDeclarations = 4096; // Of each kind.

std::array<uint32_t, 2> readSize(const Value& value) {
    const std::vector<Value> sides = value.list(2, 2);
    return {sides[0].whole(1, mostImageSide), sides[1].whole(1, mostImageSide)};
}

VkFormat readFormat(const Value& value) {
    static const std::map<std::string, VkFormat> shortNames{
        {"r8", VK_FORMAT_R8_UNORM},
        {"rg8", VK_FORMAT_R8G8_UNORM},
        {"rgba8", VK_FORMAT_R8G8B8A8_UNORM},
        {"srgb8", VK_FORMAT_R8G8B8A8_SRGB},
        {"r16f", VK_FORMAT_R16_SFLOAT},
        {"rg16f", VK_FORMAT_R16G16_SFLOAT},
        {"rgba16f", VK_FORMAT_R16G16B16A16_SFLOAT},
        {"r32f", VK_FORMAT_R32_SFLOAT},
        {"rg32f", VK_FORMAT_R32G32_SFLOAT},
        {"rgba32f", VK_FORMAT_R32G32B32A32_SFLOAT},
        {"r32i", VK_FORMAT_R32_SINT},
        {"r32ui", VK_FORMAT_R32_UINT},
        {"rgba32ui", VK_FORMAT_R32G32B32A32_UINT},
        {"depth16", VK_FORMAT_D16_UNORM},
        {"depth32f", VK_FORMAT_D32_SFLOAT},
        {"depth32f_stencil8", VK_FORMAT_D32_SFLOAT_S8_UINT}};
    const std::string name = lowerCase(value.text());
    if (shortNames.contains(name))
        return shortNames.at(name);
    const std::optional<VkFormat> format = formatNamed(name);
    if (!format)
        value.fail(fmt::format("unknown format '{}'{}", value.text(), suggestion(name, namesIn(shortNames))));
    if (formatInfo(*format).blockWidth > 1)
        value.fail("a target cannot have a compressed format");
    return *format;
}

Scalar readScalarType(const Value& value) {
    using enum Scalar::Kind;
    static constexpr std::array<Scalar, 11> types{{{Float, 4},
                                                   {Signed, 4},
                                                   {Unsigned, 4},
                                                   {Float, 2},
                                                   {Float, 8},
                                                   {Signed, 1},
                                                   {Unsigned, 1},
                                                   {Signed, 2},
                                                   {Unsigned, 2},
                                                   {Signed, 8},
                                                   {Unsigned, 8}}};
    return types[value.choice(EnumNames<size_t>{
        "type",
        {"float", "int", "uint", "half", "double", "int8", "uint8", "int16", "uint16", "int64", "uint64"}})];
}

void readSampler(Table& table, VkFilter filter, VkSamplerAddressMode wrap, Sampler& sampler) {
    if (const auto value = table["filter"])
        filter = value->choice(filterNames);
    sampler.magFilter = sampler.minFilter = filter;
    sampler.mipmapMode =
        filter == VK_FILTER_LINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST;
    sampler.address.fill(wrap);
    if (const auto value = table["wrap"]) {
        const std::vector<Value> modes = value->list(1, 3);
        for (size_t axis = 0; axis < sampler.address.size(); ++axis)
            sampler.address[axis] = modes[std::min(axis, modes.size() - 1)].choice(addressModeNames);
    }
    if (const auto value = table["border"])
        sampler.border = value->choice(borderColorNames);
    if (const auto value = table["compare"])
        sampler.compare = value->choice(compareOpNames);
}

void readTexture(Table& table, ImageSpec& image) {
    if (const auto value = table["file"])
        std::ranges::transform(value->list(), std::back_inserter(image.files), locatedPath);
    if (const auto value = table["srgb"])
        image.isSrgb = value->boolean();
    const auto mipmaps = table["mipmaps"];
    image.hasMipmaps = !mipmaps || mipmaps->boolean();
    readSampler(table, VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_REPEAT, image.sampler);
}

void readTarget(Table& table, ImageSpec& image) {
    if (const auto value = table["format"])
        image.format = readFormat(*value);
    if (const auto value = table["size"])
        image.size = readSize(*value);
    if (const auto value = table["scale"])
        image.scale = value->positive();
    if (const auto value = table["samples"]) {
        image.samples = value->whole(1, 64);
        if (!std::has_single_bit(image.samples))
            value->failExpecting("a power of two");
    }
    if (const auto value = table["feedback"])
        image.feedback = value->boolean();
    const FormatInfo& format = formatInfo(image.format);
    readSampler(table, format.isInteger() || format.hasDepth ? VK_FILTER_NEAREST : VK_FILTER_LINEAR,
                VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, image.sampler);
}

void readBuffer(Table& table, BufferSpec& buffer) {
    if (const auto value = table["file"])
        buffer.file = locatedPath(*value);
    if (const auto value = table["data"]) {
        if (buffer.file)
            value->fail("a buffer takes 'file' or 'data', not both");
        buffer.data = value->numbers();
    }
    if (const auto value = table["type"])
        buffer.type = readScalarType(*value);
    if (const auto value = table["size"])
        buffer.size = value->whole(1, mostBufferBytes);
    if (const auto value = table["feedback"])
        buffer.feedback = value->boolean();
}

void standAt(const Value& position, CameraSpec& camera) {
    constexpr float degreesPerRadian = 180 / std::numbers::pi_v<float>;
    auto [x, y, z] = position.reals<3>();
    x -= camera.target[0];
    y -= camera.target[1];
    z -= camera.target[2];
    camera.distance = std::hypot(x, y, z);
    if (camera.distance == 0)
        position.failExpecting("apart from the camera's target");
    camera.yaw = std::atan2(x, z) * degreesPerRadian;
    camera.pitch = std::atan2(y, std::hypot(x, z)) * degreesPerRadian;
}

CameraSpec readCamera(const Value& description) {
    CameraSpec camera;
    description.read([&](Table& table) {
        if (const auto value = table["target"])
            camera.target = value->reals<3>();
        if (const auto value = table["position"])
            standAt(*value, camera);
        for (const auto& [key, angle] :
             {std::pair{"yaw", &camera.yaw}, {"pitch", &camera.pitch}, {"spin", &camera.spin}})
            if (const auto value = table[key])
                *angle = value->real();
        for (const auto& [key, amount] : {std::pair{"distance", &camera.distance},
                                          {"fov", &camera.fov},
                                          {"near", &camera.near},
                                          {"far", &camera.far}})
            if (const auto value = table[key])
                *amount = value->positive();
        if (const auto value = table["orthographic"])
            camera.orthographicHeight = value->positive();
    });
    if (camera.far <= camera.near || camera.fov >= 180)
        description.fail("a camera needs 'near' below 'far', and 'fov' below 180");
    return camera;
}

void readExpectation(Table& table, ExpectSpec& expectation) {
    if (const auto value = table["resource"])
        expectation.resource = located(*value);
    if (const auto value = table["after"])
        expectation.after = located(*value);
    if (const auto value = table["frame"])
        expectation.frame = value->whole();
    for (const auto& [key, count] : {std::pair{"pixel", size_t{2}}, {"area", size_t{4}}}) {
        if (const auto value = table[key]) {
            const std::vector<Value> numbers = value->list(count, count);
            expectation.area = {0, 0, 1, 1};
            for (size_t i = 0; i < count; ++i)
                (*expectation.area)[i] = numbers[i].whole(i < 2 ? 0 : 1, mostImageSide);
        }
    }
    if (const auto value = table["index"])
        expectation.index = value->whole();
    if (const auto value = table["type"])
        expectation.type = readScalarType(*value);
    if (const auto value = table["value"])
        expectation.values = value->numbers();
    if (const auto value = table["tolerance"])
        expectation.tolerance = value->real();
}

std::vector<Value> notTooMany(const Description& project, const Value& whole, std::vector<Value> parts) {
    if (parts.size() > mostDeclarations)
        failAt("too-large", project.file.name, parts[mostDeclarations].line(),
               fmt::format("'{}' may have {} entries", whole.key(), mostDeclarations));
    return parts;
}

std::vector<Value> membersOf(const Description& project, const std::optional<Value>& table) {
    return table ? notTooMany(project, *table, table->members()) : std::vector<Value>();
}

std::vector<Value> itemsOf(const Description& project, const std::optional<Value>& list) {
    return list ? notTooMany(project, *list, list->list()) : std::vector<Value>();
}

void readResources(Table& root, Description& project) {
    const auto declare = [&](auto& specs, const Value& entry, auto reader) -> auto& {
        if (project.images.contains(entry.key()) || project.buffers.contains(entry.key()))
            entry.fail(fmt::format("there is already a resource named '{}'", entry.key()));
        auto& spec = specs[entry.key()];
        spec.line = entry.line();
        entry.read([&](Table& table) { reader(table, spec); });
        return spec;
    };
    for (const Value& entry : membersOf(project, root["textures"]))
        if (declare(project.images, entry, readTexture).files.empty())
            entry.fail(fmt::format("the texture '{}' needs a 'file'", entry.key()));
    for (const Value& entry : membersOf(project, root["targets"]))
        declare(project.images, entry, readTarget);
    for (const Value& entry : membersOf(project, root["buffers"]))
        if (const BufferSpec& buffer = declare(project.buffers, entry, readBuffer);
            !buffer.file && buffer.data.empty() && buffer.size == 0)
            entry.fail(fmt::format("the buffer '{}' needs a 'file', 'data' or a 'size'", entry.key()));
    if (Table noKeys; !project.images.contains(defaultTarget) && !project.buffers.contains(defaultTarget))
        readTarget(noKeys, project.images[defaultTarget]);
}

void readRoot(Table& root, Description& project, WorkBudget& budget) {
    const std::optional<Value> version = root["version"];
    if (!version) {
        root.refuseKeysNear("version");
        project.fail(1, "a project starts with 'version = {}'", formatVersion);
    }
    if (version->whole(1) != formatVersion)
        failAt("unsupported", project.file.name, version->line(),
               fmt::format("this Reticle reads projects of version {}, not {}", formatVersion,
                           version->whole()));
    if (const auto value = root["size"])
        project.size = readSize(*value);
    if (const auto value = root["output"])
        project.output = located(*value);
    readResources(root, project);
    if (const auto value = root["camera"])
        project.cameras["camera"] = readCamera(*value);
    for (const Value& entry : membersOf(project, root["cameras"]))
        project.cameras[entry.key()] = readCamera(entry);

    WorkSpec inherited;
    readShaderSettings(root, inherited);
    for (const Value& entry : itemsOf(project, root["pass"])) {
        entry.read([&](Table& table) {
            project.passes.push_back(readPass(table, inherited, project.passes.size(), budget));
        });
        if (std::ranges::count(project.passes, project.passes.back().name, &PassSpec::name) > 1)
            entry.fail(fmt::format("there is already a pass named '{}'", project.passes.back().name));
    }
    for (const Value& entry : itemsOf(project, root["expect"])) {
        ExpectSpec& expectation = project.expectations.emplace_back(ExpectSpec{.line = entry.line()});
        entry.read([&](Table& table) { readExpectation(table, expectation); });
        if (expectation.values.empty())
            entry.fail("an expectation needs a 'value'");
    }
}

} // namespace

Located located(const Value& value) {
    if (value.text().empty())
        value.fail(fmt::format("'{}' cannot be empty", value.key()));
    return {value.text(), value.line()};
}

Located locatedPath(const Value& value) {
    return {pathMeantBy(located(value).text), value.line()};
}

std::string Description::locate(const Located& path) const {
    // One with no line is from the command line.
    if (path.line == 0)
        return path.text;
    std::string found = atLine(path.line, [&] {
        return findWrittenPath(std::filesystem::path(file.path).parent_path(), path.text);
    });
    std::error_code missing;
    const std::filesystem::file_status status = std::filesystem::status(found, missing);
    if (!std::filesystem::exists(status))
        failAt("cannot-open", file.name, path.line, fmt::format("there is no file {}", found));
    // A pipe would be waited on for ever.
    if (!std::filesystem::is_regular_file(status))
        failAt("cannot-open", file.name, path.line,
               fmt::format("{} is {}, not a file", found,
                           std::filesystem::is_directory(status) ? "a folder" : "a pipe or a device"));
    return found;
}

std::string Description::nameOf(const std::string& locatedPath) const {
    const std::string folder = std::filesystem::path(file.path).parent_path() / "";
    return locatedPath.starts_with(folder) ? locatedPath.substr(folder.size()) : locatedPath;
}

const PassSpec& Description::passNamed(const Located& name) const {
    const auto found = std::ranges::find(passes, name.text, &PassSpec::name);
    if (found != passes.end())
        return *found;
    std::vector<std::string> names(passes.size());
    std::ranges::transform(passes, names.begin(), &PassSpec::name);
    fail(name.line, "there is no pass '{}'{}", name.text, suggestion(name.text, names));
}

Description readDescription(const SourceFile& file) {
    Description project{file};
    WorkBudget budget(file.name);
    readToml(file.name, file.text, [&](Table& root) { readRoot(root, project, budget); });
    if (project.passes.empty())
        project.fail(1, "a project needs a [[pass]]");
    respellReferences(project);
    for (PassSpec& pass : project.passes)
        if (pass.drawsOf)
            borrowDraws(project, pass, budget);
    return project;
}

} // namespace reticle::project
