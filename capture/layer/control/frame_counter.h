// Counts a process's frames in each of the ways that they can end. Which way is the program's own shows only
// as it runs, so all are counted from the start.
#pragma once

#include "capture/protocol/messages.h"

#include <algorithm>
#include <utility>

namespace reticle::layer {

class FrameCounter {
public:
    FrameUnit unit() const {
        return marksFrames_ ? FrameUnit::Boundary : hasWindow_ ? FrameUnit::Present : FrameUnit::Submission;
    }

    // How many have ended, which is the number of the current one.
    uint64_t frames(FrameUnit unit) const {
        return unit == FrameUnit::Boundary ? marked_ : unit == FrameUnit::Present ? presents_ : submissions_;
    }

    // Whether nothing of the current frame has been submitted yet.
    bool isFresh(FrameUnit unit) const {
        return unit == FrameUnit::Boundary  ? !workSinceMark_
               : unit == FrameUnit::Present ? !workSincePresent_
                                            : submitting_ == 0;
    }

    void windowSeen() {
        // Uploads that come before there is a window belong to no frame.
        if (!std::exchange(hasWindow_, true))
            workSincePresent_ = false;
    }

    void submissionBegan() {
        ++submitting_;
        workSinceMark_ = workSincePresent_ = true;
    }

    void submissionEnded() {
        submitting_ -= std::min(submitting_, 1U);
        ++submissions_;
    }

    void presented() {
        hasWindow_ = true;
        ++presents_;
        workSincePresent_ = false;
    }

    // Gives whether that ended a frame.
    bool marked() {
        if (!std::exchange(marksFrames_, true) && hasWindow_) {
            marked_ = presents_;
            workSinceMark_ = workSincePresent_;
        }
        marked_ += workSinceMark_ ? 1 : 0;
        return std::exchange(workSinceMark_, false);
    }

private:
    uint64_t submissions_ = 0;
    uint64_t presents_ = 0;
    uint64_t marked_ = 0;
    uint32_t submitting_ = 0;
    bool hasWindow_ = false;
    bool marksFrames_ = false;
    bool workSincePresent_ = false;
    bool workSinceMark_ = false;
};

} // namespace reticle::layer
