// Everything that a user brings becomes a Frame: plain data with Vulkan's enums but none of its handles.
// Once made it is not changed, so back ends and threads share it freely.
#pragma once

#include "frame/command.h"
#include "frame/pass_memo.h"

namespace reticle {

// What the frame was made on, or asks of a device.
struct DeviceNeeds {
    std::string name;
    // By the member's name in Vulkan's feature structures, such as "shaderInt64". What the modules and the
    // pipelines use need not be listed.
    std::vector<std::string> features;
    std::vector<std::string> extensions;
    uint32_t subgroupSize = 0; // 0 when unknown.
};

// What only a frame from an application has.
struct CaptureRecord {
    std::string program;
    uint64_t firstFrame = 0;
    std::vector<ApiCall> calls;
    // What the application used and the layer could not record, so that the replay may differ.
    std::vector<std::string> unsupported;
    bool deviceLost = false; // By the last submission.
};

struct Frame {
    std::vector<Resource> resources;
    std::vector<Shader> shaders;
    std::vector<Pipeline> pipelines;
    std::vector<Command> commands; // An index into this list is a place in the frame.
    DeviceNeeds device;
    std::optional<CaptureRecord> capture;
    PassMemo passMemo; // For enclosingPass alone.

    const Resource& operator[](ResourceId id) const { return resources.at(id.index); }
    const Shader& operator[](ShaderId id) const { return shaders.at(id.index); }
    const Pipeline& operator[](PipelineId id) const { return pipelines.at(id.index); }

    ResourceId add(Resource resource) { return append(resources, std::move(resource)); }
    ShaderId add(Shader shader) { return append(shaders, std::move(shader)); }
    PipelineId add(Pipeline pipeline) { return append(pipelines, std::move(pipeline)); }

private:
    template <class T>
    static Handle<T> append(std::vector<T>& table, T item) {
        table.push_back(std::move(item));
        return {static_cast<uint32_t>(table.size() - 1)};
    }
};

} // namespace reticle
