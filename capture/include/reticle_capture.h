/* Controls Reticle's captures from a Vulkan program, in C99 or C++. Copy this file into your project: there
 * is nothing to link (before glibc 2.34, -ldl). Without Reticle's layer every function does nothing and
 * returns RETICLE_ABSENT. The layer arrives with the first vkCreateInstance. Any thread may call.
 *
 * SPDX-License-Identifier: MIT */
#ifndef RETICLE_CAPTURE_H
#define RETICLE_CAPTURE_H

/* NOLINTBEGIN(modernize-*): this is C. */

typedef enum ReticleResult {
    RETICLE_OK = 0,
    RETICLE_ABSENT = 1,        /* The program runs without the layer. */
    RETICLE_BUSY = 2,          /* Another capture is being recorded. */
    RETICLE_NOT_CAPTURING = 3, /* No reticleBeginCapture came first. */
    RETICLE_BAD_ARGUMENT = 4,
    RETICLE_CANNOT_WRITE = 5,
    RETICLE_NO_WINDOW = 6, /* There is no display, or the program `reticle` was not found. */
    RETICLE_EMPTY = 7,     /* Nothing was submitted, so nothing was saved. */
    RETICLE_FAILED = 8     /* Standard error says why. */
} ReticleResult;

typedef enum ReticleDestination {
    RETICLE_TO_FILE = 0,
    RETICLE_TO_WINDOW = 1 /* Saves the trace, then opens it in Reticle's window. */
} ReticleDestination;

#ifdef __linux__
#include <dlfcn.h>
#include <string.h>

/* Not for direct use. All the layer's functions have one signature. */
static inline ReticleResult reticleCallLayer(const char* name, const char* text, int number) {
    int (*function)(const char*, int) = 0;
    int result = RETICLE_ABSENT;
    void* layer = dlopen("libVkLayer_reticle.so", RTLD_LAZY | RTLD_NOLOAD);
    if (layer) {
        void* symbol = dlsym(layer, name);
        memcpy(&function, &symbol, sizeof function);
        if (function)
            result = function(text, number);
        dlclose(layer);
    }
    (void)dlerror();
#ifdef __cplusplus
    return static_cast<ReticleResult>(result);
#else
    return (ReticleResult)result;
#endif
}
#else
static inline ReticleResult reticleCallLayer(const char* name, const char* text, int number) {
    (void)name, (void)text, (void)number;
    return RETICLE_ABSENT;
}
#endif

/* RETICLE_OK if the layer is there. */
static inline ReticleResult reticleCheckLayer(void) {
    return reticleCallLayer("reticleCaptureCheck", "", 0);
}

/* Records every submission and present from now on. With a null path, the layer chooses a name. */
static inline ReticleResult reticleBeginCapture(ReticleDestination destination, const char* path) {
    return reticleCallLayer("reticleCaptureBegin", path, destination);
}

/* Returns once the trace is saved. */
static inline ReticleResult reticleEndCapture(void) {
    return reticleCallLayer("reticleCaptureEnd", "", 0);
}

/* Ends the capture and saves nothing. */
static inline ReticleResult reticleDiscardCapture(void) {
    return reticleCallLayer("reticleCaptureDiscard", "", 0);
}

/* From the first call on, frames end here instead of at each present or submission. Call it once before the
 * first frame and once after each. A call with no submission since the last ends no frame. */
static inline ReticleResult reticleFrameBoundary(void) {
    return reticleCallLayer("reticleCaptureBoundary", "", 0);
}

/* `reticle capture --scope LABEL` takes what is submitted between these two. Scopes may nest and overlap. */
static inline ReticleResult reticleBeginScope(const char* label) {
    return reticleCallLayer("reticleCaptureBeginScope", label, 0);
}

static inline ReticleResult reticleEndScope(const char* label) {
    return reticleCallLayer("reticleCaptureEndScope", label, 0);
}

static inline const char* reticleResultText(ReticleResult result) {
    switch (result) {
    case RETICLE_OK: return "success";
    case RETICLE_ABSENT: return "the program runs without Reticle's layer";
    case RETICLE_BUSY: return "another capture is being recorded";
    case RETICLE_NOT_CAPTURING: return "no capture was begun";
    case RETICLE_BAD_ARGUMENT: return "an argument is wrong";
    case RETICLE_CANNOT_WRITE: return "the trace cannot be written";
    case RETICLE_NO_WINDOW: return "Reticle's window cannot be opened";
    case RETICLE_EMPTY: return "nothing was submitted";
    case RETICLE_FAILED: break;
    }
    return "the capture failed";
}

/* NOLINTEND(modernize-*) */

#endif
