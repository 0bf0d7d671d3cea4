// One question to the Session, which a panel repeats each time it is drawn. It is sent again only when its
// key or the source has changed, so a panel that is not shown costs nothing.
#pragma once

#include "ui/window/model/mailbox.h"

namespace reticle::window {

template <class Key, class Answer>
class Inquiry {
public:
    using Reply = typename Mailbox<Key, Answer>::Reply;

    // Gives the reply for this key, which after an edit is the old source's until the new one arrives, or
    // null while there is none. `find` takes the Session, and runs on its thread.
    template <class Find>
    std::shared_ptr<const Reply> ask(Workspace& workspace, const char* label, const Key& key, Find find) {
        const std::shared_ptr<const SourceView>& source = workspace.snapshot().source;
        const bool rested = !workspace.playing() || Clock::now() >= sentAt_ + restWhilePlaying;
        if (key_ != key || (source_ != source && rested)) {
            key_ = key;
            source_ = source;
            sentAt_ = Clock::now();
            mailbox_.send(workspace, label, key,
                          [find = std::move(find)](Observer& observer) { return find(observer.session()); });
        }
        std::shared_ptr<const Reply> reply = latest();
        return reply && reply->key == key ? reply : nullptr;
    }

    // Whatever its key. A cancelled question has an error for its reply.
    std::shared_ptr<const Reply> latest() const {
        const auto contents = mailbox_.contents();
        return contents.cancellation ? contents.cancellation : contents.reply;
    }

    void askAgain() { key_.reset(); }

private:
    // An animation loads its source again for every picture.
    static constexpr auto restWhilePlaying = std::chrono::seconds(2);

    Mailbox<Key, Answer> mailbox_;
    std::optional<Key> key_;
    std::shared_ptr<const SourceView> source_;
    Clock::time_point sentAt_;
};

} // namespace reticle::window
