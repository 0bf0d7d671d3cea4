// The long pass in which a frame's command was last found, so that a sweep over thousands of draws does not
// search back from each. A copy starts empty, and what was learnt of another number of commands is forgotten.
#pragma once

#include <mutex>
#include <optional>

namespace reticle {

class PassMemo {
public:
    PassMemo() = default;
    PassMemo(const PassMemo& /*other*/) noexcept {}
    PassMemo& operator=(const PassMemo& /*other*/) noexcept {
        note(0, 0, 0);
        return *this;
    }

    std::optional<size_t> passOf(size_t command, size_t commandCount) const {
        const std::scoped_lock lock(mutex_);
        if (commandCount == commandCount_ && command >= begin_ && command < end_)
            return begin_;
        return std::nullopt;
    }

    void note(size_t begin, size_t end, size_t commandCount) const {
        const std::scoped_lock lock(mutex_);
        begin_ = begin;
        end_ = end;
        commandCount_ = commandCount;
    }

private:
    mutable std::mutex mutex_;
    mutable size_t begin_ = 0;
    mutable size_t end_ = 0;
    mutable size_t commandCount_ = 0;
};

} // namespace reticle
