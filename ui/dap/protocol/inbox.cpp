#include "ui/dap/protocol/inbox.h"

#include <algorithm>

namespace reticle::dap {

Inbox::Work::Work(Inbox& inbox, Progress& progress, Triage triage) : inbox_(inbox) {
    const std::lock_guard lock(inbox.mutex_);
    progress.reset();
    inbox.progress_ = &progress;
    inbox.triage_ = std::move(triage);
    if (inbox.isCancelled_ || inbox.isAbandoned_)
        progress.cancel();
    std::erase_if(inbox.waiting_, [&](const Message& message) { return !inbox.admit(message); });
}

Inbox::Work::~Work() {
    const std::lock_guard lock(inbox_.mutex_);
    inbox_.progress_->reset();
    inbox_.progress_ = nullptr;
    inbox_.triage_ = {};
}

bool Inbox::admit(const Message& message) {
    const Treatment treatment = triage_ ? triage_(message) : Treatment::Waits;
    if (treatment == Treatment::Interrupts)
        progress_->cancel();
    return treatment != Treatment::WasAnswered;
}

void Inbox::push(Message message) {
    const std::lock_guard lock(mutex_);
    if (admit(message))
        waiting_.push_back(std::move(message));
    changed_.notify_all();
}

Message Inbox::take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !waiting_.empty(); });
    Message message = std::move(waiting_.front());
    waiting_.pop_front();
    inHand_ = message.isOwn ? std::nullopt : std::optional(message.seq);
    isCancelled_ = false;
    return message;
}

std::optional<Message> Inbox::takeIf(const std::function<bool(const Message&)>& isWanted) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find_if(waiting_, isWanted);
    if (found == waiting_.end())
        return std::nullopt;
    Message message = std::move(*found);
    waiting_.erase(found);
    return message;
}

void Inbox::cancel(int64_t seq) {
    const std::lock_guard lock(mutex_);
    for (Message& message : waiting_)
        message.isCancelled |= !message.isOwn && message.seq == seq && message.command != "disconnect";
    if (inHand_ != seq)
        return;
    isCancelled_ = true;
    if (progress_ != nullptr)
        progress_->cancel();
}

bool Inbox::isCancelled() {
    const std::lock_guard lock(mutex_);
    return isCancelled_ || isAbandoned_;
}

void Inbox::drain(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    isAbandoned_ = !changed_.wait_for(lock, patience, [&] { return isClosed_; });
    if (progress_ != nullptr)
        progress_->cancel();
}

void Inbox::close() {
    const std::lock_guard lock(mutex_);
    isClosed_ = true;
    changed_.notify_all();
}

} // namespace reticle::dap
