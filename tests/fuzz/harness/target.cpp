#include "tests/fuzz/harness/target.h"

#include "base/error.h"

#include <algorithm>
#include <filesystem>

namespace reticle::fuzz {
namespace {

std::vector<Target>& registered() {
    static std::vector<Target> all;
    return all;
}

} // namespace

Registration::Registration(Target target) {
    registered().push_back(std::move(target));
}

const std::vector<Target>& targets() {
    return registered();
}

bool accepts(const Target& target, Input input) {
    try {
        target.run(input);
        return true;
    } catch (const Error& error) {
        // That is how a user interface reports an exception that nothing expected.
        if (error.code() == "internal-error")
            throw std::logic_error(error.what());
        return false;
    }
}

std::string_view textOf(Input input) {
    return {reinterpret_cast<const char*>(input.data()), input.size()};
}

Bytes bytesOf(std::string_view text) {
    const Input bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

std::vector<std::string> filesUnder(const std::string& folder, std::string_view extension) {
    std::vector<std::string> files;
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent))
        if (entry.is_regular_file() && (extension.empty() || entry.path().extension() == extension))
            files.push_back(entry.path().string());
    std::ranges::sort(files);
    return files;
}

} // namespace reticle::fuzz
