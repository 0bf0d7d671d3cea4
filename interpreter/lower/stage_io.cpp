#include "interpreter/lower/stage_io.h"

#include "base/error.h"
#include "interpreter/module/enumerant.h"
#include "interpreter/probing/probing.h"
#include "interpreter/semantics/arithmetic.h"

#include <algorithm>

namespace reticle {
namespace {

constexpr size_t mostStageWords = 1 << 15;

// The built-ins that belong to a vertex, and so come in arrays where a stage sees several.
bool isOfVertex(spv::BuiltIn builtIn) {
    return builtIn == spv::BuiltInPosition || builtIn == spv::BuiltInPointSize ||
           builtIn == spv::BuiltInClipDistance || builtIn == spv::BuiltInCullDistance;
}

bool canBeInterpolated(const StageWord& word) {
    return !word.builtIn || isOfVertex(*word.builtIn) || word.builtIn == spv::BuiltInBaryCoordKHR ||
           word.builtIn == spv::BuiltInBaryCoordNoPerspKHR;
}

// Lists the words of one variable. The cursor's location and component move as Vulkan assigns them.
class StageWordLister {
public:
    StageWordLister(Lowering& lowering, bool isInput, uint32_t planeBytes)
        : lowering_(lowering), isInput_(isInput), planeBytes_(planeBytes) {}

    void decorate(StageWord& word, uint32_t id, uint32_t member = Module::noMember) const {
        const auto find = [&](spv::Decoration which) {
            return lowering_.module.decoration(id, which, member);
        };
        if (std::string name = lowering_.module.name(id, member); !name.empty())
            word.name = std::move(name);
        if (const auto builtIn = find(spv::DecorationBuiltIn))
            word.builtIn = enumerant<spv::BuiltIn>(*builtIn);
        word.location = find(spv::DecorationLocation).value_or(word.location);
        word.component = find(spv::DecorationComponent).value_or(0);
        word.index = find(spv::DecorationIndex).value_or(0);
        if (find(spv::DecorationFlat) || find(spv::DecorationNoPerspective))
            word.interpolation = find(spv::DecorationFlat) ? Interpolation::Flat : Interpolation::Linear;
        if (word.builtIn == spv::BuiltInBaryCoordNoPerspKHR)
            word.interpolation = Interpolation::Linear;
        if (find(spv::DecorationCentroid) || find(spv::DecorationSample))
            word.sampling = find(spv::DecorationSample) ? Sampling::Sample : Sampling::Centroid;
    }

    void list(const Place& place, StageWord& cursor) {
        const Type& type = place.type();
        if (type.words == 0)
            return;
        if (type.kind == Type::Kind::Struct) {
            for (uint32_t index = 0; index < type.partCount(); ++index) {
                StageWord member = cursor;
                decorate(member, type.id, index);
                list(partOf(place, index), member);
                cursor.location = member.location;
            }
        } else if (type.kind == Type::Kind::Array || type.kind == Type::Kind::Matrix) {
            for (uint32_t index = 0; index < type.count; ++index)
                list(partOf(place, index), cursor);
        } else {
            listVector(place, cursor);
        }
    }

    void listVariable(const Place& place, StageWord cursor, std::optional<uint32_t> vertices) {
        if (!vertices)
            list(place, cursor);
        for (uint32_t vertex = 0; place.type().words != 0 && vertex < vertices.value_or(0); ++vertex) {
            StageWord first = cursor;
            first.vertex = vertex;
            list(partOf(place, vertex), first);
        }
    }

private:
    void listVector(const Place& place, StageWord& cursor) {
        addWords(place, cursor);
        if (planeBytes_ != 0 && canBeInterpolated(cursor) &&
            place.type().scalar().kind == Type::Kind::Float) {
            Place plane = place;
            for (const Sampling sampling : {Sampling::Center, Sampling::Centroid}) {
                plane.location.offset += planeBytes_;
                StageWord word = cursor;
                word.sampling = sampling;
                word.isPinned = true;
                addWords(plane, word);
                if (sampling == Sampling::Center)
                    computeSlopes(lowering_, plane, planeBytes_, cursor.interpolation);
            }
        }
        if (cursor.builtIn)
            cursor.component += place.type().words;
        else
            cursor.location += (cursor.component + place.type().words + 3) / 4;
    }

    void addWords(const Place& place, const StageWord& first) {
        ShaderInterface& interface = lowering_.program.interface;
        if (interface.inputs.size() + interface.outputs.size() > mostStageWords)
            fail("too-large", "the shader's inputs and outputs have over {} components", mostStageWords);
        const bool isOfPatch = interface.stage == (isInput_ ? spv::ExecutionModelTessellationEvaluation
                                                            : spv::ExecutionModelTessellationControl);
        const Place carrier = place.type().scalar().bits < 32 && !isOfPatch ? widened(place) : place;
        for (uint32_t index = 0; index < place.type().words; ++index) {
            StageWord word = first;
            word.component += index;
            if (!word.builtIn) {
                word.location += word.component / 4;
                word.component %= 4;
            }
            word.isFloat = &carrier.type().scalar() == &floatType();
            word.isSigned = carrier.type().scalar().kind == Type::Kind::Signed;
            word.slot = carrier.location.offset / 4 + index;
            (isInput_ ? interface.inputs : interface.outputs).push_back(word);
        }
    }

    Place widened(const Place& narrow) {
        const Type& type = reshaped(narrow.type(), numericType(narrow.type().scalar().kind));
        Place wide =
            newVariable(lowering_.builder, type, isInput_ ? Variable::Role::Input : Variable::Role::Result);
        if (isInput_)
            store(narrow, convert(load(wide), narrow.type().scalar()));
        else
            lowering_.widenedOutputs.emplace_back(narrow, wide);
        return wide;
    }

    Lowering& lowering_;
    bool isInput_;
    uint32_t planeBytes_;
};

Variable::Role inputRole(const Lowering& lowering) {
    return lowering.options.forStepping ? Variable::Role::Result : Variable::Role::Input;
}

} // namespace

std::optional<uint32_t> verticesIn(const Lowering& lowering, const SpirvInstruction& variable,
                                   const Type& type) {
    const Module& module = lowering.module;
    const spv::ExecutionModel stage = lowering.options.stage;
    const bool isInput = variable[0] == spv::StorageClassInput;
    if (type.kind != Type::Kind::Array || (!isInput && variable[0] != spv::StorageClassOutput))
        return std::nullopt;
    const auto has = [&](spv::Decoration which) {
        return module.decoration(variable.id, which) || module.decoration(type.element->id, which, 0);
    };
    const std::optional<uint32_t> builtIn = module.decoration(variable.id, spv::DecorationBuiltIn);
    if (has(spv::DecorationPatch) || (builtIn && !isOfVertex(enumerant<spv::BuiltIn>(*builtIn))))
        return std::nullopt;
    const bool isControl = stage == spv::ExecutionModelTessellationControl;
    if (isInput && (isControl || stage == spv::ExecutionModelTessellationEvaluation))
        return std::min(type.count, lowering.options.patchVertices);
    if (isControl || (isInput && (stage == spv::ExecutionModelGeometry || has(spv::DecorationPerVertexKHR))))
        return type.count;
    return std::nullopt;
}

void listSharedOutput(Lowering& lowering, const SpirvInstruction& variable, const Place& place) {
    StageWordLister lister(lowering, false, 0);
    StageWord cursor;
    lister.decorate(cursor, variable.id);
    lister.listVariable(place, cursor, verticesIn(lowering, variable, place.type()));
}

Pointer declareStageVariable(Lowering& lowering, const SpirvInstruction& variable, const Type& type) {
    Builder& builder = lowering.builder;
    const bool isInput = variable[0] == spv::StorageClassInput;
    const std::optional<uint32_t> vertices = verticesIn(lowering, variable, type);
    const bool hasPlanes = isInput && lowering.interpolates && !vertices;
    const uint32_t words = filled(builder, type, {}).words.size();
    const uint32_t cell =
        builder.addVariable(words * (hasPlanes ? static_cast<uint32_t>(InputPlane::Count) : 1),
                            isInput ? inputRole(lowering) : Variable::Role::Result);
    Pointer pointer{.place = placeAt(builder, {.type = &type, .offset = uint64_t{cell} * 4}),
                    .planeBytes = hasPlanes ? words * 4 : 0};

    StageWordLister lister(lowering, isInput, pointer.planeBytes);
    StageWord cursor;
    lister.decorate(cursor, variable.id);
    const std::optional<Rvalue> fromLane =
        isInput && cursor.builtIn ? laneBuiltIn(lowering, *cursor.builtIn) : std::nullopt;
    if (fromLane)
        store(pointer.place, *fromLane);
    else
        lister.listVariable(pointer.place, cursor, vertices);
    pointer.isHelperFlag = cursor.builtIn == spv::BuiltInHelperInvocation;
    if (isInput && cursor.builtIn)
        lowering.builtInInputs.emplace(*cursor.builtIn, pointer.place);
    return pointer;
}

Place builtInInput(Lowering& lowering, spv::BuiltIn builtIn, const Type& type) {
    if (!lowering.builtInInputs.contains(builtIn)) {
        const Place place = newVariable(lowering.builder, type, inputRole(lowering));
        StageWord cursor{.builtIn = builtIn};
        StageWordLister(lowering, true, 0).list(place, cursor);
        lowering.builtInInputs.emplace(builtIn, place);
    }
    return lowering.builtInInputs.at(builtIn);
}

void offerBuiltIns(Lowering& lowering) {
    struct Offer {
        spv::ExecutionModel stage;
        const char* name;
        spv::BuiltIn builtIn;
        const Type& type;
    };
    const Type& uvec3 = vectorType(uintType(), 3);
    const std::initializer_list<Offer> offers{
        {spv::ExecutionModelFragment, "gl_FragCoord", spv::BuiltInFragCoord, vectorType(floatType(), 4)},
        {spv::ExecutionModelFragment, "gl_FrontFacing", spv::BuiltInFrontFacing, boolType()},
        {spv::ExecutionModelVertex, "gl_VertexIndex", spv::BuiltInVertexIndex, intType()},
        {spv::ExecutionModelVertex, "gl_InstanceIndex", spv::BuiltInInstanceIndex, intType()},
        {spv::ExecutionModelTessellationControl, "gl_InvocationID", spv::BuiltInInvocationId, intType()},
        {spv::ExecutionModelTessellationControl, "gl_PrimitiveID", spv::BuiltInPrimitiveId, intType()},
        {spv::ExecutionModelTessellationEvaluation, "gl_TessCoord", spv::BuiltInTessCoord,
         vectorType(floatType(), 3)},
        {spv::ExecutionModelTessellationEvaluation, "gl_PrimitiveID", spv::BuiltInPrimitiveId, intType()},
        {spv::ExecutionModelGeometry, "gl_InvocationID", spv::BuiltInInvocationId, intType()},
        {spv::ExecutionModelGeometry, "gl_PrimitiveIDIn", spv::BuiltInPrimitiveId, intType()},
        {spv::ExecutionModelGLCompute, "gl_GlobalInvocationID", spv::BuiltInGlobalInvocationId, uvec3},
        {spv::ExecutionModelGLCompute, "gl_LocalInvocationID", spv::BuiltInLocalInvocationId, uvec3},
        {spv::ExecutionModelGLCompute, "gl_LocalInvocationIndex", spv::BuiltInLocalInvocationIndex,
         uintType()},
        {spv::ExecutionModelGLCompute, "gl_WorkGroupID", spv::BuiltInWorkgroupId, uvec3},
        {spv::ExecutionModelGLCompute, "gl_NumWorkGroups", spv::BuiltInNumWorkgroups, uvec3},
    };
    const Symbols& symbols = lowering.program.symbols;
    const auto isNamed = [&](std::string_view name) {
        return std::ranges::any_of(symbols.globals,
                                   [&](Handle<Symbol> global) { return symbols[global].name == name; });
    };
    for (const Offer& offer : offers)
        if (offer.stage == lowering.options.stage && !isNamed(offer.name))
            lowering.tracker.addGlobal(
                {.name = offer.name,
                 .location = builtInInput(lowering, offer.builtIn, offer.type).location,
                 .isImplicit = true});
}

void aimAtFragment(Lowering& lowering, Rvalue& image, Rvalue& coordinate) {
    const Rvalue position = load(builtInInput(lowering, spv::BuiltInFragCoord, vectorType(floatType(), 4)));
    const Rvalue pixel = convert(slice(position, 0, 2), intType()) + coordinate;
    const Rvalue layer = load(builtInInput(lowering, spv::BuiltInLayer, intType())).as(intType());
    coordinate = generateVector(3, [&](uint32_t axis) { return axis < 2 ? pixel[axis] : layer; });
    Type& layered = lowering.ownedTypes->emplace_back(*image.type);
    layered.image.arrayed = true;
    image.type = &layered;
}

void finishOutputs(Lowering& lowering) {
    for (const auto& [narrow, wide] : lowering.widenedOutputs)
        store(wide, widen(load(narrow)));
    probeOutputs(lowering);
}

} // namespace reticle
