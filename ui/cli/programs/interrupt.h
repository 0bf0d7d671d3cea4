// While one of these lives, Ctrl-C cancels the work in progress instead of ending the process.
#pragma once

#include "base/progress.h"
#include "ui/cli/output/console.h"

#include <csignal>

namespace reticle {

class CancelOnInterrupt {
public:
    // A script must stay easy to end even if its work is slow to notice, so a second Ctrl-C ends it, and so
    // do three seconds. A prompt must not be lost.
    enum class SecondTime { Ends, Cancels };

    explicit CancelOnInterrupt(Progress& progress, SecondTime secondTime = SecondTime::Ends);
    CancelOnInterrupt(const CancelOnInterrupt&) = delete;
    CancelOnInterrupt& operator=(const CancelOnInterrupt&) = delete;
    ~CancelOnInterrupt();

private:
    struct sigaction previous_ {};
};

// Does what Ctrl-C would, if one of those lives. Any thread may call it.
void cancelInterruptibleWork();
// How far the work of the one that lives has got. Negative if that is unknown, or there is none.
float fractionOfInterruptibleWork();
// Whether Ctrl-C has cancelled anything but a command at the prompt.
bool wasInterrupted();
// For a Deadline whose work does not end: shows the error, and ends the process with status 1.
std::function<void(const Error&)> exitWithError(const Console& console);

} // namespace reticle
