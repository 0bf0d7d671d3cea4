// One question to the Session, which a panel repeats each time it is drawn. It is sent again only when its
// key or the source has changed, so a panel that is not shown costs nothing.
#pragma once

#include "ui/window/model/workspace.h"

namespace reticle::window {

template <class Key, class Answer>
class Inquiry {
public:
    struct Reply {
        Key key;
        std::optional<Answer> answer;
        std::string error; // Why there is no answer.
    };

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
            workspace.ask({.label = label,
                           .run = answering(key, std::move(find)),
                           .topic = fmt::format("inquiry {}", static_cast<void*>(mailbox_.get())),
                           .lasting = true,
                           .quiet = true});
        }
        std::shared_ptr<const Reply> reply = latest();
        return reply && reply->key == key ? reply : nullptr;
    }

    // Whatever its key.
    std::shared_ptr<const Reply> latest() const {
        const std::scoped_lock lock(mailbox_->mutex);
        return mailbox_->reply;
    }

    void askAgain() { key_.reset(); }

private:
    // An animation loads its source again for every picture.
    static constexpr auto restWhilePlaying = std::chrono::seconds(2);

    struct Mailbox {
        std::mutex mutex;
        std::shared_ptr<const Reply> reply;

        void put(Reply next) {
            auto shared = std::make_shared<const Reply>(std::move(next));
            const std::scoped_lock lock(mutex);
            reply.swap(shared);
        }
    };

    template <class Find>
    std::function<void(Observer&)> answering(const Key& key, Find find) const {
        return [mailbox = mailbox_, key, find = std::move(find)](Observer& observer) {
            try {
                mailbox->put({key, find(observer.session())});
            } catch (const std::exception& error) {
                mailbox->put({.key = key, .error = error.what()});
                // The thread decides whether an interrupted query runs again.
                if (const auto* known = dynamic_cast<const Error*>(&error);
                    known != nullptr && known->code() == "cancelled")
                    throw;
            }
        };
    }

    std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
    std::optional<Key> key_;
    std::shared_ptr<const SourceView> source_;
    Clock::time_point sentAt_;
};

} // namespace reticle::window
