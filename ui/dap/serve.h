// `reticle dap`: the Debug Adapter Protocol, for editors.
#pragma once

namespace reticle::dap {

// Until the client disconnects or the input ends. Fails with "cannot-write".
void serveOn(int input, int output);
// From then on, whatever else writes to standard output, such as a driver, reaches standard error.
void serveOnStandardStreams();

} // namespace reticle::dap
