// Pipeline-statistics and occlusion queries.
#include "replay/gpu/worker/measure/measure.h"

namespace reticle {
namespace {

struct Statistic {
    const char* name;
    const char* unit;
    VkShaderStageFlagBits stage; // It is of interest only in a pipeline that has this.
};

// In the order of VkQueryPipelineStatisticFlagBits.
constexpr std::array<Statistic, 11> pipelineStatistics{{
    {"input_vertices", "vertices", VK_SHADER_STAGE_VERTEX_BIT},
    {"input_primitives", "primitives", VK_SHADER_STAGE_VERTEX_BIT},
    {"vertex_invocations", "invocations", VK_SHADER_STAGE_VERTEX_BIT},
    {"geometry_invocations", "invocations", VK_SHADER_STAGE_GEOMETRY_BIT},
    {"geometry_primitives", "primitives", VK_SHADER_STAGE_GEOMETRY_BIT},
    {"primitives_before_clipping", "primitives", VK_SHADER_STAGE_VERTEX_BIT},
    {"primitives_after_clipping", "primitives", VK_SHADER_STAGE_VERTEX_BIT},
    {"fragment_invocations", "invocations", VK_SHADER_STAGE_FRAGMENT_BIT},
    {"patches", "patches", VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT},
    {"evaluation_invocations", "invocations", VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
    {"compute_invocations", "invocations", VK_SHADER_STAGE_COMPUTE_BIT},
}};

} // namespace

void addStatistics(const MeasuredFrame& measured, std::vector<Measure>& measures) {
    const Abilities& abilities = measured.device.abilities;
    std::vector<QueryProbe::Pool> pools;
    vk::raii::QueryPool statistics = nullptr;
    vk::raii::QueryPool occlusion = nullptr;
    if (abilities.has("pipelineStatisticsQuery")) {
        const vk::QueryPipelineStatisticFlags all((1U << pipelineStatistics.size()) - 1);
        statistics = makeQueries(
            measured, {.queryType = vk::QueryType::ePipelineStatistics, .pipelineStatistics = all});
        pools.push_back({*statistics});
    }
    // An imprecise query tells only whether any sample passed.
    if (abilities.has("occlusionQueryPrecise")) {
        occlusion = makeQueries(measured, {.queryType = vk::QueryType::eOcclusion});
        pools.push_back({*occlusion, vk::QueryControlFlagBits::ePrecise});
    }
    QueryProbe probe(measured.frame, pools);
    const auto commands = measured.recorder.record(measured.span, probe);
    measured.rewind();
    measured.device.submit(commands);

    const std::vector<size_t>& probed = probe.probed();
    const auto counts = readQueries(statistics, *statistics ? probed.size() : 0, pipelineStatistics.size());
    const auto samples = readQueries(occlusion, *occlusion ? probed.size() : 0);
    for (size_t query = 0; query < probed.size(); ++query) {
        const Action& action = measured.frame.commands[probed[query]].action;
        const Pipeline& pipeline = measured.frame[shaderWorkOf(action)->pipeline];
        const auto add = [&](const char* name, const char* unit, uint64_t count) {
            measures.push_back({probed[query], name, unit, {static_cast<double>(count)}});
        };
        for (size_t index = 0; *statistics && index < pipelineStatistics.size(); ++index)
            if (const Statistic& statistic = pipelineStatistics[index]; pipeline.find(statistic.stage))
                add(statistic.name, statistic.unit, counts[query * pipelineStatistics.size() + index]);
        if (*occlusion && std::holds_alternative<Draw>(action))
            add("samples_passed", "samples", samples[query]);
    }
}

} // namespace reticle
