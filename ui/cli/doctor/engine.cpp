#include "base/installation.h"
#include "ui/cli/doctor/checkup.h"
#include "ui/cli/output/console.h"
#include "ui/window/desktop_survey.h"

namespace reticle {
namespace {

void examineEmulator(Checkup& checkup, const EngineFacts& facts) {
    try {
        tryEmulator();
    } catch (const std::exception&) {
        return checkup.add({Remark::Status::Broken, "emulator", currentError().what(),
                            "no shader can be stepped", installAgain});
    }
    if (facts.usesNativeCode)
        return checkup.ok("emulator", "AVX2 and native code; it drew a trial frame");
    checkup.add({Remark::Status::Missing, "emulator",
                 fmt::format("{}; it drew a trial frame", facts.usesAvx2 ? "no native code" : "no AVX2"),
                 "the same results, more slowly",
                 "unset RETICLE_NO_AVX2 RETICLE_NO_JIT; it also needs an x86-64 CPU with AVX2, and leave to "
                 "run generated code"});
}

void examineCompiler(Checkup& checkup, const char* name, bool isThere, const char* cost, const char* home) {
    if (isThere)
        return checkup.ok(name, "on PATH");
    checkup.add(
        {Remark::Status::Missing, name, "not on PATH", cost,
         fmt::format("unpack a release from {}/releases, then export PATH=\"FOLDER/bin:$PATH\"", home)});
}

} // namespace

void examineEngine(Checkup& checkup) {
    const EngineFacts facts = engineFacts();
    checkup.ok("reticle",
               fmt::format("{}, {} the window, at {}", RETICLE_VERSION,
                           window::isBuilt() ? "with" : "without", installedPath(InstalledPart::Core)));
    examineEmulator(checkup, facts);
    checkup.ok("glslang", fmt::format("{}, built in, with SPIRV-Tools {}", facts.glslang, facts.spirvTools));
    examineCompiler(checkup, "dxc", facts.hasDxc,
                    "HLSL goes through glslang, which lacks templates and most of shader model 6",
                    "https://github.com/microsoft/DirectXShaderCompiler");
    examineCompiler(checkup, "slangc", facts.hasSlangc, "a .slang file opens only once compiled to SPIR-V",
                    "https://github.com/shader-slang/slang");
    const std::string samples = installedPath(InstalledPart::SamplesFolder);
    if (isInstalled(InstalledPart::SamplesFolder))
        checkup.ok("samples", samples);
    else
        checkup.add({Remark::Status::Warning, "samples", "missing from " + samples,
                     "the start page offers none", installAgain});
}

} // namespace reticle
