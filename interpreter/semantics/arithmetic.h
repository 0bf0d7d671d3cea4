// Component-wise arithmetic on scalars, vectors and matrices of any width. A scalar operand stands for all
// components. The first operand's type says whether an operation is signed.
#pragma once

#include "interpreter/semantics/rvalue.h"

namespace reticle {

Domain domainOfScalar(const Type& scalar);

// A scalar of the same kind as `model`'s components.
Rvalue numberLike(const Rvalue& model, double number);
Rvalue splat(const Rvalue& scalar, const Type& type);

// Any arithmetic opcode that is not a conversion.
Rvalue apply(Opcode opcode, std::initializer_list<Rvalue> operands);

// By value, as GLSL's constructors do.
Rvalue convert(const Rvalue& value, const Type& scalar);
Rvalue bitcast(const Rvalue& value, const Type& type);
// The same bits as signed or unsigned integers. Other kinds stay as they are.
Rvalue withSign(const Rvalue& value, Type::Kind kind);
// To 32 bits, if it has fewer.
Rvalue widen(const Rvalue& value);
// Subnormal floats become zero, if the builder's float controls ask for that.
Rvalue flushed(const Rvalue& value);

inline Rvalue operator+(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Add, {a, b});
}
inline Rvalue operator-(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Subtract, {a, b});
}
inline Rvalue operator*(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Multiply, {a, b});
}
inline Rvalue operator/(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Divide, {a, b});
}
inline Rvalue operator&(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::And, {a, b});
}
inline Rvalue operator|(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Or, {a, b});
}
inline Rvalue operator^(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Xor, {a, b});
}
inline Rvalue operator*(double a, const Rvalue& b) {
    return numberLike(b, a) * b;
}
inline Rvalue operator-(double a, const Rvalue& b) {
    return numberLike(b, a) - b;
}
Rvalue operator<<(const Rvalue& value, const Rvalue& amount);
Rvalue operator>>(const Rvalue& value, const Rvalue& amount);
Rvalue operator-(const Rvalue& value);
// Of integers and booleans.
Rvalue operator~(const Rvalue& value);

inline Rvalue equal(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Equal, {a, b});
}
inline Rvalue less(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Less, {a, b});
}
inline Rvalue lessOrEqual(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::LessOrEqual, {a, b});
}
inline Rvalue minimum(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Min, {a, b});
}
inline Rvalue maximum(const Rvalue& a, const Rvalue& b) {
    return apply(Opcode::Max, {a, b});
}

// With a scalar condition, the values may be of any type.
Rvalue select(const Rvalue& condition, const Rvalue& whenTrue, const Rvalue& whenFalse);
Rvalue absolute(const Rvalue& value);
// With the sign of the divisor.
Rvalue modulo(const Rvalue& a, const Rvalue& b);
// Combines the components, first to last.
Rvalue reduce(Opcode opcode, const Rvalue& value);

} // namespace reticle
