// Checks shaders whose comments say what is to be found: "// BUG: KIND" on each faulty line.
#pragma once

#include "base/text.h"
#include "debugger/findings.h"
#include "debugger/session.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

#include <regex>
#include <set>
#include <sstream>

namespace reticle {

class CheckedSource : public testing::Test {
protected:
    // Each is "KIND FILE:LINE", with no folders.
    using Places = std::multiset<std::string>;

    static std::string placeText(const std::string& kind, const std::string& file, int line) {
        return fmt::format("{} {}:{}", kind, std::filesystem::path(file).filename().string(), line);
    }

    void write(const std::string& name, const std::string& text) {
        scratch.write(name, text);
        expectMarkedIn(name, text);
    }

    void expectMarkedIn(const std::string& name, const std::string& text) {
        const std::regex mark("BUG: ([a-z-]+)");
        std::istringstream lines(text);
        int number = 0;
        for (std::string line; ++number, std::getline(lines, line);)
            for (std::sregex_iterator found(line.begin(), line.end(), mark), end; found != end; ++found)
                expected.insert(placeText((*found)[1], name, number));
    }

    // The findings must be those that are marked, and each must lead to a stop on its line.
    std::vector<Finding> check(const std::string& path, const CheckRequest& request = {}) {
        session = std::make_unique<Session>(path, options);
        const CheckReport report = session->check(request);
        Places found;
        std::string messages;
        for (const Finding& finding : report.findings) {
            found.insert(placeText(toString(finding.kind), finding.place.file, finding.place.line));
            messages += fmt::format("{}: {}\n", finding.place.line, finding.message);
            const Stop stop = session->goTo(finding.place.moment.value());
            EXPECT_TRUE(finding.place.line == 0 ||
                        (stop.place.line == finding.place.line && stop.place.file == finding.place.file))
                << finding.message << " stops on line " << stop.place.line;
        }
        EXPECT_EQ(found, std::exchange(expected, {})) << path << "\n" << messages;
        return report.findings;
    }

    std::vector<Finding> checkFile(const std::string& name, const std::string& text,
                                   const CheckRequest& request = {}) {
        write(name, text);
        return check(scratch.path(name), request);
    }

    // Eight threads, with `i`, `x = float(i)`, and buffers `f` and `n` of eight elements.
    std::vector<Finding> checkThreads(const std::string& body, const std::string& globals = "",
                                      const CheckRequest& request = {}) {
        scratch.write("head.glsl", "layout(local_size_x = 8) in;\n"
                                   "layout(std430, binding = 0) buffer F { float f[]; };\n"
                                   "layout(std430, binding = 1) buffer N { int n[]; };\n");
        return checkFile("test.comp",
                         "#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : enable\n"
                         "#extension GL_KHR_shader_subgroup_arithmetic : enable\n#include \"head.glsl\"\n" +
                             globals +
                             "\nvoid main() {\nint i = int(gl_GlobalInvocationID.x);\nfloat x = float(i);\n" +
                             body + "\n}\n",
                         request);
    }

    // At the stop of the finding.
    bool holdsAt(const Finding& finding, const std::string& expression) {
        session->goTo(finding.place.moment.value());
        try {
            session->require(expression);
        } catch (const Error&) {
            return false;
        }
        return true;
    }

    Scratch scratch;
    SessionOptions options{.source = {.size = std::array{16U, 8U}},
                           .backend = Backend::Emulator,
                           .subgroupSize = 8,
                           .maxSteps = 100'000};
    Places expected;
    std::unique_ptr<Session> session;
};

} // namespace reticle
