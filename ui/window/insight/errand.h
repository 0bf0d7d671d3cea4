// A question that a panel repeats each time it is drawn, like an Inquiry. Its last answer stays on show while
// the next is found, and it gives way to the user's other work.
#pragma once

#include "ui/window/model/workspace.h"

#include <atomic>

namespace reticle::window {

template <class Key, class Answer>
class Errand {
public:
    struct Reply {
        Key key;
        std::optional<Answer> answer;
        std::string error; // Why there is no answer.
    };

    // Gives the last reply, whatever its key. `find` takes the Observer, and runs on the session's thread.
    template <class Find>
    const Reply* ask(Workspace& workspace, const char* label, const Key& key, Find find, bool yields = true) {
        const Asked asked{key, workspace.snapshot().source};
        if (asked_ != asked && asked.second) {
            mailbox_->isCancelled = false;
            asked_ = asked;
            workspace.ask({.label = label,
                           .run = answering(asked, std::move(find)),
                           .topic = topic(),
                           .lasting = true,
                           .quiet = true,
                           .yields = yields});
        }
        const std::scoped_lock lock(mailbox_->mutex);
        shown_ = mailbox_->reply;
        isFresh_ = mailbox_->answered == asked_;
        return shown_.get();
    }

    // These are as of the last ask().
    const std::shared_ptr<const Reply>& shown() const { return shown_; }
    bool isFresh(const Workspace& workspace) const {
        return isFresh_ && asked_ && asked_->second == workspace.snapshot().source;
    }
    // By the user. One that gave way is still waiting, so the workspace has not settled.
    bool wasCancelled(const Workspace& workspace) const {
        return !isFresh_ && mailbox_->isCancelled && workspace.settled();
    }

    void askAgain() { asked_.reset(); }
    // Abandons a question that has no answer yet.
    void drop(Workspace& workspace) {
        if (asked_ && !isFresh_) {
            workspace.ask({.run = [](Observer&) {}, .topic = topic(), .quiet = true});
            asked_.reset();
        }
    }

private:
    using Asked = std::pair<Key, std::shared_ptr<const SourceView>>;

    struct Mailbox {
        std::mutex mutex;
        std::shared_ptr<const Reply> reply;
        std::optional<Asked> answered;
        std::atomic<bool> isCancelled = false;
    };

    std::string topic() const { return fmt::format("errand {}", static_cast<void*>(mailbox_.get())); }

    template <class Find>
    std::function<void(Observer&)> answering(const Asked& asked, Find find) const {
        return [mailbox = mailbox_, asked, find = std::move(find)](Observer& observer) {
            auto reply = std::make_shared<Reply>(Reply{.key = asked.first});
            try {
                reply->answer = find(observer);
            } catch (const Error& error) {
                if (error.code() == "cancelled") {
                    mailbox->isCancelled = true;
                    throw;
                }
                reply->error = error.what();
            }
            const std::scoped_lock lock(mailbox->mutex);
            mailbox->reply = std::move(reply);
            mailbox->answered = asked;
        };
    }

    std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
    std::optional<Asked> asked_;
    std::shared_ptr<const Reply> shown_;
    bool isFresh_ = false;
};

} // namespace reticle::window
