#include "frontend/inputs/reflect.h"

#include "base/error.h"
#include "base/guard/library_guard.h"
#include "base/texel/format.h"
#include "frontend/glsl/compile.h"
#include "frontend/inputs/interface_names.h"
#include "frontend/inputs/newer_globals.h"
#include "frontend/module/binary.h"
#include "frontend/module/inlined_size.h"

#include <spirv_cross/spirv_cross.hpp>

#include <algorithm>

namespace reticle {
namespace {

using spirv_cross::SPIRType;

// In the order of SPIR-V's Image Format enumeration, from 1.
constexpr std::string_view imageFormatNames[] = {"R32G32B32A32_SFLOAT",
                                                 "R16G16B16A16_SFLOAT",
                                                 "R32_SFLOAT",
                                                 "R8G8B8A8_UNORM",
                                                 "R8G8B8A8_SNORM",
                                                 "R32G32_SFLOAT",
                                                 "R16G16_SFLOAT",
                                                 "B10G11R11_UFLOAT_PACK32",
                                                 "R16_SFLOAT",
                                                 "R16G16B16A16_UNORM",
                                                 "A2B10G10R10_UNORM_PACK32",
                                                 "R16G16_UNORM",
                                                 "R8G8_UNORM",
                                                 "R16_UNORM",
                                                 "R8_UNORM",
                                                 "R16G16B16A16_SNORM",
                                                 "R16G16_SNORM",
                                                 "R8G8_SNORM",
                                                 "R16_SNORM",
                                                 "R8_SNORM",
                                                 "R32G32B32A32_SINT",
                                                 "R16G16B16A16_SINT",
                                                 "R8G8B8A8_SINT",
                                                 "R32_SINT",
                                                 "R32G32_SINT",
                                                 "R16G16_SINT",
                                                 "R8G8_SINT",
                                                 "R16_SINT",
                                                 "R8_SINT",
                                                 "R32G32B32A32_UINT",
                                                 "R16G16B16A16_UINT",
                                                 "R8G8B8A8_UINT",
                                                 "R32_UINT",
                                                 "A2B10G10R10_UINT_PACK32",
                                                 "R32G32_UINT",
                                                 "R16G16_UINT",
                                                 "R8G8_UINT",
                                                 "R16_UINT",
                                                 "R8_UINT",
                                                 "R64_UINT",
                                                 "R64_SINT"};

ScalarType scalarOf(const SPIRType& type) {
    switch (type.basetype) {
    case SPIRType::Boolean: return {ScalarType::Kind::Bool, 4};
    case SPIRType::Half:
    case SPIRType::Float:
    case SPIRType::Double: return {ScalarType::Kind::Float, type.width / 8};
    case SPIRType::SByte:
    case SPIRType::Short:
    case SPIRType::Int:
    case SPIRType::Int64: return {ScalarType::Kind::Int, type.width / 8};
    default: return {ScalarType::Kind::Uint, type.width / 8};
    }
}

std::string kindPrefix(ScalarType::Kind kind) {
    return std::array{"", "i", "u", "b"}[static_cast<size_t>(kind)];
}

void showAsBool(Field& field) {
    field.name.erase(0, storedBoolPrefix.size());
    field.scalar.kind = ScalarType::Kind::Bool;
    field.type.replace(0, 4, field.type.starts_with("uint") ? "bool" : "bvec");
    std::ranges::for_each(field.members, showAsBool);
}

class Reflector : spirv_cross::Compiler {
public:
    Reflector(std::span<const uint32_t> words, const PipelineStage& stage)
        : Compiler(words.data(), words.size()), stage_(stage) {
        for (const spirv_cross::EntryPoint& entry : get_entry_points_and_stages())
            if (entry.name == stage.entry && entry.execution_model <= spv::ExecutionModelGLCompute &&
                1U << entry.execution_model == stage.stage)
                set_entry_point(entry.name, entry.execution_model);
        nameInterface(*this);
        active_ = get_active_interface_variables();
    }

    Reflection run() {
        specialize();
        const spirv_cross::ShaderResources all = get_shader_resources();
        if (!all.acceleration_structures.empty())
            fail("unsupported", "acceleration structures are not supported");
        addResources(all.uniform_buffers, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
        addResources(all.storage_buffers, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
        addResources(all.sampled_images, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
        addResources(all.separate_images, VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE);
        addResources(all.separate_samplers, VK_DESCRIPTOR_TYPE_SAMPLER);
        addResources(all.storage_images, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE);
        addResources(all.subpass_inputs, VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT);
        std::ranges::stable_sort(result_.resources, {},
                                 [](const ShaderResource& r) { return std::pair(r.set, r.binding); });
        for (const spirv_cross::Resource& block : all.push_constant_buffers)
            result_.pushConstants = describe(block, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER);
        result_.inputs =
            varyings(all.stage_inputs, (stage_.stage & (tessellation | VK_SHADER_STAGE_GEOMETRY_BIT)) != 0);
        result_.outputs =
            varyings(all.stage_outputs, stage_.stage == VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT);
        return std::move(result_);
    }

private:
    using Resources = spirv_cross::SmallVector<spirv_cross::Resource>;
    static constexpr VkShaderStageFlags tessellation =
        VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT | VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT;

    void specialize() {
        std::array<spirv_cross::SpecializationConstant, 3> sizes;
        const uint32_t wholeSize = get_work_group_size_specialization_constants(sizes[0], sizes[1], sizes[2]);
        for (const spirv_cross::SpecializationConstant& entry : get_specialization_constants()) {
            spirv_cross::SPIRConstant& constant = get_constant(entry.id);
            if (const auto given = stage_.specialization.find(entry.constant_id);
                given != stage_.specialization.end())
                constant.m.c[0].r[0].u64 = given->second;
            Field field = fieldOf(constant.constant_type);
            field.name = get_name(entry.id);
            for (size_t axis = 0; axis < 3 && field.name.empty(); axis++)
                if (sizes[axis].id == entry.id)
                    field.name = std::string("local_size_") + "xyz"[axis];
            const uint64_t bits = field.scalar.bytes == 8 ? constant.scalar_u64() : constant.scalar();
            result_.constants.push_back({entry.constant_id, std::move(field), bits});
        }
        for (uint32_t axis = 0; axis < 3 && stage_.stage == VK_SHADER_STAGE_COMPUTE_BIT; axis++)
            result_.workgroupSize[axis] =
                sizes[axis].id != 0 ? get_constant(sizes[axis].id).scalar()
                : wholeSize != 0    ? get_constant(wholeSize).scalar(0, axis)
                                    : get_execution_mode_argument(spv::ExecutionModeLocalSize, axis);
    }

    uint32_t outerLength(const SPIRType& type) const {
        return type.array_size_literal.back() ? type.array.back() : evaluate_constant_u32(type.array.back());
    }

    Field fieldOf(uint32_t typeId, uint32_t matrixStride = 0, bool rowMajor = false) const {
        const SPIRType& type = get_type(typeId);
        Field field;
        if (!type.array.empty()) {
            const Field& element =
                field.members.emplace_back(fieldOf(type.parent_type, matrixStride, rowMajor));
            field.kind = Field::Kind::Array;
            field.length = outerLength(type);
            field.arrayStride = get_decoration(typeId, spv::DecorationArrayStride);
            field.type = element.type;
            field.type.insert(std::min(field.type.find('['), field.type.size()),
                              field.length == 0 ? "[]" : fmt::format("[{}]", field.length));
        } else if (type.basetype == SPIRType::Struct && !type.pointer) {
            field.kind = Field::Kind::Struct;
            field.type = get_name(type.self);
            for (uint32_t i = 0; i < type.member_types.size(); i++) {
                Field& member = field.members.emplace_back(
                    fieldOf(type.member_types[i],
                            has_member_decoration(type.self, i, spv::DecorationMatrixStride)
                                ? type_struct_member_matrix_stride(type, i)
                                : 0,
                            has_member_decoration(type.self, i, spv::DecorationRowMajor)));
                member.name = get_member_name(type.self, i);
                if (member.name.starts_with(storedBoolPrefix))
                    showAsBool(member);
                member.offset = get_member_decoration(type.self, i, spv::DecorationOffset);
            }
        } else {
            field.scalar = type.pointer ? ScalarType{ScalarType::Kind::Uint, 8} : scalarOf(type);
            field.rows = type.vecsize;
            field.columns = type.columns;
            field.rowStride = rowMajor && type.columns > 1 ? matrixStride : field.scalar.bytes;
            field.columnStride = rowMajor ? field.scalar.bytes : matrixStride;
            field.type = glslTypeName(field.scalar, field.rows, field.columns);
        }
        return field;
    }

    void describeImage(const SPIRType::ImageType& image, ShaderResource& resource) const {
        const bool storage = resource.descriptor == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        const char* stem = storage                                                   ? "image"
                           : resource.descriptor == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ? "texture"
                                                                                     : "sampler";
        constexpr std::array dimensions{"1D", "2D", "3D", "Cube", "2DRect", "Buffer", "Input"};
        resource.texel = scalarOf(get_type(image.type)).kind;
        resource.shadow = image.depth;
        resource.multisampled = image.ms;
        resource.type =
            fmt::format("{}{}{}{}{}{}", kindPrefix(resource.texel), stem, dimensions.at(image.dim),
                        image.ms ? "MS" : "", image.arrayed ? "Array" : "", image.depth ? "Shadow" : "");
        if (const size_t index = image.format - 1; index < std::size(imageFormatNames))
            resource.format = formatNamed(imageFormatNames[index]).value_or(VK_FORMAT_UNDEFINED);
        switch (image.dim) {
        case spv::Dim1D:
            resource.view = image.arrayed ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
            break;
        case spv::Dim3D: resource.view = VK_IMAGE_VIEW_TYPE_3D; break;
        case spv::DimCube:
            resource.view = image.arrayed ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
            break;
        case spv::DimRect:
            fail("unsupported", "'{}' is a {}, which Vulkan does not have", resource.name, resource.type);
        case spv::DimBuffer:
            resource.descriptor =
                storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
            break;
        default: resource.view = image.arrayed ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
        }
    }

    ShaderResource describe(const spirv_cross::Resource& variable, VkDescriptorType descriptor) const {
        ShaderResource resource{.name = get_name(variable.id),
                                .type = "sampler",
                                .set = get_decoration(variable.id, spv::DecorationDescriptorSet),
                                .binding = get_decoration(variable.id, spv::DecorationBinding),
                                .descriptor = descriptor,
                                .used = active_.count(variable.id) > 0,
                                .variable = variable.id};
        const SPIRType& type = get_type(variable.type_id);
        resource.count = type.array.empty() ? 1 : outerLength(type); // 0 if the array has no size.
        if (type.basetype == SPIRType::Struct) {
            resource.block = fieldOf(variable.base_type_id);
            resource.type = resource.blockName =
                resource.block.type.empty() ? resource.name : resource.block.type;
            resource.writable = descriptor == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER &&
                                !get_buffer_block_flags(variable.id).get(spv::DecorationNonWritable);
        } else if (type.basetype != SPIRType::Sampler) {
            resource.writable = descriptor == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE &&
                                !has_decoration(variable.id, spv::DecorationNonWritable);
            describeImage(type.image, resource);
        }
        return resource;
    }

    void addResources(const Resources& variables, VkDescriptorType descriptor) {
        for (const spirv_cross::Resource& variable : variables)
            result_.resources.push_back(describe(variable, descriptor));
    }

    // `next` has the name so far, and the location that is due.
    void addLocations(uint32_t typeId, Varying& next, std::vector<Varying>& all) const {
        constexpr uint32_t mostLocations = 1024;
        const SPIRType& type = get_type(typeId);
        const std::string name = next.name;
        if (!type.array.empty() || type.columns > 1) {
            for (uint32_t i = 0;
                 i < (type.array.empty() ? type.columns : outerLength(type)) && all.size() < mostLocations;
                 i++) {
                next.name = fmt::format("{}[{}]", name, i);
                addLocations(type.parent_type, next, all);
            }
        } else if (type.basetype == SPIRType::Struct) {
            for (uint32_t i = 0; i < type.member_types.size(); i++) {
                if (has_member_decoration(type.self, i, spv::DecorationLocation))
                    next.location = get_member_decoration(type.self, i, spv::DecorationLocation);
                next.name = name + "." + get_member_name(type.self, i);
                addLocations(type.member_types[i], next, all);
            }
        } else {
            next.scalar = scalarOf(type);
            next.size = type.vecsize;
            all.push_back(next);
            next.location += next.scalar.bytes * next.size > 16 ? 2 : 1;
        }
    }

    std::vector<Varying> varyings(const Resources& variables, bool perVertex) const {
        std::vector<Varying> all;
        for (const spirv_cross::Resource& variable : variables) {
            uint32_t type = get_type(variable.type_id).parent_type;
            if (perVertex && !get_type(type).array.empty() &&
                !has_decoration(variable.id, spv::DecorationPatch))
                type = get_type(type).parent_type;
            Varying next{.name = variable.name,
                         .location = get_decoration(variable.id, spv::DecorationLocation),
                         .component = get_decoration(variable.id, spv::DecorationComponent),
                         .used = active_.count(variable.id) > 0};
            addLocations(type, next, all);
        }
        std::ranges::stable_sort(all, {}, &Varying::location);
        return all;
    }

    const PipelineStage& stage_;
    std::unordered_set<spirv_cross::VariableID> active_;
    Reflection result_;
};

} // namespace

Reflection reflect(const Blob& spirv, const PipelineStage& stage) {
    const Blob plain = withoutNewerGlobals(withoutDebugInfo(spirv));
    requireInlinable(plain, stage.entry);
    const std::span words = plain.as<uint32_t>();
    Reflection reflection;
    std::optional<LibraryFailure> failure;
    try {
        // Not every module has been validated.
        failure = runGuarded("SPIRV-Cross", [&] { reflection = Reflector(words, stage).run(); });
    } catch (const spirv_cross::CompilerError& error) {
        failure = LibraryFailure{.message = error.what()};
    }
    if (failure)
        fail("unsupported", "cannot tell what this shader's inputs are: {}", failure->message);
    return reflection;
}

std::map<std::string, uint32_t> outputLocations(const Reflection& reflection) {
    std::map<std::string, uint32_t> locations;
    for (const Varying& output : reflection.outputs)
        locations.emplace(output.name.substr(0, output.name.find_first_of(".[")), output.location);
    return locations;
}

VkFormat fourChannelFormat(ScalarType::Kind kind) {
    return kind == ScalarType::Kind::Float ? VK_FORMAT_R32G32B32A32_SFLOAT
           : kind == ScalarType::Kind::Int ? VK_FORMAT_R32G32B32A32_SINT
                                           : VK_FORMAT_R32G32B32A32_UINT;
}

std::string glslTypeName(ScalarType scalar, uint32_t rows, uint32_t columns) {
    const bool isFloat = scalar.kind == ScalarType::Kind::Float;
    const bool isDouble = isFloat && scalar.bytes == 8;
    if (rows == 1) {
        const char* name = std::array{"float", "int", "uint", "bool"}[static_cast<size_t>(scalar.kind)];
        return isDouble ? "double" : scalar.bytes == 4 ? name : fmt::format("{}{}_t", name, scalar.bytes * 8);
    }
    const std::string prefix =
        isDouble            ? "d"
        : scalar.bytes == 4 ? kindPrefix(scalar.kind)
                            : fmt::format("{}{}", isFloat ? "f" : kindPrefix(scalar.kind), scalar.bytes * 8);
    return columns == 1      ? fmt::format("{}vec{}", prefix, rows)
           : columns == rows ? fmt::format("{}mat{}", prefix, rows)
                             : fmt::format("{}mat{}x{}", prefix, columns, rows);
}

} // namespace reticle
