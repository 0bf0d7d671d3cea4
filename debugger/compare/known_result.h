// A known-good result from a file, held against a resource. The file is laid out as `fetch` saves one.
#pragma once

#include "base/error.h"
#include "debugger/compare/difference_totals.h"
#include "debugger/results.h"

namespace reticle {

class KnownResult {
public:
    // Of an image, the first layer of `result`'s level. Fails with "bad-extension", "cannot-open", or with
    // "bad-input" when the file does not fit the resource.
    KnownResult(const Frame& frame, ComparedResult result, ExpectedResource given);

    ResourceId resource() const { return result_.resource; }
    // What was guessed in reading the file.
    const std::vector<Diagnostic>& notices() const { return notices_; }
    // The contents are the GPU's and the emulator's, and it is the GPU's that are judged.
    ExpectationDifference check(const std::array<Blob, 2>& contents, double tolerance,
                                DifferenceTotals& totals) const;

private:
    void readPicture();
    void readPictureNumbers(Picture shape);
    void readBuffer();
    void readBufferNumbers();
    [[noreturn]] void refuse(uint64_t has, const char* what, const std::string& wanted) const;

    const Frame& frame_;
    ComparedResult result_;
    ExpectedResource given_;
    std::string extension_;
    std::vector<Diagnostic> notices_;
    Picture picture_;
    uint32_t channels_ = 4; // Those that the file has.
    Blob bytes_;            // Of a whole buffer.
};

} // namespace reticle
