#include "replay/gpu/channel/channel.h"

#include "base/error.h"

#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace reticle {
namespace {

// Keeping the pages between messages spares a preview from faulting them in for each picture.
constexpr off_t keptChannelBytes = off_t{160} << 20;

// Faulting a large picture in by 4 KiB takes longer than drawing it.
Bytes zeroedInLargePages(size_t size) {
    constexpr size_t largePage = size_t{2} << 20;
    Bytes bytes;
    bytes.reserve(size);
    void* start = bytes.data();
    if (size_t rest = size; std::align(largePage, largePage, start, rest) != nullptr)
        ::madvise(start, rest / largePage * largePage, MADV_HUGEPAGE);
    bytes.resize(size);
    return bytes;
}

[[noreturn]] void failAsGarbled() {
    fail("gpu-lost", "a message between Reticle and its GPU worker was cut short");
}

} // namespace

Channel::Channel(FileDescriptor socket, FileDescriptor memory)
    : socket_(std::move(socket)), memory_(std::move(memory)) {}

void Channel::startMessage() {
    position_ = sizeof(Aside);
    if (capacity() > keptChannelBytes && ::ftruncate(memory_.get(), keptChannelBytes) != 0)
        fail("gpu-lost", "cannot shrink the GPU worker's shared memory: {}", std::strerror(errno));
}

void Channel::putNumber(uint64_t number) {
    write(std::as_bytes(std::span(&number, 1)));
}

void Channel::putBytes(std::span<const std::byte> bytes) {
    putNumber(bytes.size());
    write(bytes);
}

void Channel::send(ChannelEvent event) {
    // If the other side has gone, await() will tell.
    const int waiting = event == ChannelEvent::RunFinished ? MSG_DONTWAIT : 0;
    while (::send(socket_.get(), &event, 1, MSG_NOSIGNAL | waiting) < 0 && errno == EINTR) {
    }
}

ChannelEvent Channel::await(std::chrono::milliseconds longest) {
    pollfd watched{.fd = socket_.get(), .events = POLLIN};
    if (::poll(&watched, 1, static_cast<int>(longest.count())) <= 0)
        return ChannelEvent::Nothing;
    ChannelEvent event{};
    if (::recv(socket_.get(), &event, 1, MSG_DONTWAIT) != 1)
        return ChannelEvent::Closed;
    position_ = sizeof(Aside);
    return event;
}

uint64_t Channel::takeNumber() {
    uint64_t number = 0;
    read(std::as_writable_bytes(std::span(&number, 1)));
    return number;
}

Bytes Channel::takeBytes() {
    const uint64_t size = takeNumber();
    if (size > capacity())
        failAsGarbled();
    Bytes bytes = zeroedInLargePages(size);
    read(bytes);
    return bytes;
}

std::string Channel::takeText() {
    const Bytes bytes = takeBytes();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void Channel::ask(uint64_t subject, uint64_t offset, std::span<std::byte> answer) {
    const Aside aside{{subject, offset, answer.size()}, std::exchange(position_, 0)};
    write(std::as_bytes(std::span(&aside, 1)));
    send(ChannelEvent::Question);
    for (ChannelEvent event{}; event != ChannelEvent::Answer; event = await(std::chrono::hours(1)))
        if (event == ChannelEvent::Closed)
            failAsGarbled();
    position_ = aside.answerAt;
    read(answer);
    position_ = aside.answerAt;
}

void Channel::answer(const std::function<std::span<const std::byte>(const Question&)>& find) {
    Aside aside;
    position_ = 0;
    read(std::as_writable_bytes(std::span(&aside, 1)));
    position_ = aside.answerAt;
    write(find(aside.question));
    send(ChannelEvent::Answer);
}

void Channel::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::pwrite(memory_.get(), bytes.data(), bytes.size(), position_);
        if (count < 0 && errno == EINTR)
            continue;
        if (count < 0 && errno == EFBIG)
            fail("unsupported", "the frame is over the limit on a file's size (ulimit -f), which also bounds "
                                "the memory that is shared with the GPU worker");
        if (count < 0)
            fail("out-of-memory", "cannot write to the GPU worker's shared memory: {}", std::strerror(errno));
        position_ += count;
        bytes = bytes.subspan(count);
    }
}

void Channel::read(std::span<std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::pread(memory_.get(), bytes.data(), bytes.size(), position_);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            failAsGarbled();
        position_ += count;
        bytes = bytes.subspan(count);
    }
}

uint64_t Channel::capacity() const {
    struct stat status {};
    return ::fstat(memory_.get(), &status) == 0 ? status.st_size : 0;
}

} // namespace reticle
