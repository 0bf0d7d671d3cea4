// Carries a panel's question to the session's thread, and the reply back. An Inquiry or an Errand decides
// when to ask.
#pragma once

#include "ui/window/model/workspace.h"

namespace reticle::window {

template <class Key, class Answer>
class Mailbox {
public:
    struct Reply {
        Key key;
        std::optional<Answer> answer;
        std::string error; // Why there is no answer.
    };

    struct Contents {
        std::shared_ptr<const Reply> reply;
        std::shared_ptr<const SourceView> source;  // What the reply's question was asked of.
        std::shared_ptr<const Reply> cancellation; // Of a later question, which has had no reply.
    };

    // Replaces a question that still waits. `find` takes the Observer, and runs on the session's thread.
    template <class Find>
    void send(Workspace& workspace, const char* label, const Key& key, Find find, bool yields = false) {
        auto run = [shared = shared_, key, source = workspace.snapshot().source,
                    find = std::move(find)](Observer& observer) {
            auto reply = std::make_shared<Reply>(Reply{.key = key});
            try {
                reply->answer = find(observer);
            } catch (const std::exception& error) {
                reply->error = error.what();
                if (const auto* known = dynamic_cast<const Error*>(&error);
                    known != nullptr && known->code() == "cancelled") {
                    const std::scoped_lock lock(shared->mutex);
                    shared->contents.cancellation = std::move(reply);
                    // The thread decides whether an interrupted query runs again.
                    throw;
                }
            }
            // The old reply may be large, so it is freed after the lock.
            Contents contents{std::move(reply), source};
            const std::scoped_lock lock(shared->mutex);
            std::swap(shared->contents, contents);
        };
        workspace.ask({.label = label,
                       .run = std::move(run),
                       .topic = topic(),
                       .lasting = true,
                       .quiet = true,
                       .yields = yields});
    }

    void withdraw(Workspace& workspace) {
        workspace.ask({.run = [](Observer&) {}, .topic = topic(), .quiet = true});
    }

    void forgetCancellation() {
        const std::scoped_lock lock(shared_->mutex);
        shared_->contents.cancellation.reset();
    }

    Contents contents() const {
        const std::scoped_lock lock(shared_->mutex);
        return shared_->contents;
    }

private:
    // A query may outlive its panel.
    struct Shared {
        std::mutex mutex;
        Contents contents;
    };

    std::string topic() const { return fmt::format("mailbox {}", static_cast<void*>(shared_.get())); }

    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

} // namespace reticle::window
