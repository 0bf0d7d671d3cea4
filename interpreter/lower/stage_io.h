// A stage's inputs and outputs. While lowering, a StageWord's slot is the cell that will get the slot.
#pragma once

#include "interpreter/lower/lowering.h"

namespace reticle {

// When a fragment shader interpolates by itself, each input is followed by copies of its shape that hold
// these. Its value at an offset o from the centre is centre + dot(slope, o) / (1 + dot(depthSlope, o)).
enum class InputPlane : uint32_t {
    AsDeclared,
    Centre,
    Centroid,
    SlopeX,
    SlopeY,
    DepthSlopeX,
    DepthSlopeY,
    Count
};

Pointer declareStageVariable(Lowering& lowering, const SpirvInstruction& variable, const Type& type);
// A tessellation control shader's, which all invocations of the patch share.
void listSharedOutput(Lowering& lowering, const SpirvInstruction& variable, const Place& place);
// How many elements of an array over vertices exist. Absent for any other variable.
std::optional<uint32_t> verticesIn(const Lowering& lowering, const SpirvInstruction& variable,
                                   const Type& type);
// One that lowering needs, or that the debugger offers, whether or not the shader declares it.
Place builtInInput(Lowering& lowering, spv::BuiltIn builtIn, const Type& type);
void offerBuiltIns(Lowering& lowering);
void finishOutputs(Lowering& lowering);
// Turns a read of an input attachment into one of the texel at the fragment's own pixel and layer.
void aimAtFragment(Lowering& lowering, Rvalue& image, Rvalue& coordinate);

// For a geometry shader, once its outputs and execution modes are known.
void prepareEmission(Lowering& lowering);
// OpEmitVertex, OpEndPrimitive and their forms with a stream.
Rvalue lowerEmission(Lowering& lowering, const SpirvInstruction& instruction);

Rvalue loadPlane(const Pointer& input, InputPlane plane);
Rvalue interpolateAtOffset(const Pointer& input, const Rvalue& offset);
Rvalue interpolateAtSample(const Pointer& input, const Rvalue& sample, uint32_t samples);
// Fills the planes that follow from the centre's.
void computeSlopes(Lowering& lowering, const Place& centre, uint32_t planeBytes, Interpolation interpolation);

// The subgroup built-ins and HelperInvocation.
std::optional<Rvalue> laneBuiltIn(Lowering& lowering, spv::BuiltIn builtIn);

} // namespace reticle
