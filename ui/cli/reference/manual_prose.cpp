// The parts of the manual that belong to no one program or command.
#include "ui/cli/reference/manual.h"

namespace reticle {

Manual introductorySections() {
    return {
        {.title = "Name",
         .prose = "reticle - debug shaders and GPU frames, forwards and backwards",
         .isTutorial = true},
        {.title = "Synopsis",
         .prose = R"(  reticle -t SOURCE [-c COMMAND]...     start a session; it prints its ID
  reticle -s ID -c COMMAND...           run commands in it
  reticle --terminate ID                end it
  reticle debug SOURCE [-c COMMAND]...  all three at once
  reticle PROGRAM [OPTIONS]
  reticle [SOURCE]                      open the window)",
         .isTutorial = true},
        {.title = "Description",
         .prose =
             R"(Reticle replays a frame on the GPU, and steps through any one run of its shaders in an emulator, forwards
and backwards. It needs no display and no GPU.

SOURCE is a shader, a Shadertoy export, a project (`.toml`), an AmberScript (`.amber`) or a trace (`.rtrace`). PICK
is `--pixel X,Y`, `--thread X[,Y,Z]` or `--vertex I`, and counts as the first command.

An input that nothing feeds gets a default. An unbound buffer is zeros, with one element for each invocation in its
runtime array. In `--buffer`, digits alone are a size in bytes.

Pixels count from the top left of the picture as it is seen: in a 160x90 Shadertoy shader, pixel `80,45` has
`fragCoord` (80.5, 44.5).)"},
        {.title = "Where to start",
         .prose = "Open the source with `reticle -t SOURCE -c status -c graph`, and choose by the symptom. "
                  "WORKED INVESTIGATIONS "
                  "follows three of these to the faulty line.",
         .terms = {{"You do not know what is wrong",
                    "`fetch --out frame.png` saves the picture to look at, and `graph` names the passes."},
                   {"A pixel has the wrong colour",
                    "`history X Y` names the draws that touched it and the command that steps each. Then "
                    "`trace` shows every value that the shader computed."},
                   {"There is a black blot",
                    "It is often NaN, which a blur spreads far from where it arose. `fetch NAME` names an "
                    "image's first pixel with NaN. Try those that `graph` lists, from the top, and ask "
                    "`history NAME X Y` about the first that has one."},
                   {"Something is missing",
                    "`history X Y` at a pixel that it should cover says which test removed it. If it is not "
                    "listed, `mesh` shows where its vertices went."},
                   {"A buffer has wrong numbers",
                    "`fetch NAME` shows it. `thread X` enters the thread that wrote an element, and `watch` "
                    "with `reverse-continue` finds the statement."},
                   {"It differs between GPUs",
                    "`compare` finds the pixel where the GPU and the emulator differ most."}},
         .isTutorial = true},
    };
}

ManualSection commandsSection() {
    return {
        .title = "Commands",
        .prose =
            R"(These go after `-c`, one each, or are typed at the prompt. Any start of a name that is unique will do. Every
command also takes `--limit N` and `--deadline SECONDS`. A result that was cut names the command that gives the rest.

A frame is a tree, and each listed row shows the commands that it allows. Passes share one counter within a command
buffer. Draws, dispatches and groups count from 0 within their parent.

  commands/cb0/re0/draw0/{pipeline,vertex,fragment,color0,depth,...}
  commands/cb0/ce1/disp0   commands/cb0/be2/blit0   .../grp0/...
  resources/

`re` is a render pass, `ce` a compute pass, `be` one of copies, and `grp` a labelled group. A PATH or NAME counts from
the current node, or starts with `/`, or is a resource's label. Left out, it is the current node. `N-M` chooses rows N
to M, from 0.

A pick enters an invocation: one run of a shader. A step is one stop of it, before a statement that it executes. Step 0
is the first statement of the entry function (`mainImage` in a Shadertoy shader). A loop's header stops once on entry
and once after each pass. Only `finish` stops in the middle of a statement. EXPR is GLSL.)"};
}

ManualSection jsonSection() {
    return {
        .title = "JSON",
        .prose =
            R"(With `--json`, standard output has one JSON object on each line and nothing else. `reticle schema` prints
their JSON Schema. A command answers with `command`, `ok`, and its `result`, or an `error` and perhaps a `hint`:

  {"command": "print uv", "ok": true, "result": {"name": "uv", "type": "vec2", "value": [0.5, 1.0]}}
  {"command": "print vu", "ok": false, "error": {"code": "unknown-name", "message": "..."}}

The other programs print bare objects. A number that has a unit says so in its name, as `milliseconds`, `idle_seconds`
and `bytes` do, or else in the schema.

In the shapes on this page `[x]` is an array, `a?` a member that may be missing, `x | y` either, and `...x` all the
members of x. These shapes have names:)"};
}

Manual closingSections() {
    return {
        {.title = "Files",
         .prose = "The extension chooses the format, and is checked before the frame runs. A file is "
                  "replaced whole or not at all. "
                  "Pictures have their top row first.",
         .terms = {{".png", "A picture as 8-bit RGBA, clamped, as the window shows it."},
                   {".exr", "A picture as RGBA in 32-bit floats."},
                   {".npy", "A picture has the shape (height, width, channels), in `float32`, or `int32` or "
                            "`uint32` for an integer format. A buffer has one dimension of 32-bit words: "
                            "floats or signed integers if the shader sees only those, else unsigned."},
                   {".csv", "For a picture a header, then `x,y,r,g,b,a` for each pixel. For a buffer one "
                            "such word a line."},
                   {".raw", "The resource's own bytes, tightly packed."},
                   {".rtrace", "The whole frame, with its sources."}}},
        {.title = "Keys at the prompt",
         .prose = "The prompt names the current node, except at the root and while a frame's only shader is "
                  "stepped. The editor is libedit, so `~/.editrc` can change the keys. On standard input, "
                  "empty lines "
                  "and lines that start with `#` are skipped.",
         .terms = {{"Tab", "Completes commands, paths, variables and their members, inputs and file names."},
                   {"Up, Down, Ctrl-R", "Recall and search earlier commands."},
                   {"Enter", "On an empty line, repeats the last command if it was a move."},
                   {"Ctrl-C",
                    "Interrupts the running command, or drops the line. A move stops where it has got to."},
                   {"Ctrl-D", "Leaves."}}},
        {.title = "Environment",
         .terms = {{"NO_COLOR", "Turns colours off. They appear only on a terminal."},
                   {"RETICLE_LIBEXEC", "The folder of the GPU worker, the capture layer and the samples, if "
                                       "they are not beside the program."},
                   {"TERM", "With `dumb` there are no colours and no progress bars."},
                   {"XDG_DATA_HOME", "The window keeps your copy of the installed samples in "
                                     "`reticle/samples` there, or else in `~/.local/share`."},
                   {"XDG_RUNTIME_DIR", "Sessions have their sockets in `reticle/sessions` there, or else in "
                                       "`/tmp/reticle-UID/sessions`. A caller must see the same value as the "
                                       "call that started the session."},
                   {"XDG_STATE_HOME",
                    "The prompt's history is `reticle/history` there, or else in `~/.local/state`."}}},
        {.title = "Exit status",
         .prose = "Errors and notices go to standard error; compile errors read `FILE:LINE: error: ...`. "
                  "Control characters in names and source text are shown as `\\xNN`.",
         .terms = {{"0", "Success. Leaving the prompt always gives 0."},
                   {"1", "A command failed, or reached the step limit or its deadline; an expectation was "
                         "false; or something was found."},
                   {"2", "A wrong call, a source that cannot be opened, or a session that is not there."},
                   {"130, 143", "Ctrl-C or SIGTERM ended it. Files that it was to write are as they were."}}},
    };
}

} // namespace reticle
