// Times a frame's passes and commands, and asks the device all that it can count about them.
#pragma once

#include "frame/shader_work.h"
#include "replay/gpu/worker/vulkan/recorder.h"

namespace reticle {

struct MeasuredFrame {
    VulkanDevice& device;
    const Frame& frame;
    CommandSpan span;
    Recorder& recorder;
    std::function<void()> rewind; // Puts the resources as they are at the span's start.
    Measuring measuring;
};

// Commands count from the span's start.
std::vector<Measure> measureCommands(const MeasuredFrame& measured, uint32_t runs);

// Each of these is a file.
void addTimes(const MeasuredFrame& measured, uint32_t runs, std::vector<Measure>& measures);
void addStatistics(const MeasuredFrame& measured, std::vector<Measure>& measures);
void addHardwareCounters(const MeasuredFrame& measured, std::vector<Measure>& measures);
void addCompilerFigures(const MeasuredFrame& measured, std::vector<Measure>& measures);

// Begins and ends one query of each pool around every draw and dispatch.
class QueryProbe : public CommandProbe {
public:
    struct Pool {
        vk::QueryPool pool;
        vk::QueryControlFlags flags;
    };

    QueryProbe(const Frame& frame, std::vector<Pool> pools) : frame_(frame), pools_(std::move(pools)) {}

    bool isolatesDraws() const override { return true; }
    void before(const vk::raii::CommandBuffer& commands, size_t command) override;
    void after(const vk::raii::CommandBuffer& commands) override;

    // The command of each query.
    const std::vector<size_t>& probed() const { return probed_; }

private:
    const Frame& frame_;
    std::vector<Pool> pools_;
    std::vector<size_t> probed_;
    bool isOpen_ = false;
};

// With `perCommand` queries for each command of the span, all reset.
vk::raii::QueryPool makeQueries(const MeasuredFrame& measured, vk::QueryPoolCreateInfo info,
                                uint32_t perCommand = 1);
// The first `count` queries, which have `width` numbers each.
std::vector<uint64_t> readQueries(const vk::raii::QueryPool& pool, size_t count, size_t width = 1);

} // namespace reticle
