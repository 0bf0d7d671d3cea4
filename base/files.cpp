#include "base/files.h"

#include "base/error.h"
#include "base/process.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace reticle {
namespace {

using OpenFile = std::unique_ptr<FILE, int (*)(FILE*)>;

[[noreturn]] void failToWrite(const std::string& path, int reason) {
    failAt("cannot-write", path, 0, fmt::format("cannot write: {}", std::strerror(reason)));
}

void fillAndClose(int descriptor, const std::string& path,
                  const std::function<void(const AppendBytes&)>& produce) {
    OpenFile file(descriptor >= 0 ? ::fdopen(descriptor, "wb") : nullptr, std::fclose);
    if (!file)
        failToWrite(path, errno);
    produce([&](std::span<const std::byte> part) {
        if (!part.empty() && std::fwrite(part.data(), 1, part.size(), file.get()) != part.size())
            failToWrite(path, errno);
    });
    if (std::fclose(file.release()) != 0)
        failToWrite(path, errno);
}

// For file systems that make nameless files but no links.
void writeCopyOf(const std::string& from, const std::string& to, const std::string& path) {
    std::error_code failure;
    if (!std::filesystem::copy_file(from, to, failure))
        failToWrite(path, failure.value());
}

} // namespace

Bytes readFile(const std::string& path) {
    const OpenFile file(std::fopen(path.c_str(), "rbe"), std::fclose);
    if (!file)
        failAt("cannot-open", path, 0, fmt::format("cannot open: {}", std::strerror(errno)));
    struct stat status {};
    if (::fstat(fileno(file.get()), &status) == 0 && S_ISCHR(status.st_mode))
        failAt("cannot-open", path, 0, "cannot read: it is a device, not a file");
    // A pipe reports no size, so read until the end.
    Bytes contents(status.st_size + 1);
    size_t filled = 0;
    while ((filled += std::fread(contents.data() + filled, 1, contents.size() - filled, file.get())) ==
           contents.size())
        contents.resize(contents.size() * 2);
    if (std::ferror(file.get()) != 0)
        failAt("cannot-open", path, 0, fmt::format("cannot read: {}", std::strerror(errno)));
    contents.resize(filled);
    return contents;
}

void writeFileInParts(const std::string& path, const std::function<void(const AppendBytes&)>& produce) {
    struct stat old {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        // A pipe or a device must not be replaced by a file.
        fillAndClose(::open(path.c_str(), O_WRONLY | O_CLOEXEC), path, produce);
        return;
    }
    // Renaming over a symbolic link would cut it.
    const std::string target = exists ? std::filesystem::canonical(path).string() : path;
    const std::string draft = fmt::format("{}.{}.part", target, ::gettid());
    // Where the file system can, the draft has no name until it is whole, so that a kill leaves nothing.
    const std::string folder = std::filesystem::absolute(target).parent_path();
    const FileDescriptor nameless(::open(folder.c_str(), O_RDWR | O_TMPFILE | O_CLOEXEC, 0666));
    const std::string link = fmt::format("/proc/self/fd/{}", nameless.get());
    const bool isNameless = ::access(link.c_str(), F_OK) == 0;
    const int descriptor = isNameless ? ::fcntl(nameless.get(), F_DUPFD_CLOEXEC, 0)
                                      : ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        failToWrite(path, errno);
    if (exists)
        ::fchmod(descriptor, old.st_mode & 07777);
    try {
        fillAndClose(descriptor, path, produce);
        if (isNameless) {
            ::unlink(draft.c_str());
            if (::linkat(AT_FDCWD, link.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) != 0)
                writeCopyOf(link, draft, path);
        }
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
