// The values of --set, --texture or --buffer, and which of them a shader has turned out to want.
#pragma once

#include "frontend/source.h"

namespace reticle {

class GivenInputs {
public:
    // `what` names the things that are fed, for messages. See SourceOptions::optionalInputs.
    GivenInputs(const std::vector<NamedText>& given, const std::vector<std::string>& optional,
                std::string what)
        : given_(given), optional_(optional), claimed_(given.size()), what_(std::move(what)) {}

    // Calls `take` with each in order. It says whether the name was one that it knows.
    void offer(const std::function<bool(const NamedText&)>& take);
    // The last that has one of these names.
    std::optional<std::string> find(const std::vector<std::string>& names);

    // Fails with "bad-input" for one that nothing took, listing what exists.
    void checkAllClaimed(const std::vector<std::string>& existing) const;

private:
    bool isOptional(size_t index) const;

    const std::vector<NamedText>& given_;
    const std::vector<std::string>& optional_;
    std::vector<bool> claimed_;
    std::string what_;
};

} // namespace reticle
