#include "ui/cli/background/visit.h"

namespace reticle {

Console Visit::console(const SessionRequest& request, bool json) {
    const auto writer = [this](AnswerPart part) {
        return [this, part](const std::string& text) {
            post(part, text);
            return true;
        };
    };
    return {
        json, {writer(AnswerPart::Out), request.colouredOut}, {writer(AnswerPart::Err), request.colouredErr}};
}

void Visit::finish(const MessageFields& ending) {
    post(AnswerPart::Ending, packFields(ending));
}

void Visit::reportProgress(const std::string& label, float fraction) {
    if (const std::optional<double> seconds = pace_.takeTurn())
        post(AnswerPart::Progress,
             packFields({label, fmt::format("{}", fraction), fmt::format("{}", *seconds)}));
}

void Visit::post(AnswerPart part, const std::string& text) {
    const size_t longest = part == AnswerPart::Ending ? SIZE_MAX : size_t{1} << 20;
    const std::lock_guard lock(mutex_);
    if (finished_)
        return;
    size_t start = 0;
    do {
        outbox_.push_back(static_cast<char>(part) + text.substr(start, longest));
        start += outbox_.back().size() - 1;
    } while (start < text.size());
    finished_ = part == AnswerPart::Ending;
    posted_.notify_one();
}

void Visit::deliver(const std::function<void()>& tick) {
    using namespace std::chrono_literals;
    for (bool isLast = false; !isLast;) {
        std::deque<std::string> messages;
        {
            std::unique_lock lock(mutex_);
            posted_.wait_for(lock, 20ms, [&] { return !outbox_.empty(); });
            messages.swap(outbox_);
            isLast = finished_;
        }
        for (const std::string& message : messages)
            caller_.send(message);
        // After its request, a caller has only one thing to say; and leaving says the same.
        if (!isLast && caller_.awaitMessage(0ms))
            cancel();
        tick();
    }
}

} // namespace reticle
