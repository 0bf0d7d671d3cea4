// One parser under test. The same target runs under libFuzzer, and briefly with a fixed seed in the tests.
#pragma once

#include "base/blob.h"

#include <random>
#include <string>
#include <string_view>

namespace reticle::fuzz {

using Input = std::span<const std::byte>;
using Random = std::mt19937;

struct Target {
    std::string name;
    // Returns if the input was accepted, and throws an Error if it was refused. Anything else is a finding.
    std::function<void(Input)> run;
    // Good inputs, which `run` accepts. The working folder is the checkout.
    std::function<std::vector<Bytes>()> seeds;
    // Keywords and telling numbers, to splice in.
    std::vector<std::string> words;
    // Optional. A change that keeps enough of the format to get past the first checks.
    std::function<void(Bytes&, Random&)> mutate;
    // How many changed seeds the tests run.
    int quickRuns = 300;
};

// A global of this type adds a target.
struct Registration {
    explicit Registration(Target target);
};
const std::vector<Target>& targets();

// Whether the input was accepted. Lets every exception but an Error through.
bool accepts(const Target& target, Input input);

std::string_view textOf(Input input);
Bytes bytesOf(std::string_view text);
// The files under a folder, in the order of their names. An empty extension takes all.
std::vector<std::string> filesUnder(const std::string& folder, std::string_view extension = "");

} // namespace reticle::fuzz
