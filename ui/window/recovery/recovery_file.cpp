#include "ui/window/recovery/recovery_file.h"

#include "base/error.h"
#include "base/files.h"
#include "base/user_folders.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <random>

namespace reticle::window {
namespace {

constexpr int recoveryVersion = 1;

// Empty when the user has no home.
std::filesystem::path recoveryFolder() {
    return userPath(UserFolder::State, "unsaved");
}

std::optional<FileDescriptor> takeLock(const std::string& stem) {
    FileDescriptor lock(::open((stem + ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (lock.get() < 0 || ::flock(lock.get(), LOCK_EX | LOCK_NB) != 0)
        return std::nullopt;
    return lock;
}

// A path need not be UTF-8, as JSON's strings must. Such a one is kept as a list of its bytes.
nlohmann::json jsonOfPath(const std::string& path) {
    nlohmann::json text = path;
    try {
        text.dump();
        return text;
    } catch (const nlohmann::json::type_error&) {
        return std::vector<uint8_t>(path.begin(), path.end());
    }
}

std::string pathOfJson(const nlohmann::json& json) {
    if (!json.is_array())
        return json.get<std::string>();
    const auto bytes = json.get<std::vector<uint8_t>>();
    return {bytes.begin(), bytes.end()};
}

} // namespace

RecoveryFile RecoveryFile::create() {
    const std::filesystem::path folder = recoveryFolder();
    if (folder.empty())
        fail("cannot-write", "neither XDG_STATE_HOME nor HOME is set");
    std::error_code reason;
    std::filesystem::create_directories(folder, reason);
    if (reason)
        fail("cannot-write", "cannot write in {}: {}", folder.string(), reason.message());
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, reason);
    std::string stem = folder / fmt::format("{}-{:08x}", ::getpid(), std::random_device()());
    std::optional<FileDescriptor> lock = takeLock(stem);
    if (!lock)
        fail("cannot-write", "cannot write in {}: {}", folder.string(), std::strerror(errno));
    return {std::move(stem), std::move(*lock)};
}

void RecoveryFile::write(const RecoveryRecord& record) const {
    nlohmann::json files = nlohmann::json::array();
    for (const UnsavedFile& file : record.files)
        files.push_back({{"name", jsonOfPath(file.name)},
                         {"path", jsonOfPath(file.path)},
                         {"base", file.base},
                         {"text", file.text}});
    const nlohmann::json json{{"version", recoveryVersion},
                              {"source", jsonOfPath(record.source)},
                              {"shader", record.shader},
                              {"files", std::move(files)}};
    writeFile(stem_ + ".json", json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

std::vector<RecoveryFile> RecoveryFile::abandoned() {
    std::vector<std::pair<std::filesystem::file_time_type, std::string>> stems;
    std::error_code failure;
    std::error_code ignored;
    for (std::filesystem::directory_iterator entry(recoveryFolder(), failure), end; !failure && entry != end;
         entry.increment(failure)) {
        if (entry->path().extension() == ".json" && entry->is_regular_file(ignored))
            stems.emplace_back(entry->last_write_time(ignored),
                               entry->path().parent_path() / entry->path().stem());
    }
    std::ranges::sort(stems, std::greater());
    std::vector<RecoveryFile> files;
    for (const auto& [time, stem] : stems) {
        if (std::optional<FileDescriptor> lock = takeLock(stem))
            files.push_back({stem, std::move(*lock)});
    }
    return files;
}

std::optional<RecoveryRecord> RecoveryFile::read() const {
    try {
        const Bytes bytes = readFile(stem_ + ".json");
        const auto json = nlohmann::json::parse(
            std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
        if (json.at("version") != recoveryVersion)
            return std::nullopt;
        RecoveryRecord record{pathOfJson(json.at("source")), json.at("shader").get<std::string>()};
        for (const nlohmann::json& file : json.at("files"))
            record.files.push_back({pathOfJson(file.at("name")), pathOfJson(file.at("path")),
                                    file.at("base").get<std::string>(), file.at("text").get<std::string>()});
        return record;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

void RecoveryFile::remove() const {
    ::unlink((stem_ + ".json").c_str());
    ::unlink((stem_ + ".lock").c_str());
}

} // namespace reticle::window
