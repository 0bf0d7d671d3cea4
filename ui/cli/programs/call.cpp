#include "ui/cli/programs/call.h"

namespace reticle {

std::unique_ptr<Session> openSession(const std::string& path, const Call& call, const Console& console) {
    SessionOptions options = call.session;
    options.backend = call.backend.value_or(options.backend);
    try {
        auto session = std::make_unique<Session>(path, std::move(options));
        console.notices(session->source().notices);
        return session;
    } catch (const std::exception&) {
        throw WrongCall(currentError());
    }
}

} // namespace reticle
