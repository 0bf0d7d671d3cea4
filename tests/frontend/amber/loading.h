// Loads a script from its text, and judges its expectations against bytes that a test supplies.
#pragma once

#include "frontend/amber/amber.h"

#include <gmock/gmock.h>

namespace reticle {

inline LoadedSource loadScript(const std::string& text, const std::string& path = "test.amber") {
    SourceCache cache;
    return loadAmber({"test.amber", path, text}, {}, cache);
}

// "CODE FILE:LINE: error: MESSAGE", or nothing if the script loads.
inline std::string refusalOf(const std::string& text) {
    try {
        loadScript(text);
        return "";
    } catch (const Error& error) {
        return error.code() + " " + toString(error.diagnostics().at(0));
    }
}

inline Bytes firstContents(const Resource& resource) {
    Bytes bytes(resource.size);
    std::ranges::copy(resource.contents.bytes(), bytes.begin());
    return bytes;
}

// For a script that runs nothing: "pass", or the complaint, for each expectation.
inline std::vector<std::string> verdictsOf(const std::string& text) {
    const LoadedSource loaded = loadScript(text);
    std::vector<std::string> verdicts;
    for (const Expectation& expectation : loaded.expectations) {
        std::map<ResourceId, Blob> contents;
        for (const ResourceId id : expectation.resources)
            contents[id] = Blob(firstContents(loaded.frame[id]));
        verdicts.push_back(expectation.check(contents).value_or("pass"));
    }
    return verdicts;
}

template <class T>
std::vector<T> contentsAs(const Frame& frame, const std::string& label) {
    for (const Resource& resource : frame.resources) {
        if (resource.label == label) {
            const Blob contents(firstContents(resource));
            return {contents.as<T>().begin(), contents.as<T>().end()};
        }
    }
    return {};
}

template <class T>
std::vector<T> actionsOf(const Frame& frame) {
    std::vector<T> found;
    for (const Command& command : frame.commands)
        if (const auto* action = std::get_if<T>(&command.action))
            found.push_back(*action);
    return found;
}

} // namespace reticle
