// AmberScript's PIPELINE and DERIVE_PIPELINE, but for BIND.
#include "frontend/amber/amber_reader.h"

namespace reticle::amber {
namespace {

AttachedShader& readAttached(AmberReader& reader, ScriptPipeline& pipeline) {
    const ShaderRef shader = reader.shaders.read(reader.words);
    const auto found = std::ranges::find(pipeline.shaders, shader, &AttachedShader::shader);
    if (found == pipeline.shaders.end())
        reader.words.fail("'{}' is not attached to this pipeline", reader.script[shader].name);
    return *found;
}

void readSpecialization(Words& words, PipelineStage& stage) {
    const uint32_t id = words.whole("a constant's id");
    words.expect("AS");
    const std::optional<NumericShape> shape = parseAmberShape(words.peek());
    if (!shape || shape->rows > 1)
        words.failExpecting("a scalar type");
    words.word("a type");
    uint64_t bits = 0;
    storeScalar(shape->scalar, words.number("a value"), reinterpret_cast<std::byte*>(&bits));
    stage.specialization[id] = bits;
}

void readAttach(AmberReader& reader, ScriptPipeline& pipeline) {
    Words& words = reader.words;
    const ShaderRef shader = reader.shaders.read(words);
    const auto stage = words.accept("TYPE") ? readShaderType(words) : reader.script[shader].stage;
    if (!stage)
        words.failExpecting("the TYPE of the multi shader");
    if ((stage == VK_SHADER_STAGE_COMPUTE_BIT) != pipeline.isCompute)
        words.fail("'{}' cannot be part of a {} pipeline", reader.script[shader].name,
                   pipeline.isCompute ? "compute" : "graphics");

    // In a derived pipeline it takes the inherited shader's place, and keeps its settings.
    auto attached =
        std::ranges::find_if(pipeline.shaders, [&](const auto& other) { return other.stage.stage == stage; });
    if (attached == pipeline.shaders.end())
        attached = pipeline.shaders.insert(attached, {.stage = {.stage = *stage}});
    attached->shader = shader;
    if (words.accept("ENTRY_POINT"))
        attached->stage.entry = words.word("an entry point");
    while (words.accept("SPECIALIZE"))
        readSpecialization(words, attached->stage);
}

void readOptimizations(AmberReader& reader, ScriptPipeline& pipeline) {
    AttachedShader& shader = readAttached(reader, pipeline);
    shader.optimizations.clear();
    for (const int opened = reader.words.line(); reader.words.nextInBlock("SHADER_OPTIMIZATION", opened);)
        shader.optimizations.emplace_back(reader.words.word("an optimization"));
}

void readSubgroup(AmberReader& reader, ScriptPipeline& pipeline) {
    Words& words = reader.words;
    PipelineStage& stage = readAttached(reader, pipeline).stage;
    const auto readFlag = [&](VkPipelineShaderStageCreateFlags flag) {
        stage.flags = readOnOrOff(words) ? stage.flags | flag : stage.flags & ~flag;
    };
    for (const int opened = words.line(); words.nextInBlock("SUBGROUP", opened);) {
        if (words.accept("FULLY_POPULATED"))
            readFlag(VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT);
        else if (words.accept("VARYING_SIZE"))
            readFlag(VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT);
        else if (!words.accept("REQUIRED_SIZE"))
            words.failExpecting("FULLY_POPULATED, VARYING_SIZE or REQUIRED_SIZE");
        else if (words.accept("MIN") || words.accept("MAX"))
            reader.script.notices.push_back(
                {reader.script.file.name, words.line(),
                 "the device's usual subgroup size stands in for its least and its greatest", false});
        else
            stage.requiredSubgroupSize = words.whole("a subgroup size", 1, 128);
    }
}

void readFramebufferSize(AmberReader& reader, ScriptPipeline& pipeline) {
    pipeline.framebuffer.size = {reader.words.whole("a width", 1, mostImageSide),
                                 reader.words.whole("a height", 1, mostImageSide)};
}

void readViewport(AmberReader& reader, ScriptPipeline& pipeline) {
    Words& words = reader.words;
    VkViewport viewport{.x = words.real("the left edge"), .y = words.real("the top edge"), .maxDepth = 1};
    words.expect("SIZE");
    viewport.width = words.real("a width");
    viewport.height = words.real("a height");
    while (!words.atEnd()) {
        if (words.accept("MIN_DEPTH"))
            viewport.minDepth = words.real("a depth");
        else if (words.accept("MAX_DEPTH"))
            viewport.maxDepth = words.real("a depth");
        else
            words.failExpecting("MIN_DEPTH or MAX_DEPTH");
    }
    pipeline.viewport = viewport;
}

void readVertexData(AmberReader& reader, ScriptPipeline& pipeline) {
    Words& words = reader.words;
    VertexData data{reader.buffers.read(words)};
    words.expect("LOCATION");
    const uint32_t location = words.whole("a location", 0, 255);
    while (!words.atEnd()) {
        if (words.accept("RATE"))
            data.rate = words.choice(EnumNames<VkVertexInputRate>{"rate", {"vertex", "instance"}});
        else if (words.accept("FORMAT"))
            data.format = readFormat(words);
        else if (words.accept("OFFSET"))
            data.offset = words.whole("an offset");
        else if (words.accept("STRIDE"))
            data.stride = words.whole("a stride", 1);
        else
            words.failExpecting("RATE, FORMAT, OFFSET or STRIDE");
    }
    pipeline.vertices[location] = data;
}

void readIndexData(AmberReader& reader, ScriptPipeline& pipeline) {
    pipeline.indices = reader.buffers.read(reader.words);
}

void readPolygonMode(AmberReader& reader, ScriptPipeline& pipeline) {
    pipeline.state.raster.polygonMode = reader.words.choice(polygonModeNames);
}

void readPatchControlPoints(AmberReader& reader, ScriptPipeline& pipeline) {
    pipeline.state.vertexInput.patchControlPoints = reader.words.whole("a number of points", 1);
}

void readDepth(AmberReader& reader, ScriptPipeline& pipeline) {
    Words& words = reader.words;
    Pipeline& state = pipeline.state;
    const auto labelled = [&](std::string_view label) {
        words.expect(label);
        return words.real("a number");
    };
    for (const int opened = words.line(); words.nextInBlock("DEPTH", opened);) {
        if (words.accept("TEST")) {
            state.depthStencil.depthTest = readOnOrOff(words);
        } else if (words.accept("WRITE")) {
            state.depthStencil.depthWrite = readOnOrOff(words);
        } else if (words.accept("COMPARE_OP")) {
            state.depthStencil.depthCompare = words.choice(compareOpNames);
        } else if (words.accept("CLAMP")) {
            state.raster.depthClamp = readOnOrOff(words);
        } else if (words.accept("BIAS")) {
            state.raster.depthBias = {labelled("constant"), labelled("clamp"), labelled("slope")};
        } else if (words.accept("BOUNDS")) {
            // AmberScript has no way to turn their test on.
            labelled("min");
            labelled("max");
        } else {
            words.failExpecting("TEST, WRITE, COMPARE_OP, CLAMP, BOUNDS or BIAS");
        }
    }
}

void readStencilSetting(Words& words, VkStencilOpState& face) {
    if (words.accept("FAIL_OP"))
        face.failOp = words.choice(stencilOpNames);
    else if (words.accept("PASS_OP"))
        face.passOp = words.choice(stencilOpNames);
    else if (words.accept("DEPTH_FAIL_OP"))
        face.depthFailOp = words.choice(stencilOpNames);
    else if (words.accept("COMPARE_OP"))
        face.compareOp = words.choice(compareOpNames);
    else if (words.accept("COMPARE_MASK"))
        face.compareMask = words.whole("a mask");
    else if (words.accept("WRITE_MASK"))
        face.writeMask = words.whole("a mask");
    else if (words.accept("REFERENCE"))
        face.reference = words.whole("a value");
    else
        words.failExpecting("a setting of the stencil test");
}

void readStencil(AmberReader& reader, ScriptPipeline& pipeline) {
    Words& words = reader.words;
    DepthStencilState& state = pipeline.state.depthStencil;
    const int faces = words.choice(EnumNames<int>{"face", {"front", "back", "front_and_back"}}) + 1;
    for (const int opened = words.line(); words.nextInBlock("STENCIL", opened);) {
        if (words.accept("TEST")) {
            state.stencilTest = readOnOrOff(words);
            continue;
        }
        if (faces == VK_STENCIL_FACE_FRONT_AND_BACK) {
            Words again = words;
            readStencilSetting(again, state.back);
        }
        readStencilSetting(words, faces == VK_STENCIL_FACE_BACK_BIT ? state.back : state.front);
    }
}

void readBlend(AmberReader& reader, ScriptPipeline& pipeline) {
    Words& words = reader.words;
    VkPipelineColorBlendAttachmentState& blend = pipeline.state.blend.attachments.front();
    blend.blendEnable = VK_TRUE;
    for (const int opened = words.line(); words.nextInBlock("BLEND", opened);) {
        if (words.accept("SRC_COLOR_FACTOR"))
            blend.srcColorBlendFactor = words.choice(blendFactorNames);
        else if (words.accept("DST_COLOR_FACTOR"))
            blend.dstColorBlendFactor = words.choice(blendFactorNames);
        else if (words.accept("SRC_ALPHA_FACTOR"))
            blend.srcAlphaBlendFactor = words.choice(blendFactorNames);
        else if (words.accept("DST_ALPHA_FACTOR"))
            blend.dstAlphaBlendFactor = words.choice(blendFactorNames);
        else if (words.accept("COLOR_OP"))
            blend.colorBlendOp = readBlendOp(words);
        else if (words.accept("ALPHA_OP"))
            blend.alphaBlendOp = readBlendOp(words);
        else
            words.failExpecting("a blend factor's or operation's keyword");
    }
}

void refuseKernelSetting(AmberReader& reader, ScriptPipeline& /*pipeline*/) {
    reader.words.refuse("OpenCL");
}

void readPipelineBody(AmberReader& reader, ScriptPipeline pipeline) {
    static const std::map<std::string_view, void (*)(AmberReader&, ScriptPipeline&)> statements{
        {"ATTACH", readAttach},
        {"BIND", readBind},
        {"BLEND", readBlend},
        {"COMPILE_OPTIONS", refuseKernelSetting},
        {"DEPTH", readDepth},
        {"FRAMEBUFFER_SIZE", readFramebufferSize},
        {"INDEX_DATA", readIndexData},
        {"PATCH_CONTROL_POINTS", readPatchControlPoints},
        {"POLYGON_MODE", readPolygonMode},
        {"SET", refuseKernelSetting},
        {"SHADER_OPTIMIZATION", readOptimizations},
        {"STENCIL", readStencil},
        {"SUBGROUP", readSubgroup},
        {"VERTEX_DATA", readVertexData},
        {"VIEWPORT", readViewport},
    };
    Words& words = reader.words;
    pipeline.line = words.line();
    for (words.endStatement(); words.nextInBlock("PIPELINE", pipeline.line); words.endStatement()) {
        const std::string_view keyword = words.word("a command");
        if (!statements.contains(keyword))
            words.fail("unknown command '{}' in a pipeline", keyword);
        statements.at(keyword)(reader, pipeline);
    }
    const PipelineRef ref = reader.script.addPipeline(std::move(pipeline));
    reader.pipelines.declare(reader.script[ref].name, ref);
}

} // namespace

void readPipeline(AmberReader& reader) {
    Words& words = reader.words;
    if (words.peek() == "ray_tracing" || words.peek() == "raytracing")
        words.refuse("ray tracing");
    const bool isCompute = words.choice(EnumNames<bool>{"pipeline type", {"graphics", "compute"}});
    readPipelineBody(reader, {.name = reader.pipelines.readNewName(words), .isCompute = isCompute});
}

void readDerivedPipeline(AmberReader& reader) {
    std::string name = reader.pipelines.readNewName(reader.words);
    reader.words.expect("FROM");
    ScriptPipeline pipeline = reader.script[reader.pipelines.read(reader.words)];
    pipeline.name = std::move(name);
    readPipelineBody(reader, std::move(pipeline));
}

} // namespace reticle::amber
