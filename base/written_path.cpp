#include "base/written_path.h"

#include "base/error.h"

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cwctype>
#include <filesystem>
#include <optional>

namespace reticle {
namespace {

bool isPresent(const std::filesystem::path& path) {
    std::error_code unreadable;
    return std::filesystem::exists(path, unreadable);
}

// A name that is not UTF-8 is taken byte by byte.
std::wstring foldedName(const std::string& name) {
    static const locale_t unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t before = ::uselocale(unicode);
    std::wstring letters(name.size(), L' ');
    if (const size_t count = std::mbstowcs(letters.data(), name.c_str(), name.size()); count <= name.size())
        letters.resize(count);
    else
        std::ranges::transform(name, letters.begin(), [](unsigned char byte) { return byte; });
    std::ranges::transform(letters, letters.begin(), [](wchar_t c) { return std::towlower(c); });
    ::uselocale(before);
    return letters;
}

std::optional<std::filesystem::path> entryInAnyCase(const std::filesystem::path& folder,
                                                    const std::filesystem::path& name) {
    if (isPresent(folder / name))
        return folder / name;
    const std::wstring wanted = foldedName(name);
    std::vector<std::string> matches;
    std::error_code unreadable;
    for (std::filesystem::directory_iterator entry(folder / ".", unreadable), end;
         !unreadable && entry != end; entry.increment(unreadable))
        if (foldedName(entry->path().filename()) == wanted)
            matches.push_back(folder / entry->path().filename());
    if (matches.empty())
        return std::nullopt;
    std::ranges::sort(matches);
    if (matches.size() > 1)
        fail("ambiguous-path", "'{}' could be '{}' or '{}': write it in the letter case of the one you mean",
             name.string(), matches[0], matches[1]);
    return matches[0];
}

} // namespace

std::string findWrittenPath(const std::string& folder, std::string_view written) {
    const std::filesystem::path start = folder;
    if (isPresent(start / written))
        return start / written;
    std::string slashed(written);
    std::ranges::replace(slashed, '\\', '/');
    std::filesystem::path found = start;
    for (const std::filesystem::path& name : std::filesystem::path(slashed)) {
        const auto entry = entryInAnyCase(found, name);
        if (!entry)
            return start / slashed;
        found = *entry;
    }
    return found;
}

} // namespace reticle
