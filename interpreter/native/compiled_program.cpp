#include "interpreter/native/compiled_program.h"

#include "interpreter/native/translation.h"
#include "interpreter/ops/cpu.h"

#include <sys/mman.h>

#include <cstring>

namespace reticle {
namespace {

// Code of this size would not stay in any cache.
constexpr size_t mostTranslatedOps = 200'000;

bool canTranslate(const Program& program) {
    static const bool isWanted = useAvx2() && std::getenv("RETICLE_NO_JIT") == nullptr;
    return isWanted && program.ops.size() + program.blocks.size() <= mostTranslatedOps;
}

} // namespace

// The pages are never writable and executable at once.
MachineCode::MachineCode(std::span<const uint8_t> bytes, std::vector<uint32_t> entries)
    : size_(bytes.size()), entries_(std::move(entries)) {
    void* const pages = ::mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        return;
    std::memcpy(pages, bytes.data(), size_);
    if (::mprotect(pages, size_, PROT_READ | PROT_EXEC) == 0)
        memory_ = static_cast<uint8_t*>(pages);
    else
        ::munmap(pages, size_);
}

MachineCode::~MachineCode() {
    if (memory_ != nullptr)
        ::munmap(memory_, size_);
}

void CompiledProgram::settle(const Lanes& lanes) const {
    const std::scoped_lock lock(mutex_);
    Version& version = versions_[lanes.width / vectorLanes - 1];
    if (version.isSettled)
        return;
    if (canTranslate(*lanes.program))
        version.code = translateProgram(NativePlan(*lanes.program, watchOf_, logsBlocks_), lanes.width);
    if (version.code && !version.code->isRunnable())
        version.code.reset();
    version.isSettled = true;
}

} // namespace reticle
