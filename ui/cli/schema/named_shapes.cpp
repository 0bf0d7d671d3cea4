// The shapes that several results share.
#include "ui/cli/schema/shape.h"

namespace reticle {

const std::vector<NamedShape>& namedShapes() {
    static const std::vector<NamedShape> shapes{
        {"real", "A float, with the fewest digits that give its bits back",
         "number | 'NaN' | 'Inf' | '-Inf'"},
        {"cut", "The members of a result that was cut at --limit",
         "{truncated?: boolean, total?: integer (rows or elements before the cut), "
         "rest?: string (the command that gives more)}"},
        {"value",
         "A shader's value. Vectors and arrays are arrays, a matrix is an array of columns, and a struct is "
         "an "
         "object. A float is a real, and a 64-bit integer a decimal string. A part with no value is null",
         "{name: string, type: string, value: any, state?: 'uninitialized' | 'optimized-out' (why a part is "
         "null), ...cut}"},
        {"display", "An expression that is shown at every stop",
         "{id: integer, name: string, type: string | null, value: any, state?: 'uninitialized' | "
         "'optimized-out', error?: string (why it has no value here), ...cut}"},
        {"place", "A line of a function. Lines count from 1",
         "{function: string, file: string, line: integer}"},
        {"invocation", "One run of a shader",
         "{pixel?: [integer] (x and y from the top left), thread?: [integer], vertex?: integer, "
         "layer?: integer, instance?: integer, stage?: string (tessellation or geometry), primitive?: "
         "integer, number?: integer}"},
        {"stop", "Where an invocation stands",
         "{reason: 'entry' | 'step' | 'breakpoint' | 'watchpoint' | 'discard' | 'end' | 'start' | 'limit', "
         "...place, step: integer (statements since the entry), id?: integer (the breakpoint that was hit), "
         "old?: value, new?: value (at a watchpoint), returned?: value (after finish), displays?: [display], "
         "outputs?: [value] (at the end), instruction?: string (the one that runs next), "
         "printed?: [string] (by the shader and by log points), note?: string}"},
        {"breakpoint", "A breakpoint or a watchpoint",
         "{id: integer, file: string, line: integer, condition?: string, expression?: string (what is "
         "watched), "
         "hits?: string, message?: string, note?: string}"},
        {"row", "A node of the frame",
         "{name: string, label: string, actions: [string] (the commands that work on it), path: string, "
         "summary: string, command?: string (what an API call made or prepared)}"},
        {"listing", "A node with its children", "{...row, children: [row], ...cut}"},
        {"cost",
         "What a line or a function did. Shares are estimates, from 0 to 1, of the cost of all that was "
         "profiled",
         "{file: string, line: integer, hits: integer (stops or calls, in all invocations but helpers), "
         "share: number, share_with_calls: number, activity: {arithmetic: number, transcendental: number, "
         "texture: number, memory: number, control_flow: number, synchronization: number} (the parts of its "
         "share), active_lanes: number (of the lanes of the warps that ran it, from 0 to 1)}"},
        {"work", "What a pass or a command did",
         "{path: string, label: string, activity: 'vertex' | 'fragment' | 'compute' | 'copy' | 'draw', "
         "gpu_ms: number | null (the median of the measured runs), least_ms?: number, most_ms?: number, "
         "start_ms?: number, share: number (of the estimated cost), hottest?: {file: string, line: integer}, "
         "counters: any (by name: each has its unit, and a number that is measured, counted or estimated)}"},
        {"edited", "What an edit did to the passes that it changed",
         "{times?: [{path: string, before_ms: number, gpu_ms: number}]}"},
        {"event", "Something that happened to a pixel",
         "{command: string (a path), label: string, resource: string, pixel: [integer], after: [any] | null "
         "(the channels), order: integer (among fragments and other writes)}"},
        {"moment", "A step of an invocation",
         "{step: integer | null, invocation?: invocation | {primitive: [integer]}, debug?: string (the "
         "command that stops there)}"},
        {"store", "A shader's store to a texel",
         "{...event, what: string, writer: string (thread, fragment or another stage), file: string, line: "
         "integer, ...moment}"},
        {"nonfinite", "NaNs or infinities, counted in texels of an image or in numbers of a buffer",
         "{count: integer, first: [{pixel: [integer], level: integer, layer: integer, sample: integer} | "
         "{element: string}]}"},
        {"differences", "How many pixels and buffer elements differ, and the one that differs most",
         "{compared: integer, different: integer, worst: null | {invocation: {pixel?: [integer], element?: "
         "integer}, "
         "resource: string, level?: integer, layer?: integer, name: string, gpu: any, emulator: any, "
         "expected?: any "
         "(where the GPU differs from a file)}}"},
        {"saved", "A picture or a buffer in a file",
         "{file: string, resource: string, width?: integer (pixels), height?: integer (pixels), "
         "format?: string, bytes?: integer (of a buffer)}"},
        {"failure", "A line for a failure outside any command, in any program",
         "{ok: boolean, error: error}"},
        {"usage", "The answer to --help",
         "{usage: string, help: string, options: [{names: [string], value: string, help: string}]}"},
        {"error", "Why something failed",
         "{code: string (stable, for scripts), message: string, diagnostics?: [{file: string, line: integer, "
         "severity: 'error' | 'warning', message: string}]}"},
    };
    return shapes;
}

} // namespace reticle
