"""time_pixel.py CAPTURE X Y: prints the milliseconds that RenderDoc takes to open and pick, and then to run."""

import sys
from time import perf_counter
from typing import Any

import renderdoc  # type: ignore


def controller_at_draw(path: str) -> Any:
    file = renderdoc.OpenCaptureFile()
    file.OpenFile(path, "rdc", None)
    result, controller = file.OpenCapture(renderdoc.ReplayOptions(), None)
    if controller is None:
        sys.exit(f"cannot replay {path}: {result}")
    for action in controller.GetRootActions():
        if action.flags & renderdoc.ActionFlags.Drawcall:
            controller.SetFrameEvent(action.eventId, True)
            return controller
    sys.exit(f"{path} has no draw")


def main(path: str, x: str, y: str) -> None:
    renderdoc.InitialiseReplay(renderdoc.GlobalEnvironment(), [])
    start = perf_counter()
    controller = controller_at_draw(path)
    any_one = 2**32 - 1
    debugger = controller.DebugPixel(int(x), int(y), any_one, any_one).debugger
    if debugger is None:
        sys.exit("cannot debug that pixel")
    pick = perf_counter()
    while len(controller.ContinueDebug(debugger)) > 0:
        pass
    print(1000 * (pick - start), 1000 * (perf_counter() - pick))
    controller.Shutdown()


main(*sys.argv[1:])
