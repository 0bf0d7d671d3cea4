// Whole-file reading and writing. Failures name the file and the system's reason.
#pragma once

#include "base/blob.h"

#include <string>
#include <string_view>

namespace reticle {

Bytes readFile(const std::string& path);

// The file holds either its old or its new contents, whatever happens meanwhile.
void writeFile(const std::string& path, std::span<const std::byte> contents);
void writeFile(const std::string& path, std::string_view contents);

// Likewise, for contents too large to hold at once. If `produce` throws, the file stays as it was.
using AppendBytes = std::function<void(std::span<const std::byte>)>;
void writeFileInParts(const std::string& path, const std::function<void(const AppendBytes&)>& produce);

// In lower case and with its dot: ".png" for "a/B.PNG".
std::string extensionOf(const std::string& path);

} // namespace reticle
