// One draw or dispatch with an instrumented shader, which either back end can run to get a log.
#pragma once

#include "debugger/divergence/instrument.h"
#include "debugger/tree/history.h"

namespace reticle {

using ValueLog = std::vector<LogRecord>;

// Which of an invocation's values are written.
struct LogWindow {
    uint64_t first = 0;
    uint64_t stride = 1;
};

class LoggedCommand {
public:
    // The pick is a pixel or a thread, and `invocations` how many may match it. It runs from the GPU's
    // inputs.
    LoggedCommand(const HistorySource& source, size_t command, const Pick& pick, uint32_t invocations);

    uint32_t capacity() const { return header_.capacity; }
    const LogSite& siteOf(const LogRecord& record) const { return sites_.at(record.site - 1); }
    // Without the blanks around it.
    std::string textOfLine(const LoggedValue& value) const;

    // A log for each invocation that matched, in the order in which they started.
    std::vector<ValueLog> runOnGpu(LogWindow window);
    // As the instrumented shader leaves it on the GPU. Absent if the command does not write it.
    std::optional<Blob> resultOnGpu(ResourceId resource);

    struct EmulatedLog {
        ValueLog records;
        size_t slot = 0;
    };
    EmulatedLog runOnEmulator(const Pick& pick, LogWindow window);

    struct Execution {
        uint64_t step = 0;
        uint64_t hit = 0;
    };
    // Of the statement that gives the invocation's value of that number.
    Execution executionOf(const Pick& pick, uint64_t number, const LoggedValue& value);

private:
    Launch launch(const Pick& pick, LogWindow window);
    void setWindow(LogWindow window);
    std::span<const std::byte> logIn(const Launch& launch) const;

    const HistorySource& source_;
    Frame frame_;
    size_t command_ = 0; // In that frame.
    ShaderId shader_;
    ResourceId log_;
    uint32_t binding_ = 0;
    LogHeader header_;
    std::vector<LogSite> sites_;
};

} // namespace reticle
