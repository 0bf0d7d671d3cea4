// Whoever gives the director orders and hears what came of them.
#pragma once

#include "capture/protocol/messages.h"

#include <functional>
#include <memory>
#include <set>

namespace reticle::layer {

struct Controller {
    std::function<void(const ControlEvent&)> tell;
    bool holds = false;
    bool listsSubmissions = false;
    bool isWindow = false;
    std::set<std::string> scopesTold;
};
using ControllerHandle = std::shared_ptr<Controller>;

} // namespace reticle::layer
