// AmberScript's RUN, CLEAR, COPY, EXPECT and REPEAT.
#include "frontend/amber/amber_reader.h"

namespace reticle::amber {
namespace {

constexpr float amberColorUnit = 255;
constexpr uint64_t mostGridCells = 1 << 22;

using StepAction = decltype(Step::action);

PipelineRef readGraphicsPipeline(AmberReader& reader) {
    const PipelineRef pipeline = reader.pipelines.read(reader.words);
    if (reader.script[pipeline].isCompute)
        reader.words.fail("'{}' is not a graphics pipeline", reader.script[pipeline].name);
    return pipeline;
}

RunRectangle readRectangle(Words& words, PipelineRef pipeline, bool isGrid) {
    RunRectangle rectangle{pipeline};
    words.expect("POS");
    rectangle.bounds[0] = words.real("the left edge");
    rectangle.bounds[1] = words.real("the top edge");
    words.expect("SIZE");
    rectangle.bounds[2] = words.real("a width");
    rectangle.bounds[3] = words.real("a height");
    if (isGrid) {
        words.expect("CELLS");
        const uint32_t columns = words.whole("a number of columns", 1, mostGridCells);
        rectangle.cells = {columns, words.whole("a number of rows", 1, mostGridCells / columns)};
    }
    return rectangle;
}

RunArrays readArrays(Words& words, PipelineRef pipeline) {
    RunArrays arrays{.pipeline = pipeline, .indexed = words.accept("INDEXED")};
    words.expect("AS");
    arrays.topology = words.choice(topologyNames);
    while (!words.atEnd()) {
        if (words.accept("INDEXED"))
            arrays.indexed = true;
        else if (words.accept("START_IDX"))
            arrays.first = words.whole("an index");
        else if (words.accept("COUNT"))
            arrays.count = words.whole("a count");
        else if (words.accept("START_INSTANCE"))
            arrays.firstInstance = words.whole("an instance");
        else if (words.accept("INSTANCE_COUNT"))
            arrays.instances = words.whole("a count");
        else
            words.failExpecting("INDEXED, START_IDX, COUNT, START_INSTANCE or INSTANCE_COUNT");
    }
    return arrays;
}

StepAction readRun(AmberReader& reader) {
    Words& words = reader.words;
    words.accept("TIMED_EXECUTION");
    const PipelineRef pipeline = reader.pipelines.read(words);
    if (reader.script[pipeline].isCompute) {
        const std::string_view what = "a number of workgroups";
        return RunCompute{pipeline, {words.whole(what), words.whole(what), words.whole(what)}};
    }
    if (words.accept("DRAW_ARRAY"))
        return readArrays(words, pipeline);
    const bool isGrid = words.accept("DRAW_GRID");
    if (!isGrid && !words.accept("DRAW_RECT"))
        words.failExpecting("DRAW_RECT, DRAW_GRID or DRAW_ARRAY");
    return readRectangle(words, pipeline, isGrid);
}

CopyStep readCopy(AmberReader& reader) {
    const BufferRef from = reader.buffers.read(reader.words);
    reader.words.expect("TO");
    const BufferRef to = reader.buffers.read(reader.words);
    if (from == to)
        reader.words.fail("a buffer cannot be copied to itself");
    return {from, to};
}

PixelProbe readPixelProbe(Words& words, BufferRef buffer, uint32_t left) {
    PixelProbe probe{.buffer = buffer, .area = {left, words.whole("a row")}, .colorUnit = amberColorUnit};
    words.expect("SIZE");
    probe.area[2] = words.whole("a width", 1);
    probe.area[3] = words.whole("a height", 1);
    const bool hasAlpha = words.accept("EQ_RGBA");
    if (!hasAlpha && !words.accept("EQ_RGB"))
        words.failExpecting("EQ_RGB or EQ_RGBA");
    probe.color.resize(hasAlpha ? 4 : 3);
    for (float& channel : probe.color)
        channel = words.whole("a channel's value", 0, 255);
    if (words.accept("TOLERANCE"))
        probe.tolerances = readTolerances(words);
    return probe;
}

ValueProbe readValueProbe(AmberReader& reader, BufferRef buffer, uint32_t offset) {
    Words& words = reader.words;
    ValueProbe probe{.buffer = buffer, .offset = offset};
    if (words.accept("TOLERANCE"))
        probe.tolerance = readTolerances(words).front();
    probe.relation =
        words.choice(EnumNames<ValueProbe::Relation>{"comparator", {"eq", "ne", "lt", "le", "gt", "ge"}});
    if (probe.tolerance && probe.relation != ValueProbe::Relation::Equal)
        words.fail("only EQ takes a TOLERANCE");
    readValues(words, reader.script[buffer].type, probe.values);
    if (probe.values.empty())
        words.failExpecting("the values to compare with");
    return probe;
}

StepAction readExpect(AmberReader& reader) {
    using Measure = BufferComparison::Measure;
    Words& words = reader.words;
    const BufferRef buffer = reader.buffers.read(words);
    if (words.accept("IDX")) {
        const uint32_t first = words.whole("an offset or a column");
        if (words.atNumber())
            return readPixelProbe(words, buffer, first);
        return readValueProbe(reader, buffer, first);
    }
    if (words.accept("EQ_BUFFER"))
        return BufferComparison{{buffer, reader.buffers.read(words)}};
    const Measure measure =
        words.accept("RMSE_BUFFER") ? Measure::RootMeanSquare : Measure::HistogramDistance;
    if (measure == Measure::HistogramDistance && !words.accept("EQ_HISTOGRAM_EMD_BUFFER"))
        words.failExpecting("IDX, EQ_BUFFER, RMSE_BUFFER or EQ_HISTOGRAM_EMD_BUFFER");
    const BufferRef other = reader.buffers.read(words);
    words.expect("TOLERANCE");
    return BufferComparison{{buffer, other}, measure, words.real("a tolerance")};
}

bool readClearValue(AmberReader& reader) {
    Words& words = reader.words;
    const std::string_view keyword = words.peek();
    if (!words.accept("CLEAR_COLOR") && !words.accept("CLEAR_DEPTH") && !words.accept("CLEAR_STENCIL"))
        return false;
    ClearValues& values = reader.clearValues[readGraphicsPipeline(reader)];
    if (keyword == "CLEAR_DEPTH") {
        values.depth = words.real("a depth");
    } else if (keyword == "CLEAR_STENCIL") {
        values.stencil = words.whole("a stencil value", 0, 255);
    } else {
        values.colorUnit = amberColorUnit;
        for (float& channel : values.color)
            channel = words.whole("a channel's value", 0, 255);
    }
    return true;
}

} // namespace

bool readCommand(AmberReader& reader) {
    Words& words = reader.words;
    std::vector<Step>& steps = reader.script.steps;
    const int line = words.line();
    if (words.accept("RUN")) {
        steps.push_back({readRun(reader), line});
    } else if (words.accept("EXPECT")) {
        steps.push_back({readExpect(reader), line});
    } else if (words.accept("COPY")) {
        steps.push_back({readCopy(reader), line});
    } else if (words.accept("CLEAR")) {
        const PipelineRef pipeline = readGraphicsPipeline(reader);
        steps.push_back({RunClear{pipeline, reader.clearValues[pipeline]}, line});
    } else {
        return readClearValue(reader);
    }
    return true;
}

void readRepeat(AmberReader& reader) {
    Words& words = reader.words;
    const int opened = words.line();
    const uint32_t count = words.whole("a number of repeats", 1, mostSteps);
    words.endStatement();
    // Each pass is read anew, since a CLEAR takes the values that the pass before it left.
    const Words body = words;
    const size_t stepsBefore = reader.script.steps.size();
    for (uint32_t pass = 0; pass < count; ++pass) {
        for (words = body; words.nextInBlock("REPEAT", opened); words.endStatement())
            if (!readCommand(reader))
                words.failExpecting("RUN, CLEAR, COPY, EXPECT or END");
        if (pass != 0)
            continue;
        const uint64_t stepsEach = reader.script.steps.size() - stepsBefore;
        if (stepsBefore + stepsEach * count > mostSteps)
            reader.script.fail(opened, "the script would have more than {} commands", mostSteps);
        reader.script.budget.spend((body.bytesLeft() - words.bytesLeft()) * sizeof(Number) * count, opened);
    }
}

} // namespace reticle::amber
