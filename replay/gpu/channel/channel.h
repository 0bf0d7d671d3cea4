// The line between Reticle and its GPU worker. They take turns: one writes a message into a file in shared
// memory and sends a byte over a socket, and the other reads it. So no write can block, whatever the other
// side does, and a socket that closes tells each that the other has gone.
#pragma once

#include "base/blob.h"
#include "base/process.h"

#include <chrono>
#include <string_view>

namespace reticle {

// Where the worker finds its end.
constexpr int workerSocketNumber = 3;
constexpr int workerMemoryNumber = 4;

enum class ChannelEvent : uint8_t { Nothing, Closed, Message, RunFinished, Question, Answer };

class Channel {
public:
    Channel(FileDescriptor socket, FileDescriptor memory);

    // Forgets what has been put since the last message.
    void startMessage();
    void putNumber(uint64_t number);
    void putBytes(std::span<const std::byte> bytes);
    void putText(std::string_view text) { putBytes(std::as_bytes(std::span(text))); }
    void send(ChannelEvent event);

    // After a Message, the `take` functions give its parts in order. They fail with "gpu-lost" past its end.
    ChannelEvent await(std::chrono::milliseconds longest);
    uint64_t takeNumber();
    Bytes takeBytes();
    std::string takeText();

    // A question interrupts a message that is being put, and leaves it as it was. It waits for its answer.
    struct Question {
        uint64_t subject = 0;
        uint64_t offset = 0;
        uint64_t size = 0;
    };
    void ask(uint64_t subject, uint64_t offset, std::span<std::byte> answer);
    // After a Question. `find` gives as many bytes as were asked for.
    void answer(const std::function<std::span<const std::byte>(const Question&)>& find);

private:
    // It has the start of the file to itself.
    struct Aside {
        Question question;
        uint64_t answerAt = 0;
    };

    void write(std::span<const std::byte> bytes);
    void read(std::span<std::byte> bytes);
    uint64_t capacity() const;

    FileDescriptor socket_;
    FileDescriptor memory_;
    uint64_t position_ = sizeof(Aside);
};

} // namespace reticle
