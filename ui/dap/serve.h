// `reticle dap`: the Debug Adapter Protocol, for editors.
#pragma once

namespace reticle::dap {

// Until the client disconnects or closes standard input.
void serveOnStandardStreams();

} // namespace reticle::dap
