// Shows on the terminal how far the work has got that is done while it lives, once that has taken a while.
// Where standard error is no terminal it does nothing. One that is made while another lives takes its place.
#pragma once

#include <functional>
#include <string>
#include <thread>

namespace reticle {

class ProgressBar {
public:
    // `fraction` is called on another thread, and gives what Progress::fraction would.
    explicit ProgressBar(std::string label, std::function<float()> fraction = {});
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

private:
    void draw(const std::stop_token& stop) const;

    std::string label_;
    std::function<float()> fraction_;
    const ProgressBar* outer_;
    std::jthread thread_;
};

} // namespace reticle
