// A question that a panel repeats each time it is drawn, like an Inquiry. Its last answer stays on show while
// the next is found, and it gives way to the user's other work.
#pragma once

#include "ui/window/model/mailbox.h"

namespace reticle::window {

template <class Key, class Answer>
class Errand {
public:
    using Reply = typename Mailbox<Key, Answer>::Reply;

    // Gives the last reply, whatever its key. `find` takes the Observer, and runs on the session's thread.
    template <class Find>
    const Reply* ask(Workspace& workspace, const char* label, const Key& key, Find find, bool yields = true) {
        const Asked asked{key, workspace.snapshot().source};
        if (asked_ != asked && asked.second) {
            asked_ = asked;
            mailbox_.forgetCancellation();
            mailbox_.send(workspace, label, key, std::move(find), yields);
        }
        const auto contents = mailbox_.contents();
        shown_ = contents.reply;
        isFresh_ = shown_ && asked_ == Asked{shown_->key, contents.source};
        return shown_.get();
    }

    // These are as of the last ask().
    const std::shared_ptr<const Reply>& shown() const { return shown_; }
    bool isFresh(const Workspace& workspace) const {
        return isFresh_ && asked_ && asked_->second == workspace.snapshot().source;
    }
    // By the user. One that gave way is still waiting, so the workspace has not settled.
    bool wasCancelled(const Workspace& workspace) const {
        return !isFresh_ && mailbox_.contents().cancellation && workspace.settled();
    }

    void askAgain() { asked_.reset(); }
    // Abandons a question that has no answer yet.
    void drop(Workspace& workspace) {
        if (asked_ && !isFresh_) {
            mailbox_.withdraw(workspace);
            asked_.reset();
        }
    }

private:
    using Asked = std::pair<Key, std::shared_ptr<const SourceView>>;

    Mailbox<Key, Answer> mailbox_;
    std::optional<Asked> asked_;
    std::shared_ptr<const Reply> shown_;
    bool isFresh_ = false;
};

} // namespace reticle::window
