#include "frontend/inputs/interface_names.h"

#include <fmt/format.h>
#include <spirv_cross/spirv_cross.hpp>

#include <map>
#include <set>

namespace reticle {
namespace {

class InterfaceNamer {
public:
    explicit InterfaceNamer(spirv_cross::Compiler& module) : module_(module) {}

    void run() {
        const spirv_cross::ShaderResources all = module_.get_shader_resources();
        for (const auto* blocks : {&all.uniform_buffers, &all.storage_buffers})
            for (const spirv_cross::Resource& block : *blocks)
                blocksNamed_[module_.get_name(block.base_type_id)]++;
        nameBlocks(all.uniform_buffers, "uniforms");
        nameBlocks(all.storage_buffers, "buffer");
        for (const spirv_cross::Resource& block : all.push_constant_buffers)
            nameBlock(block, "push");
        nameDescriptors(all.sampled_images, "texture");
        nameDescriptors(all.separate_images, "texture");
        nameDescriptors(all.separate_samplers, "sampler");
        nameDescriptors(all.storage_images, "image");
        nameDescriptors(all.subpass_inputs, "attachment");
        nameVaryings(all.stage_inputs, "in");
        nameVaryings(all.stage_outputs, "out");
        for (const spirv_cross::SpecializationConstant& constant : module_.get_specialization_constants())
            if (!isWorkgroupSize(constant.id))
                nameIfNameless(constant.id, fmt::format("constant{}", constant.constant_id));
    }

private:
    using Resources = spirv_cross::SmallVector<spirv_cross::Resource>;

    bool isWorkgroupSize(uint32_t id) const {
        spirv_cross::SpecializationConstant x{}, y{}, z{};
        module_.get_work_group_size_specialization_constants(x, y, z);
        return x.id == id || y.id == id || z.id == id;
    }

    void nameIfNameless(uint32_t id, const std::string& name) {
        if (module_.get_name(id).empty())
            module_.set_name(id, name);
    }

    // "buffer2" is binding 2 of set 0, and "buffer1_2" that of set 1.
    std::string slotName(const spirv_cross::Resource& variable, const char* stem) const {
        const uint32_t set = module_.get_decoration(variable.id, spv::DecorationDescriptorSet);
        const uint32_t binding = module_.get_decoration(variable.id, spv::DecorationBinding);
        return set == 0 ? fmt::format("{}{}", stem, binding) : fmt::format("{}{}_{}", stem, set, binding);
    }

    void nameMembers(uint32_t typeId) {
        const spirv_cross::SPIRType& type = module_.get_type(typeId);
        if (!seen_.insert(type.self).second)
            return;
        for (uint32_t i = 0; i < type.member_types.size(); i++) {
            if (const std::string& name = module_.get_member_name(type.self, i);
                name.empty() || name == "@data")
                module_.set_member_name(type.self, i, name.empty() ? fmt::format("m{}", i) : "data");
            nameMembers(type.member_types[i]);
        }
    }

    void nameBlock(const spirv_cross::Resource& block, const std::string& fallback) {
        const std::string type = module_.get_name(block.base_type_id);
        nameMembers(block.base_type_id);
        // DXC calls a cbuffer's type after its variable. Its members go by their own names.
        if (type == "type." + module_.get_name(block.id)) {
            module_.set_name(block.base_type_id, module_.get_name(block.id));
            module_.set_name(block.id, "");
        } else if (type.empty() || type.starts_with("type.") || blocksNamed_[type] > 1) {
            nameIfNameless(block.id, fallback);
            module_.set_name(block.base_type_id, "");
        }
    }

    void nameBlocks(const Resources& blocks, const char* stem) {
        for (const spirv_cross::Resource& block : blocks)
            nameBlock(block, slotName(block, stem));
    }

    void nameDescriptors(const Resources& variables, const char* stem) {
        for (const spirv_cross::Resource& variable : variables)
            nameIfNameless(variable.id, slotName(variable, stem));
    }

    void nameVaryings(const Resources& variables, const std::string& stem) {
        const bool isFragment = module_.get_execution_model() == spv::ExecutionModelFragment;
        for (const spirv_cross::Resource& variable : variables) {
            const std::string name = module_.get_name(variable.id);
            const uint32_t component = module_.get_decoration(variable.id, spv::DecorationComponent);
            const std::string fallback =
                fmt::format("{}{}{}", stem, module_.get_decoration(variable.id, spv::DecorationLocation),
                            component == 0 ? "" : fmt::format("_{}", component));
            nameMembers(variable.base_type_id);
            if (name.starts_with(stem + ".var."))
                module_.set_name(variable.id, name.substr(stem.size() + 5));
            else if (name.starts_with("@entryPointOutput."))
                module_.set_name(variable.id, name.substr(name.find('.') + 1));
            else if (name == "@entryPointOutput")
                module_.set_name(variable.id, isFragment ? "SV_Target" : "result");
            else if (module_.get_name(variable.base_type_id).empty())
                nameIfNameless(variable.id, fallback);
        }
    }

    spirv_cross::Compiler& module_;
    std::map<std::string, int> blocksNamed_;
    std::set<uint32_t> seen_;
};

} // namespace

void nameInterface(spirv_cross::Compiler& module) {
    InterfaceNamer(module).run();
}

} // namespace reticle
