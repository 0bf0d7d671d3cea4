// The KTX texture containers, versions 1 and 2.
#pragma once

#include "base/image_file/image_file.h"

namespace reticle {

bool isKtx(std::span<const std::byte> file);
Image decodeKtx(std::span<const std::byte> file, const std::string& path);

} // namespace reticle
