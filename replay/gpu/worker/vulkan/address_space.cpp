#include "replay/gpu/worker/vulkan/address_space.h"

#include "frame/encoding/instructions.h"

#include <algorithm>
#include <bit>

namespace reticle {
namespace {

// Room for what a stray pointer reads or writes at once.
constexpr uint64_t nowhereBytes = 1 << 16;
constexpr size_t mostUpdatedBytes = 1 << 16;

bool mayHavePointers(const Shader& shader) {
    const std::span<const uint32_t> words = shader.spirv.as<uint32_t>();
    constexpr uint32_t capability = 2 << spv::WordCountShift | spv::OpCapability;
    for (size_t at = spirvHeaderWords; at + 1 < words.size() && words[at] == capability; at += 2)
        if (words[at + 1] == spv::CapabilityPhysicalStorageBufferAddresses)
            return true;
    return false;
}

} // namespace

uint64_t DeviceAddressSpace::addressOf(vk::Buffer buffer) const {
    return device_.logical.getBufferAddress({.buffer = buffer});
}

std::vector<AddressSpan> DeviceAddressSpace::spansOf(const Frame& frame,
                                                     const DeviceResources& resources) const {
    const std::vector<ResourceUsage> usages = usageOfResources(frame);
    std::vector<AddressSpan> buffers;
    for (uint32_t i = 0; i < usages.size(); ++i)
        if (const Resource& resource = frame.resources[i];
            usages[i].isUsed && !resource.image && resource.deviceAddress != 0)
            buffers.push_back({resource.deviceAddress, resource.size, addressOf(resources.buffer({i}))});
    std::ranges::stable_sort(buffers, {}, &AddressSpan::first);
    std::vector<AddressSpan> spans{{.first = 0}};
    for (const AddressSpan& buffer : buffers) {
        const uint64_t taken = std::max(spans.back().first + spans.back().size, buffer.first) - buffer.first;
        if (taken < buffer.size)
            spans.push_back({buffer.first + taken, buffer.size - taken, buffer.moved + taken});
    }
    return spans;
}

void DeviceAddressSpace::store(std::vector<AddressSpan> spans) {
    if (spans.size() > table_.spans) {
        const uint64_t count = std::bit_ceil(spans.size());
        buffer_ = device_.makeBuffer(nowhereBytes + count * sizeof(AddressSpan), MemoryPlace::Device,
                                     VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
        const uint64_t start = addressOf(*buffer_.buffer);
        table_ = {.address = start + nowhereBytes, .spans = count, .nowhere = start};
        modules_.clear();
    }
    spans.resize(table_.spans);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(spans));
    device_.runNow([&](const vk::raii::CommandBuffer& commands) {
        commands.fillBuffer(*buffer_.buffer, 0, nowhereBytes, 0);
        for (size_t at = 0; at < bytes.size(); at += mostUpdatedBytes) {
            const auto size = static_cast<uint32_t>(std::min(mostUpdatedBytes, bytes.size() - at));
            commands.updateBuffer<std::byte>(*buffer_.buffer, nowhereBytes + at, {size, &bytes[at]});
        }
    });
}

const Frame& DeviceAddressSpace::adopt(const Frame& frame, const DeviceResources& resources) {
    translated_ = {};
    // On a device with no addresses, such a shader is refused when it is first used.
    if (!device_.abilities.has("bufferDeviceAddress") || std::ranges::none_of(frame.shaders, mayHavePointers))
        return frame;
    store(spansOf(frame, resources));
    translated_ = frame;
    std::map<uint64_t, Blob> earlier = std::exchange(modules_, {});
    for (Shader& shader : translated_.shaders) {
        if (!mayHavePointers(shader))
            continue;
        const uint64_t identity = shader.spirv.identity();
        if (!earlier.contains(identity)) {
            const std::vector<uint32_t> words = withTranslatedPointers(shader.spirv.as<uint32_t>(), table_);
            earlier[identity] = words.empty() ? shader.spirv : Blob::copyOf(words);
        }
        shader.spirv = modules_[identity] = earlier.at(identity);
    }
    return translated_;
}

} // namespace reticle
