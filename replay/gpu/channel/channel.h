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

enum class ChannelEvent : uint8_t { Nothing, Closed, Message, RunFinished };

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

private:
    void write(std::span<const std::byte> bytes);
    void read(std::span<std::byte> bytes);
    uint64_t capacity() const;

    FileDescriptor socket_;
    FileDescriptor memory_;
    uint64_t position_ = 0;
};

} // namespace reticle
