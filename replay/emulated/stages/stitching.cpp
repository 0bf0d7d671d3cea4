#include "replay/emulated/stages/stitching.h"

#include <bit>

namespace reticle::emulated {
namespace {

// Walks along a band, leaving a triangle behind with each step on either row.
class BandWalk {
public:
    // Which corner a triangle begins with, and so which vertex provokes.
    enum Lead { Outer, Inner };

    BandWalk(const PointRow& outer, const PointRow& inner, std::vector<uint32_t>& triangles)
        : outer_(outer.begin()), inner_(inner.begin()), triangles_(triangles) {}

    void stepOuter(Lead lead) {
        if (lead == Outer)
            triangles_.insert(triangles_.end(), {outer_[0], outer_[1], inner_[0]});
        else
            triangles_.insert(triangles_.end(), {inner_[0], outer_[0], outer_[1]});
        ++outer_;
    }

    void stepInner(Lead lead) {
        if (lead == Outer)
            triangles_.insert(triangles_.end(), {outer_[0], inner_[1], inner_[0]});
        else
            triangles_.insert(triangles_.end(), {inner_[0], outer_[0], inner_[1]});
        ++inner_;
    }

    // A cell is one step on each row, and the row that goes first decides its diagonal.
    void cell(Lead first, Lead lead) {
        if (first == Inner)
            stepInner(lead);
        stepOuter(lead);
        if (first == Outer)
            stepInner(Inner);
    }

private:
    PointRow::const_iterator outer_;
    PointRow::const_iterator inner_;
    std::vector<uint32_t>& triangles_;
};

constexpr uint32_t rulerMarks = 32;

// Whether a row has a point at this mark of its half, when the marks appear as in `subdivide`.
bool hasMark(size_t segments, uint32_t mark) {
    return (rulerMarks + mark) >> (std::countr_zero(mark) + 1) < segments / 2;
}

} // namespace

void stitchBorder(const PointRow& outer, const PointRow& inner, std::vector<uint32_t>& triangles) {
    BandWalk walk(outer, inner, triangles);
    const size_t outerSegments = outer.size() - 1;
    const size_t innerSegments = inner.size() + 1; // With the two that the border takes.
    if (outerSegments > 1)
        walk.stepOuter(BandWalk::Outer);
    for (uint32_t mark = 1; mark < rulerMarks; ++mark) {
        if (hasMark(innerSegments, mark))
            walk.stepInner(BandWalk::Inner);
        if (hasMark(outerSegments, mark))
            walk.stepOuter(BandWalk::Outer);
    }
    if (innerSegments % 2 != 0)
        walk.stepInner(BandWalk::Inner);
    if (outerSegments % 2 != 0)
        walk.stepOuter(BandWalk::Inner);
    for (uint32_t mark = rulerMarks - 1; mark > 0; --mark) {
        if (hasMark(outerSegments, mark))
            walk.stepOuter(BandWalk::Outer);
        if (hasMark(innerSegments, mark))
            walk.stepInner(BandWalk::Inner);
    }
    if (outerSegments > 1)
        walk.stepOuter(BandWalk::Outer);
}

void stitchRing(const PointRow& outer, const PointRow& inner, std::vector<uint32_t>& triangles) {
    BandWalk walk(outer, inner, triangles);
    walk.stepOuter(BandWalk::Outer);
    for (size_t cell = 0; cell + 1 < inner.size(); ++cell) {
        if (cell < inner.size() / 2)
            walk.cell(BandWalk::Inner, BandWalk::Outer);
        else
            walk.cell(BandWalk::Outer, BandWalk::Inner);
    }
    walk.stepOuter(BandWalk::Outer);
}

void stitchCore(const PointRow& outer, const PointRow& inner, bool turnsMiddle,
                std::vector<uint32_t>& triangles) {
    BandWalk walk(outer, inner, triangles);
    for (size_t cell = 0; cell + 1 < inner.size(); ++cell)
        walk.cell(turnsMiddle && 2 * cell + 2 == inner.size() ? BandWalk::Inner : BandWalk::Outer,
                  turnsMiddle ? BandWalk::Outer : BandWalk::Inner);
}

} // namespace reticle::emulated
