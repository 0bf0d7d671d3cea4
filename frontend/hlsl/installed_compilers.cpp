// DXC and Slang, as programs on PATH. No shell comes between.
#include "base/files.h"
#include "base/process.h"
#include "base/temporary_folder.h"
#include "base/text.h"
#include "frontend/hlsl/compiler_messages.h"
#include "frontend/hlsl/compilers.h"
#include "frontend/module/embedded_source.h"
#include "frontend/module/load_module.h"
#include "frontend/preprocessor/spaces.h"

#include <fmt/format.h>

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <filesystem>
#include <sstream>
#include <thread>

namespace reticle {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

// One run of a compiler, in a temporary folder for its output and for text that is not on disk as it is.
class CompilerCall {
public:
    explicit CompilerCall(const HlslJob& job, const char* extension) : job_(job) {
        const SourceFile& source = job.request.source;
        const std::string text = glsl::withPlainSpaces(source.text);
        std::error_code missing;
        if (extensionOf(source.path) == extension && fs::is_regular_file(source.path, missing) &&
            std::ranges::equal(readFile(source.path), std::as_bytes(std::span(text)))) {
            input_ = fs::absolute(source.path).lexically_normal();
        } else {
            input_ = folder_ + "/shader" + extension;
            writeFile(input_, text);
        }
    }

    const std::string& input() const { return input_; }
    std::string output() const { return folder_ + "/shader.spv"; }

    // Adds the include folders and the macros. False if it failed.
    bool run(Arguments command) {
        for (const std::string& folder : job_.options.includeDirectories)
            command.insert(command.end(), {"-I", fs::absolute(folder)});
        if (const std::string& path = job_.request.source.path; !path.empty())
            command.insert(command.end(), {"-I", fs::absolute(path).parent_path()});
        for (const NamedText& define : job_.options.defines)
            command.insert(command.end(), {"-D", define.name + "=" + define.text});
        const ProcessState state = runToEnd(command);
        diagnostics_ = diagnosticsInLog(log_, job_.request.source.name);
        for (Diagnostic& diagnostic : diagnostics_)
            if (diagnostic.file == input_)
                diagnostic.file = job_.request.source.name;
        failure_ = fmt::format("{} {}", command[0], toString(state));
        std::error_code missing;
        return succeeded_ = state.kind == ProcessState::Kind::Exited && state.number == 0 &&
                            fs::exists(output(), missing);
    }

    bool blamesSource() const {
        return std::ranges::any_of(diagnostics_, [](const Diagnostic& d) { return d.isError && d.line > 0; });
    }

    CompiledShader result() {
        const SourceFile& source = job_.request.source;
        if (!succeeded_ && std::ranges::none_of(diagnostics_, &Diagnostic::isError))
            diagnostics_.push_back({source.name, 0,
                                    fmt::format("{} and made no module{}{}", failure_,
                                                log_.empty() ? "" : ": ", log_.substr(0, log_.find('\n')))});
        if (!succeeded_)
            throw Error("compile-error", std::move(diagnostics_));
        CompileRequest request{
            .source = {source.name, source.path},
            .stage = job_.entry.stage,
            .module = withFileRenamed(moduleFromBytes(source.name, readFile(output())), input_, source.name),
            .likelyEntry = job_.entry.name};
        CompiledShader compiled = loadModule(request, job_.options);
        std::erase_if(compiled.shader.sources,
                      [&](const SourceFile& file) { return file.name == source.name; });
        compiled.shader.sources.insert(compiled.shader.sources.begin(), source);
        compiled.hasRegisters = true;
        compiled.warnings = std::move(diagnostics_);
        return compiled;
    }

private:
    ProcessState runToEnd(const Arguments& command) {
        using namespace std::chrono_literals;
        const FileDescriptor log = memoryFile("compiler messages");
        ChildProcess compiler(command, {{STDOUT_FILENO, log.get()}, {STDERR_FILENO, log.get()}});
        const auto deadline = std::chrono::steady_clock::now() + 2min;
        while (!compiler.state().hasEnded()) {
            if (std::chrono::steady_clock::now() > deadline)
                failAt("compile-error", job_.request.source.name, 0,
                       fmt::format("{} did not finish in two minutes", command[0]));
            std::this_thread::sleep_for(2ms);
        }
        log_.resize(1 << 20);
        log_.resize(std::max<ssize_t>(::pread(log.get(), log_.data(), log_.size(), 0), 0));
        log_ = decodeText(std::as_bytes(std::span(log_))).text;
        return compiler.state();
    }

    const HlslJob& job_;
    const TemporaryFolder temporary_;
    const std::string& folder_ = temporary_.path();
    std::string input_;
    std::string log_;
    std::string failure_;
    std::vector<Diagnostic> diagnostics_;
    bool succeeded_ = false;
};

const char* ofStage(const HlslJob& job, const std::array<const char*, 6>& names) {
    return names.at(std::countr_zero<uint32_t>(job.entry.stage));
}

} // namespace

bool isOnPath(const std::string& program) {
    const char* const path = std::getenv("PATH");
    std::istringstream folders(path == nullptr ? "" : path);
    for (std::string folder; std::getline(folders, folder, ':');) {
        const fs::path file = fs::path(folder) / program;
        if (std::error_code missing; fs::is_regular_file(file, missing) && ::access(file.c_str(), X_OK) == 0)
            return true;
    }
    return false;
}

CompiledShader compileWithDxc(const HlslJob& job) {
    CompilerCall call(job, ".hlsl");
    const std::string profile = fmt::format("{}_6_6", ofStage(job, {"vs", "hs", "ds", "gs", "ps", "cs"}));
    // DXC gives up on some shaders when asked for variables, and can still give their lines.
    for (const char* const debugInfo : {"-fspv-debug=vulkan-with-source", "-Zi"}) {
        Arguments command{"dxc",   "-spirv",      "-T",
                          profile, "-E",          job.entry.name,
                          "-Od",   debugInfo,     "-fspv-target-env=vulkan1.1",
                          "-Fo",   call.output(), call.input()};
        if (job.wants16BitTypes())
            command.emplace_back("-enable-16bit-types");
        if (call.run(command) || call.blamesSource())
            break;
    }
    return call.result();
}

CompiledShader compileWithSlangc(const HlslJob& job) {
    CompilerCall call(job, ".slang");
    call.run({"slangc", call.input(), "-target", "spirv", "-g2", "-O0", "-fvk-use-entrypoint-name", "-entry",
              job.entry.name, "-stage",
              ofStage(job, {"vertex", "hull", "domain", "geometry", "fragment", "compute"}), "-o",
              call.output()});
    return call.result();
}

} // namespace reticle
