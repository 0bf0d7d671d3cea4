// No exception may reach the application.
#pragma once

namespace reticle::layer {

// What the layer fails to note is missing from a later capture, which then says so.
template <class Work>
void shielded(const Work& work) noexcept {
    try {
        work();
    } catch (...) {
        return;
    }
}

} // namespace reticle::layer
