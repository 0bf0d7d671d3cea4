// A Session as a user at the prompt sees it. A stop reads as the text of its line, so no test counts lines.
#pragma once

#include "debugger/session.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

namespace reticle {

class SteppedShader : public testing::Test {
protected:
    using Lines = std::vector<std::string>;
    using Reason = Stop::Reason;
    using enum Motion;

    Session& open(const std::string& path) {
        path_ = path;
        return session.emplace(path, options);
    }
    Stop debugThread(const std::string& code, int64_t thread = 0) {
        return open(scratch.write("shader.comp", "#version 450\n" + code)).pickThread({thread, 0, 0});
    }
    // The picture is 8x8.
    Stop debugPixel(const std::string& name, const std::string& code, int64_t x, int64_t y) {
        options.source.size = {8, 8};
        return open(scratch.write(name, code)).pickPixel(x, y);
    }

    // The first line of the main file that holds the text.
    int lineOf(const std::string& text) const {
        const std::string source = session->files().front().text;
        const size_t at = source.find(text);
        if (at == std::string::npos)
            fail("no-such-line", "no line holds '{}'", text);
        return 1 + static_cast<int>(std::count(source.data(), source.data() + at, '\n'));
    }

    std::string textAt(const StackFrame& place) const {
        for (const SourceFile& file : session->files()) {
            if (file.name != place.file)
                continue;
            std::istringstream lines(file.text);
            std::string text;
            for (int line = 0; line < place.line; ++line)
                std::getline(lines, text);
            return text.erase(0, text.find_first_not_of(' '));
        }
        return "no file " + place.file;
    }

    std::string describe(const Stop& stop) const {
        return stop.reason == Reason::End     ? "end"
               : stop.reason == Reason::Start ? "start"
                                              : textAt(stop.place);
    }
    std::string where() { return describe(session->stop().value()); }
    std::string go(Motion motion) { return describe(session->move(motion)); }

    // The current stop and each later one, until the run ends or is back at its start.
    Lines walk(Motion motion) {
        Lines stops;
        for (std::string stop = where(); stop != "end" && stop != "start" && stops.size() < 200;
             stop = go(motion))
            stops.push_back(stop);
        return stops;
    }

    Breakpoint breakAt(const std::string& text, const std::string& condition = {}) {
        return session->addBreakpoint(std::to_string(lineOf(text)), condition);
    }
    void continueTo(const std::string& text, const std::string& condition = {}) {
        const int id = breakAt(text, condition).id;
        EXPECT_EQ(session->move(Continue).breakpoint, id) << "it did not stop at " << text;
        session->deleteBreakpoint(id);
    }

    std::string print(const std::string& expression) { return toString(session->evaluate(expression)); }
    std::string errorOf(const std::string& expression) {
        return failureOf([&] { session->evaluate(expression); });
    }

    static Lines assignments(const std::vector<Value>& values) {
        Lines lines;
        for (const Value& value : values)
            lines.push_back(value.name + " = " + toString(value));
        return lines;
    }
    Lines locals() { return assignments(session->locals()); }

    Lines backtrace() {
        Lines frames;
        for (const StackFrame& frame : session->backtrace())
            frames.push_back(frame.function + ": " + textAt(frame));
        return frames;
    }

    // Changes the main file on disk, and reloads it.
    Stop edit(const std::string& before, const std::string& after) {
        std::string source = session->files().front().text;
        writeFile(path_, source.replace(source.find(before), before.size(), after));
        return session->reload().value();
    }

    Scratch scratch;
    SessionOptions options;
    std::optional<Session> session;

private:
    std::string path_;
};

} // namespace reticle
