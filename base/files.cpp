#include "base/files.h"

#include "base/error.h"
#include "base/leftovers.h"
#include "base/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <random>

namespace reticle {
namespace {

using OpenFile = std::unique_ptr<FILE, int (*)(FILE*)>;
using ProduceBytes = std::function<void(const AppendBytes&)>;

constexpr uint64_t mostFileBytes = uint64_t{8} << 30;
// Of a pipe, or whatever else gives more than the size that it reports. It may never end.
constexpr uint64_t mostStreamedBytes = uint64_t{1} << 30;
constexpr int millisecondsForPipeWriter = 5000;

[[noreturn]] void failToRead(const std::string& path, std::string_view reason) {
    failAt("cannot-open", path, 0, fmt::format("cannot read: {}", reason));
}

[[noreturn]] void failAsTooLong(const std::string& path, uint64_t most) {
    failAt("too-large", path, 0, fmt::format("cannot read: it has over {} GiB", most >> 30));
}

Bytes readToEnd(int descriptor, uint64_t expected, const std::string& path) {
    const uint64_t most = std::max(expected, mostStreamedBytes);
    Bytes contents(expected + 1);
    for (size_t filled = 0;;) {
        const ssize_t count = ::read(descriptor, contents.data() + filled, contents.size() - filled);
        if (count < 0 && errno != EINTR)
            failToRead(path, std::strerror(errno));
        if (count == 0) {
            contents.resize(filled);
            return contents;
        }
        filled += std::max<ssize_t>(count, 0);
        if (filled > most)
            failAsTooLong(path, most);
        if (filled == contents.size()) {
            const uint64_t room = std::max<uint64_t>(std::bit_ceil(filled + 1), 4096);
            contents.resize(room < most ? room : most + 1);
        }
    }
}

[[noreturn]] void failToWrite(const std::string& path, int reason) {
    failAt("cannot-write", path, 0, fmt::format("cannot write: {}", std::strerror(reason)));
}

// To write past it would raise SIGXFSZ, which ends a program that the capture layer is only a guest in.
uint64_t fileSizeLimit() {
    rlimit limit{};
    return ::getrlimit(RLIMIT_FSIZE, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

void fillAndClose(int descriptor, uint64_t room, const std::string& path, const ProduceBytes& produce) {
    OpenFile file(descriptor >= 0 ? ::fdopen(descriptor, "wb") : nullptr, std::fclose);
    if (!file)
        failToWrite(path, errno);
    produce([&](std::span<const std::byte> part) {
        if (part.size() > room)
            failToWrite(path, EFBIG);
        room -= part.size();
        if (!part.empty() && std::fwrite(part.data(), 1, part.size(), file.get()) != part.size())
            failToWrite(path, errno);
    });
    // Without the sync, a power cut could leave the new name on an empty file. A pipe has none to do.
    if (std::fflush(file.get()) != 0 || (::fsync(descriptor) != 0 && errno != EINVAL && errno != ENOTSUP) ||
        std::fclose(file.release()) != 0)
        failToWrite(path, errno);
}

// Renaming over a symbolic link would cut it. The file that it leads to need not exist yet.
std::filesystem::path endOfLinks(const std::string& path) {
    constexpr int mostLinks = 40;
    std::error_code failure;
    std::filesystem::path target = std::filesystem::absolute(path, failure);
    for (int links = 0; links <= mostLinks; ++links) {
        const std::filesystem::path next = std::filesystem::read_symlink(target, failure);
        if (failure)
            return target;
        target = target.parent_path() / next;
    }
    failToWrite(path, ELOOP);
}

// Some file systems make nameless files but no links.
void giveName(const std::string& nameless, const std::string& name, const std::string& path) {
    std::error_code failure;
    if (::linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0 &&
        !std::filesystem::copy_file(nameless, name, failure))
        failToWrite(path, failure.value());
}

} // namespace

Bytes readFile(const std::string& path) {
    // A blocking open of a named pipe would wait without end for a writer.
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC));
    struct stat status {};
    if (file.get() < 0 || ::fstat(file.get(), &status) != 0)
        failAt("cannot-open", path, 0, fmt::format("cannot open: {}", std::strerror(errno)));
    if (S_ISDIR(status.st_mode))
        failToRead(path, "it is a folder, not a file");
    if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode))
        failToRead(path, "it is a device, not a file");
    if (static_cast<uint64_t>(status.st_size) > mostFileBytes)
        failAsTooLong(path, mostFileBytes);
    pollfd pipe{.fd = file.get(), .events = POLLIN};
    const bool isSilent = S_ISFIFO(status.st_mode) && ::poll(&pipe, 1, millisecondsForPipeWriter) == 0;
    if (S_ISFIFO(status.st_mode))
        ::fcntl(file.get(), F_SETFL, 0);
    try {
        Bytes contents = readToEnd(file.get(), status.st_size, path);
        if (isSilent && contents.empty())
            failToRead(path, "it is a pipe that nothing writes to");
        return contents;
    } catch (const std::bad_alloc&) {
        failAt("out-of-memory", path, 0, "cannot read: it does not fit in memory");
    }
}

void writeFileInParts(const std::string& path, const ProduceBytes& produce) {
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        // A pipe or a device must not be replaced by a file.
        fillAndClose(::open(path.c_str(), O_WRONLY | O_CLOEXEC), UINT64_MAX, path, produce);
        return;
    }
    // A rename would replace even a file that its owner has made read-only.
    if (exists && ::access(path.c_str(), W_OK) != 0)
        failToWrite(path, errno);
    const std::filesystem::path target = endOfLinks(path);
    const std::string draft =
        target.parent_path() / fmt::format(".reticle-{:08x}.part", std::random_device()());
    const LeftoverPath leftover(draft);
    // Where the file system can, the draft has no name until it is whole, so that a kill leaves nothing.
    const FileDescriptor nameless(::open(target.parent_path().c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, 0666));
    const std::string link = fmt::format("/proc/self/fd/{}", nameless.get());
    const bool isNameless = ::access(link.c_str(), F_OK) == 0;
    const int descriptor = isNameless ? ::fcntl(nameless.get(), F_DUPFD_CLOEXEC, 0)
                                      : ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        failToWrite(path, errno);
    if (exists) {
        // Only root may give a file away.
        [[maybe_unused]] const int refused = ::fchown(descriptor, old.st_uid, old.st_gid);
        ::fchmod(descriptor, old.st_mode & 07777);
    }
    try {
        fillAndClose(descriptor, fileSizeLimit(), path, produce);
        if (isNameless)
            giveName(link, draft, path);
        if (::rename(draft.c_str(), target.c_str()) != 0)
            failToWrite(path, errno);
    } catch (...) {
        ::unlink(draft.c_str());
        throw;
    }
}

void writeFile(const std::string& path, std::span<const std::byte> contents) {
    writeFileInParts(path, [&](const AppendBytes& append) { append(contents); });
}

void writeFile(const std::string& path, std::string_view contents) {
    writeFile(path, std::as_bytes(std::span(contents)));
}

std::string extensionOf(const std::string& path) {
    std::string extension = std::filesystem::path(path).extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char c) { return std::tolower(c); });
    return extension;
}

} // namespace reticle
