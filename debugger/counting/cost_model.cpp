#include "debugger/counting/cost_model.h"

#include <cmath>

namespace reticle {
namespace {

struct CostRow {
    const char* name;
    Activity activity;
    double units;
};

constexpr std::array<CostRow, static_cast<size_t>(CostClass::Scan) + 1> costRows{{
    {"free", Activity::Arithmetic, 0},
    {"float", Activity::Arithmetic, 1},
    {"choice", Activity::Arithmetic, 1.5},
    {"integer", Activity::Arithmetic, 1.5},
    {"conversion", Activity::Arithmetic, 7.5},
    {"float division", Activity::Arithmetic, 7},
    {"integer division", Activity::Arithmetic, 24},
    {"constant division", Activity::Arithmetic, 7},
    {"64-bit", Activity::Arithmetic, 2},
    {"64-bit division", Activity::Arithmetic, 29},
    {"derivative", Activity::Arithmetic, 3},
    {"root", Activity::Transcendental, 7},
    {"exponential", Activity::Transcendental, 7},
    {"sine", Activity::Transcendental, 7},
    {"power", Activity::Transcendental, 15},
    {"tangent", Activity::Transcendental, 23},
    {"inverse trigonometric", Activity::Transcendental, 17},
    {"arctangent of two", Activity::Transcendental, 54},
    {"sample", Activity::Texture, 31},
    {"fetch", Activity::Texture, 12},
    {"image store", Activity::Texture, 48},
    {"local array", Activity::Memory, 24},
    {"shared access", Activity::Memory, 4},
    {"near sector", Activity::Memory, 1},
    {"cached sector", Activity::Memory, 2},
    {"memory line", Activity::Memory, 22},
    {"shared atomic", Activity::Synchronization, 4},
    {"buffer atomic", Activity::Synchronization, 11},
    {"contended atomic", Activity::Synchronization, 1400},
    {"branch", Activity::ControlFlow, 1},
    {"barrier", Activity::Synchronization, 7.5},
    {"shuffle", Activity::Synchronization, 3},
    {"scan", Activity::Synchronization, 55},
}};

CostClass classOfDivision(Domain domain, Compiled compiled) {
    if (compiled == Compiled::Multiplied)
        return domain == Domain::F32 ? CostClass::Float : CostClass::ConstantDivision;
    if (wordsIn(domain) == 2)
        return CostClass::WideDivision;
    return domain == Domain::F32 ? CostClass::FloatDivision : CostClass::IntegerDivision;
}

CostClass classOfArithmetic(const Operation& operation, Compiled compiled) {
    using enum Opcode;
    const bool isWide = wordsIn(operation.domain) == 2;
    const CostClass plain = isWide                            ? CostClass::Wide
                            : operation.domain == Domain::F32 ? CostClass::Float
                                                              : CostClass::Integer;
    // clang-format off
    switch (operation.opcode) {
    case Divide: case Remainder: return classOfDivision(operation.domain, compiled);
    case Min: case Max: case Equal: case Less: case LessOrEqual: case Select: return CostClass::Choice;
    case BitCount: case BitReverse: case LowestBit: case HighestBit: case Floor: case Ceil: case Trunc:
    case RoundEven: case Ldexp: case Mantissa: case Exponent: case ToU32: case ToS32: case ToF32: case ToU64:
    case ToS64: case ToF64: return CostClass::Conversion;
    case Sqrt: return isWide ? CostClass::WideDivision : CostClass::Root;
    case Exp: case Exp2: case Log: case Log2: return CostClass::Exponential;
    case Sin: case Cos: return CostClass::Sine;
    case Pow: return compiled == Compiled::Multiplied ? CostClass::Float : CostClass::Power;
    case Tan: case Sinh: case Cosh: case Tanh: return CostClass::Trigonometric;
    case Atan2: return CostClass::Arctangent;
    case Asin: case Acos: case Atan: case Asinh: case Acosh: case Atanh:
        return CostClass::InverseTrigonometric;
    default: return plain;
    }
    // clang-format on
}

} // namespace

Cost costOf(CostClass kind) {
    static constexpr auto costs = [] {
        std::array<Cost, costRows.size()> all{};
        for (size_t row = 0; row < all.size(); ++row)
            all[row] = static_cast<Cost>(costRows[row].units * costsPerUnit);
        return all;
    }();
    return costs[static_cast<size_t>(kind)];
}

Activity activityOf(CostClass kind) {
    return costRows[static_cast<size_t>(kind)].activity;
}

CostClass classOf(const Operation& operation, Compiled compiled) {
    using enum Opcode;
    if (compiled == Compiled::Absorbed)
        return CostClass::Free;
    if (isArithmetic(operation.opcode))
        return classOfArithmetic(operation, compiled);
    const bool isShared = operation.space == Space::Shared;
    // clang-format off
    switch (operation.opcode) {
    case LoadIndexed: case StoreIndexed: return CostClass::LocalArray;
    case LoadTable: return CostClass::NearSector;
    case LoadMemory: case StoreMemory: return isShared ? CostClass::SharedAccess : CostClass::NearSector;
    case Atomic: return isShared ? CostClass::SharedAtomic : CostClass::BufferAtomic;
    case Sample: case Gather: case QueryLod: return CostClass::Sample;
    case ReadTexel: return CostClass::Fetch;
    case WriteTexel: return CostClass::ImageStore;
    case Derivative: return CostClass::Derivative;
    case Shuffle: return CostClass::Shuffle;
    case Ballot: return CostClass::Choice;
    case Scan: return CostClass::Scan;
    default: return CostClass::Free;
    }
    // clang-format on
}

} // namespace reticle
