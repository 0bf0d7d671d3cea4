// Where Reticle keeps a user's files, by the XDG Base Directory Specification.
#pragma once

#include <cstdlib>
#include <filesystem>

namespace reticle {

enum class UserFolder { Config, Data, State, Cache };

// NAME in Reticle's part of that folder. It is not made here. Empty for a user with no home.
inline std::filesystem::path userPath(UserFolder folder, const char* name) {
    const auto within = [name](const char* variable, const char* usual) {
        // The specification has a relative path ignored.
        if (const char* set = std::getenv(variable); set != nullptr && set[0] == '/')
            return std::filesystem::path(set) / "reticle" / name;
        const char* home = std::getenv("HOME");
        return home != nullptr && home[0] == '/' ? std::filesystem::path(home) / usual / "reticle" / name
                                                 : std::filesystem::path();
    };
    switch (folder) {
    case UserFolder::Config: return within("XDG_CONFIG_HOME", ".config");
    case UserFolder::Data: return within("XDG_DATA_HOME", ".local/share");
    case UserFolder::State: return within("XDG_STATE_HOME", ".local/state");
    case UserFolder::Cache: break;
    }
    return within("XDG_CACHE_HOME", ".cache");
}

} // namespace reticle
