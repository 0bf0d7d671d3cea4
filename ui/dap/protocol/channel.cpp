#include "ui/dap/protocol/channel.h"

#include "base/escaping/printable.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cstring>

namespace reticle::dap {
namespace {

constexpr size_t longestHeader = 4096;
constexpr size_t longestMessage = 16 << 20;
constexpr std::string_view lengthField = "content-length:";

size_t findLengthField(const std::string& text) {
    const auto same = [](unsigned char a, char b) { return std::tolower(a) == b; };
    const auto found = std::search(text.begin(), text.end(), lengthField.begin(), lengthField.end(), same);
    return found == text.end() ? std::string::npos : found - text.begin();
}

std::optional<size_t> lengthIn(std::string_view value) {
    value = value.substr(0, value.find_first_of("\r\n"));
    value.remove_prefix(std::min(value.find_first_not_of(" \t"), value.size()));
    value = value.substr(0, value.find_last_not_of(" \t") + 1);
    size_t length = 0;
    const auto [end, problem] = std::from_chars(value.data(), value.data() + value.size(), length);
    const bool isValid = problem == std::errc() && end == value.data() + value.size();
    return isValid && length <= longestMessage ? std::optional(length) : std::nullopt;
}

// Whether a read or a write that failed is worth trying again. A client may have left a pipe non-blocking.
bool canRetry(int descriptor, short event) {
    pollfd wanted{descriptor, event};
    return errno == EINTR || (errno == EAGAIN && (::poll(&wanted, 1, -1) > 0 || errno == EINTR));
}

Json responseTo(const Message& request, bool success) {
    return Json::object({{"type", "response"},
                         {"request_seq", request.seq},
                         {"command", request.command},
                         {"success", success}});
}

// In a notification, VS Code turns [text](command:...) into a link that runs the command.
std::string withoutLinks(std::string_view text) {
    std::string plain;
    for (const char letter : text)
        plain.append(letter == '(' && plain.ends_with(']') ? " " : "").push_back(letter);
    return plain;
}

} // namespace

bool Channel::readMore() {
    std::array<char, 65536> bytes{};
    ssize_t size = 0;
    do
        size = ::read(input_, bytes.data(), bytes.size());
    while (size < 0 && canRetry(input_, POLLIN));
    received_.append(bytes.data(), std::max<ssize_t>(size, 0));
    return size > 0;
}

// Whatever comes before a length is dropped, so that one broken message does not spoil the next.
std::optional<size_t> Channel::receiveHeader() {
    while (true) {
        const size_t field = findLengthField(received_);
        const size_t maybeField = received_.size() - std::min(received_.size(), lengthField.size());
        received_.erase(0, field == std::string::npos ? maybeField : field);
        const size_t blankLine = std::min(received_.find("\n\r\n"), received_.find("\n\n"));
        const bool isWhole = blankLine < longestHeader;
        if (field == std::string::npos || (!isWhole && received_.size() < longestHeader)) {
            if (!readMore())
                return std::nullopt;
            continue;
        }
        const std::optional<size_t> length = lengthIn(std::string_view(received_).substr(lengthField.size()));
        if (isWhole && length) {
            received_.erase(0, received_.find('\n', blankLine + 1) + 1);
            return length;
        }
        output("stderr",
               fmt::format("a message was ignored: its header has no usable Content-Length (at most {})",
                           longestMessage));
        received_.erase(0, lengthField.size());
    }
}

std::optional<Message> Channel::receive() {
    while (const std::optional<size_t> length = receiveHeader()) {
        while (received_.size() < *length)
            if (!readMore())
                return std::nullopt;
        const std::string body = received_.substr(0, *length);
        received_.erase(0, *length);
        std::optional<Message> request;
        try {
            const Arguments message = Arguments::parse(body);
            if (message["type"].text() != "request")
                continue;
            request = {.seq = message["seq"].integer(), .arguments = message["arguments"]};
            request->command = message["command"].text();
            return request;
        } catch (const Error& error) {
            if (request)
                refuse(*request, error);
            else
                output("stderr", fmt::format("a message was ignored: {}", error.what()));
        }
    }
    return std::nullopt;
}

// When the client has gone, the end of the input says so.
void Channel::send(Json message) {
    const std::lock_guard lock(sending_);
    message.add("seq", ++sent_);
    const std::string bytes =
        fmt::format("Content-Length: {}\r\n\r\n{}", message.text().size(), message.text());
    for (size_t done = 0; done < bytes.size();) {
        const ssize_t size = ::write(output_, bytes.data() + done, bytes.size() - done);
        if (size < 0 && !canRetry(output_, POLLOUT)) {
            writeError_ = errno;
            return;
        }
        done += std::max<ssize_t>(size, 0);
    }
}

void Channel::requireAllSent() {
    const std::lock_guard lock(sending_);
    if (writeError_ != 0 && writeError_ != EPIPE && writeError_ != ECONNRESET)
        fail("cannot-write", "cannot write to standard output: {}", std::strerror(writeError_));
}

void Channel::respond(const Message& request, const Json& body) {
    Json response = responseTo(request, true);
    response.add("body", body);
    send(response);
}

void Channel::refuse(const Message& request, const Error& error) {
    const bool isShown = request.command == "launch" || request.command == "attach";
    const std::string text = printableLines(isShown ? withoutLinks(error.what()) : error.what());
    // Clients fill in the braces of a format, so a text with braces goes in as a variable.
    const Json details =
        Json::object({{"id", 1},
                      {"format", text.find('{') != std::string::npos ? "{_text}" : text},
                      {"variables", Json::object({{"_text", text}, {"_code", error.code()}})},
                      {"showUser", isShown}});
    Json response = responseTo(request, false);
    response.add("message", error.code() == "cancelled" ? "cancelled" : text);
    response.add("body", Json::object({{"error", details}}));
    send(response);
}

void Channel::event(std::string_view name, const Json& body) {
    send(Json::object({{"type", "event"}, {"event", name}, {"body", body}}));
}

void Channel::output(std::string_view category, const std::string& line) {
    // Debug consoles act on escape sequences, as terminals do.
    const std::string text = printableLines(line.ends_with('\n') ? line : line + '\n');
    event("output", Json::object({{"category", category}, {"output", text}}));
}

} // namespace reticle::dap
