// The ends that no exception reports: a signal, a crash, an exception that nothing catches. Each says why in
// one line, and leaves no progress bar, temporary file or child process behind.
#pragma once

namespace reticle {

// With `json`, the error also goes to standard output, as Console::failure would put it. A signal that is
// ignored, as under nohup, or that a sanitizer handles, is left as it is.
void reportAbruptEnds(bool json);

// These three are safe in a signal handler.
void prepareToEnd();
// As if that signal had just come.
[[noreturn]] void endBecauseOf(int signal);
// With no message, and so that the parent sees the signal.
[[noreturn]] void dieBy(int signal);

} // namespace reticle
