// The Debug Adapter Protocol's messages, on a pair of files that stay the caller's.
#pragma once

#include "base/error.h"
#include "ui/cli/json/json.h"
#include "ui/dap/protocol/arguments.h"

#include <mutex>

namespace reticle::dap {

struct Message {
    int64_t seq = 0;
    std::string command;
    Arguments arguments;
    bool isCancelled = false;
    bool isOwn = false; // The adapter sent it to itself, so it gets no response.
};

class Channel {
public:
    Channel(int input, int output) : input_(input), output_(output) {}

    // The next request, or nothing at the end of the input. It reports and skips what is malformed.
    std::optional<Message> receive();

    // Any thread may call these.
    void respond(const Message& request, const Json& body = Json::object());
    void refuse(const Message& request, const Error& error);
    void event(std::string_view name, const Json& body = Json::object());
    // The category is "console", "stdout", "stderr" or "important".
    void output(std::string_view category, const std::string& line);
    // Fails with "cannot-write" if a message was lost, unless the client had left.
    void requireAllSent();

private:
    bool readMore();
    std::optional<size_t> receiveHeader();
    void send(Json message);

    std::string received_;
    int input_;
    int output_;
    std::mutex sending_;
    int64_t sent_ = 0;
    int writeError_ = 0;
};

} // namespace reticle::dap
