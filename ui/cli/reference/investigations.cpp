// A test runs each "$" line on a trace of tests/ui/cli/planted, and looks for the output that is shown.
#include "ui/cli/reference/manual.h"

namespace reticle {
namespace {

constexpr const char* blackSpot =
    R"(The picture shows a ball with a black middle. Ask what happened to a pixel there.

  $ reticle -t frame.rtrace -c 'fetch --out frame.png' -c 'history 80 45'
  Session 412 created.
  Saved frame.png: picture, 160x90
  ...
  commands/cb0/re0/draw1  ball  passed
    output   (NaN, NaN, NaN, 1)
    step it  pixel 80 45 --fragment 0 --at /commands/cb0/re0/draw1

The last fragment that passed wrote NaN. Enter it with the command that is offered, and list what each line produced.
A call's rows follow the row of the line that makes it.

  $ reticle -s 412 -c 'pixel 80 45 --fragment 0 --at /commands/cb0/re0/draw1' -c trace
  ...
  step 4  ball.frag:34  vec3 lit = (NaN, NaN, NaN)
  step 5  ball.frag:22  float facing = 1.4...
  step 6  ball.frag:23  float sine = NaN

The NaN is born in step 6. Go there, and test what the code takes for granted.

  $ reticle -s 412 -c 'seek 6' -c 'print length(toEye)' -c 'print length(normal)'
    23      float sine = sqrt(1.0 - facing * facing);
  float length(toEye) = ...
  float length(normal) = 1.4...

The normal is too long. See where the caller got it.

  $ reticle -s 412 -c 'frame 1' -c 'source 30-31' -c 'print length(worldNormal)'
    30      vec3 normal = worldNormal;
  float length(worldNormal) = 1.4...

Line 30 lacks a `normalize`. If the wrong value had come from a texture that an earlier pass drew, `history NAME X Y`
would lead on into that pass. To try a fix, save the shader with `source --out fixed.frag`, change that file, and run
`edit fragment fixed.frag`. Then `go /` and `fetch` give the new picture.)";

constexpr const char* missingBadge =
    R"(A badge should cover the top left corner. Find its draw, and ask about a pixel that it should have drawn.

  $ reticle -s 412 -c 'go /' -c 'find badge' -c 'history 5 5'
  commands/cb0/re1/draw0  badge  3 vertices ...
  commands/cb0/re1/draw0  badge  culled

It covers the pixel, but is culled. Compare its vertices with the pipeline's rule.

  $ reticle -s 412 -c 'go commands/cb0/re1/draw0' -c mesh -c 'info pipeline'
  0  ...  (-1, -1, 0, 1)
  1  ...  (-0.5, -1, 0, 1)
  2  ...  (-1, 0, 0, 1)
  ...
    cull_mode: back
    front_face: counter_clockwise

In Vulkan y points down, so these corners run clockwise. `vertex 1` would step the shader that orders them.)";

constexpr const char* wrongSums = R"(Each `sums[n]` should be 1 + 2 + ... + n.

  $ reticle -s 412 -c 'go /commands/cb0/ce2/disp0' -c 'fetch Sums 2-3'
    uint sums[2] = 1
    uint sums[3] = 3

Element 3 should be 6. Run its thread to the end, and then backwards to the statement that stored it.

  $ reticle -s 412 -c 'thread 3' -c continue -c 'print sums[2:5]'
  uint[3] sums[2:5] = [1, 3, 6]
  $ reticle -s 412 -c 'watch sums[3]' -c reverse-continue
    10      sums[n] = total;
  sums[3] changes from 0 to 3

Go further back, to the loop's last pass.

  $ reticle -s 412 -c 'break 9' -c reverse-continue -c locals -c 'source 8-9'
  uint n = 3
  uint i = 2
     8      for (uint i = 1u; i < n; i++)

The last pass has `i` = 2, so line 8 should test `i <= n`. When you are done, end the session.

  $ reticle --terminate 412
  Session 412 terminated.)";

} // namespace

Manual investigationSections() {
    return {
        {.title = "Worked investigations",
         .prose = "These share one session on one trace. Put the id that you are given in place of 412. "
                  "Output is shortened.",
         .isTutorial = true},
        {.title = "A black spot", .isSubsection = true, .prose = blackSpot, .isTutorial = true},
        {.title = "A missing object", .isSubsection = true, .prose = missingBadge, .isTutorial = true},
        {.title = "Wrong numbers in a buffer", .isSubsection = true, .prose = wrongSums, .isTutorial = true},
    };
}

} // namespace reticle
