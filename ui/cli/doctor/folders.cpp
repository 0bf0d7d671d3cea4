#include "base/escaping/shell_word.h"
#include "base/temporary_folder.h"
#include "base/user_folders.h"
#include "ui/cli/doctor/checkup.h"
#include "ui/cli/output/console.h"
#include "ui/cli/relay/relay.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace reticle {
namespace {

namespace fs = std::filesystem;

struct WrittenFolder {
    const char* topic;
    fs::path path;
    const char* variable; // That moves it.
    const char* cost;
};

std::string textOfByteCount(uintmax_t bytes) {
    const double mebibytes = static_cast<double>(bytes) / (1 << 20);
    return mebibytes < 1024 ? fmt::format("{:.1f} MiB", mebibytes)
                            : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

// It makes nothing. A folder that is not there yet is as good as the one that it would be made in.
void examineFolder(Checkup& checkup, const WrittenFolder& folder) {
    constexpr uintmax_t littleRoom = 1 << 20;
    const std::string elsewhere =
        fmt::format("export {}=FOLDER, to one that you can write in", folder.variable);
    const auto warn = [&](const std::string& found, const std::string& mend) {
        checkup.add({Remark::Status::Warning, folder.topic, found, folder.cost, mend});
    };
    if (folder.path.empty())
        return warn(fmt::format("neither {} nor HOME is set", folder.variable), elsewhere);
    std::error_code ignored;
    fs::path nearest = folder.path;
    while (!fs::exists(nearest, ignored) && nearest.has_relative_path())
        nearest = nearest.parent_path();
    if (::access((nearest / ".").c_str(), W_OK | X_OK) != 0)
        return warn(fmt::format("cannot write in {}: {}", nearest.string(), std::strerror(errno)), elsewhere);
    const fs::space_info space = fs::space(nearest, ignored);
    const std::string found =
        fmt::format("{}, {} free", folder.path.string(), textOfByteCount(space.available));
    // Some file systems have no size to tell.
    if (space.capacity > 0 && space.available < littleRoom)
        return warn(found, "free some space there, or " + elsewhere);
    checkup.ok(folder.topic, found);
}

// Reticle removes none of them, since one may be the only record of a rare frame.
void examineKeptCaptures(Checkup& checkup, const fs::path& folder) {
    constexpr uintmax_t much = uintmax_t{1} << 30;
    uintmax_t bytes = 0;
    size_t count = 0;
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        std::error_code unreadable;
        if (const uintmax_t size = entry->file_size(unreadable);
            !unreadable && entry->path().extension() == ".rtrace") {
            bytes += size;
            ++count;
        }
    }
    if (count == 0)
        return;
    const std::string found =
        fmt::format("{} in {}, {}", counted(count, "trace"), folder.string(), textOfByteCount(bytes));
    if (bytes < much)
        return checkup.ok("captures", found);
    checkup.add({Remark::Status::Warning, "captures", found, "they keep that space until you remove them",
                 fmt::format("rm {}/*.rtrace", shellPath(folder))});
}

} // namespace

void examineFolders(Checkup& checkup) {
    const fs::path captures = userPath(UserFolder::Cache, "captures");
    examineFolder(checkup, {"settings", userPath(UserFolder::Config, ""), "XDG_CONFIG_HOME",
                            "the window forgets its layout and its recent files"});
    examineFolder(checkup, {"state", userPath(UserFolder::State, ""), "XDG_STATE_HOME",
                            "unsaved edits do not outlive a crash, and the prompt forgets its history"});
    examineFolder(checkup, {"cache", captures, "XDG_CACHE_HOME", "the window cannot capture a frame"});
    examineKeptCaptures(checkup, captures);
    examineFolder(checkup,
                  {"temporary", TemporaryFolder::parent(), "TMPDIR", "dxc and slangc cannot be run"});
    constexpr const char* costOfNoSockets = "background sessions and capture do not work";
    try {
        examineFolder(checkup, {"sessions", sessionsFolder(), "XDG_RUNTIME_DIR", costOfNoSockets});
    } catch (const Error& error) {
        checkup.add({Remark::Status::Warning, "sessions", error.what(), costOfNoSockets,
                     "export XDG_RUNTIME_DIR=$(mktemp -d)"});
    }
}

} // namespace reticle
