#include "interpreter/semantics/linear_algebra.h"

#include "base/error.h"

namespace reticle {
namespace {

bool isMatrix(const Rvalue& value) {
    return value.type->kind == Type::Kind::Matrix;
}

uint32_t rowsOf(const Rvalue& matrix) {
    if (!isMatrix(matrix))
        fail("type-error", "a matrix is needed, not {}", toString(*matrix.type));
    return matrix.type->element->count;
}

uint32_t squareSizeOf(const Rvalue& matrix) {
    if (rowsOf(matrix) != matrix.type->count)
        fail("type-error", "a square matrix is needed, not {}", toString(*matrix.type));
    return matrix.type->count;
}

template <class MakeColumn>
Rvalue generateMatrix(const Type& scalar, uint32_t rows, uint32_t columns, const MakeColumn& make) {
    return generate(numericType(scalar.kind, scalar.bits, rows, columns), columns, make);
}

// The determinant of the rows and columns whose bits are set, expanded along its first column.
Rvalue minorOf(const Rvalue& matrix, uint32_t rows, uint32_t columns) {
    const Rvalue column = matrix.part(std::countr_zero(columns));
    if (std::has_single_bit(rows))
        return column[std::countr_zero(rows)];
    std::optional<Rvalue> sum;
    bool subtract = false;
    for (uint32_t rest = rows; rest != 0; rest &= rest - 1, subtract = !subtract) {
        const uint32_t row = std::countr_zero(rest);
        const Rvalue term = column[row] * minorOf(matrix, rows & ~(1U << row), columns & (columns - 1));
        sum = !sum ? term : subtract ? *sum - term : *sum + term;
    }
    return *sum;
}

} // namespace

Rvalue dot(const Rvalue& a, const Rvalue& b) {
    if (a.components() != b.components())
        fail("type-error", "{} and {} differ in size", toString(*a.type), toString(*b.type));
    return reduce(Opcode::Add, a * b);
}

Rvalue cross(const Rvalue& a, const Rvalue& b) {
    if (a.components() != 3 || b.components() != 3)
        fail("type-error", "cross takes vectors of three components");
    constexpr std::array<uint32_t, 3> yzx{1, 2, 0};
    constexpr std::array<uint32_t, 3> zxy{2, 0, 1};
    const Rvalue forward = swizzle(a, yzx) * swizzle(b, zxy);
    return forward - swizzle(a, zxy) * swizzle(b, yzx);
}

Rvalue length(const Rvalue& vector) {
    return vector.type->isScalar() ? absolute(vector) : apply(Opcode::Sqrt, {dot(vector, vector)});
}

Rvalue product(const Rvalue& a, const Rvalue& b) {
    if (a.type->isScalar() || b.type->isScalar() || (!isMatrix(a) && !isMatrix(b)))
        return a * b;
    if (a.type->count != (isMatrix(b) ? rowsOf(b) : b.components()))
        fail("type-error", "{} cannot be multiplied by {}", toString(*a.type), toString(*b.type));
    if (!isMatrix(a))
        return generateVector(b.type->count, [&](uint32_t column) { return dot(a, b.part(column)); });
    if (isMatrix(b))
        return generateMatrix(a.scalar(), rowsOf(a), b.type->count,
                              [&](uint32_t column) { return product(a, b.part(column)); });
    Rvalue sum = a.part(0) * b[0];
    for (uint32_t column = 1; column < a.type->count; ++column)
        sum = sum + a.part(column) * b[column];
    return sum;
}

Rvalue outerProduct(const Rvalue& column, const Rvalue& row) {
    return generateMatrix(column.scalar(), column.components(), row.components(),
                          [&](uint32_t index) { return column * row[index]; });
}

Rvalue transpose(const Rvalue& matrix) {
    const uint32_t columns = matrix.type->count;
    return generateMatrix(matrix.scalar(), columns, rowsOf(matrix), [&](uint32_t row) {
        return generateVector(columns, [&](uint32_t column) { return matrix.part(column)[row]; });
    });
}

Rvalue determinant(const Rvalue& matrix) {
    const uint32_t all = (1U << squareSizeOf(matrix)) - 1;
    return minorOf(matrix, all, all);
}

Rvalue inverse(const Rvalue& matrix) {
    const uint32_t size = squareSizeOf(matrix);
    const uint32_t all = (1U << size) - 1;
    const Rvalue adjugate = generate(*matrix.type, size * size, [&](uint32_t index) {
        const uint32_t column = index / size;
        const uint32_t row = index % size;
        const Rvalue cofactor = minorOf(matrix, all & ~(1U << column), all & ~(1U << row));
        return (row + column) % 2 == 0 ? cofactor : -cofactor;
    });
    return adjugate / determinant(matrix);
}

} // namespace reticle
