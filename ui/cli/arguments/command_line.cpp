#include "ui/cli/arguments/command_line.h"

#include "base/files.h"
#include "ui/cli/arguments/option_values.h"

#include <CLI/CLI.hpp>

#include <bit>

namespace reticle {
namespace {

// Declares options under one heading of a program's help.
struct OptionGroup {
    CLI::App& app;
    std::string heading;

    // `take` gets each occurrence in turn, so a later one overrides an earlier or adds to it.
    CLI::Option* value(const std::string& names, const std::string& form, const std::string& help,
                       const std::function<void(const OptionValue&)>& take) const {
        CLI::Option* option = app.add_option(names, CLI::callback_t(), help);
        option->type_name(form)->take_all()->group(heading);
        return option->each([take, form, name = option->get_name()](const std::string& text) {
            take({name, form, text});
        });
    }

    CLI::Option* text(const std::string& names, const std::string& form, const std::string& help,
                      std::string& target) const {
        return value(names, form, help, [&target](const OptionValue& given) { target = given.text; });
    }

    void flag(const std::string& name, const std::string& help, bool& target) const {
        app.add_flag_callback(
               name, [&target] { target = true; }, help)
            ->group(heading);
    }
};

using Given = const OptionValue&;

void addInputOptions(CLI::App& app, SourceOptions& source) {
    const OptionGroup group{app, "Inputs"};
    group.value("--size", "WxH", "The picture's size (640x360)",
                [&](Given given) { source.size = given.integers<uint32_t, 2>({}, 2, 1); });
    group.value("--time", "SECONDS", "The time that shaders see (the frame's number / 60)",
                [&](Given given) { source.time = static_cast<float>(given.real()); });
    group.value("--frame", "N", "The frame's number (0)",
                [&](Given given) { source.frame = given.integer<uint32_t>(); });
    group.value("--mouse", "X,Y[,Z,W]", "The value of iMouse", [&](Given given) {
        source.mouse = {};
        std::ranges::transform(given.split(2, 4), source.mouse.begin(), &OptionValue::real);
    });
    group.value("--set", "NAME=VALUE", "A uniform, push constant or specialization constant",
                [&](Given given) { source.values.push_back(given.assignment()); });
    group.value("--texture", "NAME=FILE", "A texture's image",
                [&](Given given) { source.textures.push_back(given.assignment()); });
    group.value("--buffer", "BINDING=FILE|BYTES",
                "A buffer's contents or size; BINDING is [SET:]N or a block name",
                [&](Given given) { source.buffers.push_back(given.assignment()); });
    group.value("--groups", "X[,Y,Z]", "The workgroups of a bare compute shader (1)", [&](Given given) {
        source.groups = given.integers<uint32_t, 3>({1, 1, 1}, 1, 1);
    });
}

void addCompilationOptions(CLI::App& app, SourceOptions& source) {
    const OptionGroup group{app, "Compilation"};
    group.value("-D", "NAME[=VALUE]", "Define a macro, as 1 if there is no value", [&](Given given) {
        const bool hasValue = given.text.find('=') != std::string::npos;
        source.defines.push_back(hasValue ? given.assignment() : NamedText{given.text, "1"});
    });
    group.value("-I", "DIR", "Look for included files there too",
                [&](Given given) { source.includeDirectories.push_back(given.text); });
    group.text("--stage", "STAGE", "The shader's stage, where its name and content leave doubt",
               source.stage);
    group.text("--entry", "NAME", "The entry point", source.entry);
    group.text("--dialect", "NAME", "The kind of GLSL, where its content leaves doubt", source.dialect);
}

void addExecutionOptions(CLI::App& app, SessionOptions& session) {
    const OptionGroup group{app, "Execution"};
    group.text("--device", "NAME", "A part of the GPU's name", session.device);
    group.value("--threads", "N", "The emulator's threads (one for each core)",
                [&](Given given) { session.threads = given.integer<uint32_t>(); });
    group.value("--subgroup-size", "N", "The emulator's subgroup size (the device's)", [&](Given given) {
        session.subgroupSize = given.integer<uint32_t>(1);
        if (!std::has_single_bit(session.subgroupSize) || session.subgroupSize > 64)
            fail("bad-arguments", "--subgroup-size must be a power of two up to 64, not {}", given.text);
    });
    group.value("--max-steps", "N", "The most steps that one invocation may take",
                [&](Given given) { session.maxSteps = given.integer<uint64_t>(1); });
}

void addJsonOption(CLI::App& app, Call& call) {
    OptionGroup{app, "Options"}.flag("--json", "Print JSON, and nothing else, on standard output", call.json);
}

void addSessionOptions(CLI::App& app, Call& call) {
    addJsonOption(app, call);
    addInputOptions(app, call.session.source);
    addCompilationOptions(app, call.session.source);
    addExecutionOptions(app, call.session);
}

void addPickOptions(CLI::App& app, Call& call) {
    const OptionGroup group{app, "Pick"};
    group.value("--pixel", "X,Y", "Debug this pixel; 0,0 is the top left",
                [&](Given given) { call.pixel = given.integers<int64_t, 2>({}, 2); });
    group.value("--thread", "X[,Y,Z]", "Debug the thread with this global invocation id",
                [&](Given given) { call.thread = given.integers<int64_t, 3>({}, 1); });
    group.value("--vertex", "I", "Debug this vertex",
                [&](Given given) { call.vertex = given.integer<int64_t>(); });
}

void addBackendOption(CLI::App& app, Call& call, const std::string& help) {
    OptionGroup{app, "Options"}.value("--on", "gpu|emulator", help,
                                      [&](Given given) { call.backend = given.backend(); });
}

CLI::Option* addSource(CLI::App& app, Call& call) {
    const char* help = "A shader, a Shadertoy export, a project, an AmberScript or a trace";
    return app.add_option("SOURCE", CLI::callback_t(), help)->each([&](const std::string& path) {
        call.sources.push_back(path);
    });
}

CLI::App& addProgram(CLI::App& app, Call& call, const char* name, CliProgram program, const char* help) {
    return *app.add_subcommand(name, help)->group("Programs")->callback([&call, program] {
        call.program = program;
    });
}

void addDebug(CLI::App& parent, Call& call) {
    CLI::App& app = addProgram(parent, call, "debug", debugProgram,
                               "Step through a pixel, a thread or a vertex in the terminal");
    addSource(app, call)->required();
    const OptionGroup group{app, "Options"};
    group.value("-c,--command", "COMMAND", "Run this and exit; '-c help' lists the commands",
                [&](Given given) { call.commands.push_back(given.text); });
    group.flag("--keep-going", "Go on after a -c command fails", call.keepGoing);
    group.flag("--echo", "Show each command before its result", call.echo);
    group.value("--limit", "N", "Cut long results at N rows or elements (200); 0 for all",
                [&](Given given) { call.limit = given.integer<size_t>(); });
    addBackendOption(app, call, "What runs the commands before the picked one (gpu)");
    addPickOptions(app, call);
    addSessionOptions(app, call);
}

void addRender(CLI::App& parent, Call& call) {
    CLI::App& app =
        addProgram(parent, call, "render", renderProgram, "Run the frame and save a picture or a buffer");
    addSource(app, call)->required();
    const OptionGroup group{app, "Options"};
    group
        .text("-o,--output", "FILE", "A .png, .exr, .npy, .csv or .raw file; or .rtrace for the whole frame",
              call.output)
        ->required();
    group.text("--resource", "NAME", "A label, a block name or a binding (the final picture or buffer)",
               call.resource);
    group.value("--repeat", "N", "Run N times and report the best time",
                [&](Given given) { call.repeat = given.integer<uint32_t>(1); });
    addBackendOption(app, call, "What runs it (gpu)");
    addSessionOptions(app, call);
}

void addCompare(CLI::App& parent, Call& call) {
    CLI::App& app = addProgram(parent, call, "compare", compareProgram,
                               "Count what differs between the GPU and the emulator");
    addSource(app, call)->required();
    OptionGroup{app, "Options"}.value(
        "--tolerance", "T", "Floats may differ by T * max(1, their size) (0.001)", [&](Given given) {
            call.tolerance = given.real();
            if (call.tolerance < 0)
                fail("bad-arguments", "--tolerance cannot be negative");
        });
    addSessionOptions(app, call);
}

void addTest(CLI::App& parent, Call& call) {
    CLI::App& app =
        addProgram(parent, call, "test", testProgram, "Check the expectations in AmberScripts and projects");
    addSource(app, call)->required()->expected(1, -1)->allow_extra_args()->take_all();
    addBackendOption(app, call, "What runs them (emulator)");
    addSessionOptions(app, call);
}

void addInit(CLI::App& parent, Call& call) {
    CLI::App& app = addProgram(parent, call, "init", initProgram, "Write a commented project to start from");
    app.add_option("FOLDER", call.output, "Where to write it (here)");
    addJsonOption(app, call);
}

void checkCall(const Call& call) {
    if (call.pixel.has_value() + call.thread.has_value() + call.vertex.has_value() > 1)
        fail("bad-arguments", "give only one of --pixel, --thread and --vertex");
}

} // namespace

Call parseCommandLine(int count, const char* const* arguments) {
    Call call{.program = windowProgram};
    CLI::App app("Reticle is a shader debugger. With no program it opens the window, on a sample if there is "
                 "no SOURCE.",
                 "reticle");
    app.get_formatter()->label("SUBCOMMAND", "PROGRAM");
    app.get_formatter()->label("REQUIRED", "(required)");
    app.set_version_flag("--version", "reticle " RETICLE_VERSION);
    app.require_subcommand(0, 1);
    for (const auto add : {addDebug, addRender, addCompare, addTest, addInit})
        add(app, call);
    addSource(app, call);
    addBackendOption(app, call, "What draws the picture (gpu)");
    addPickOptions(app, call);
    addSessionOptions(app, call);
    app.footer("'reticle PROGRAM --help' lists a program's options.");

    const auto wrongCall = [&](const std::string& message) {
        const std::vector<CLI::App*> chosen = app.get_subcommands();
        const std::string program = chosen.empty() ? "" : chosen[0]->get_name() + " ";
        return WrongCall({"bad-arguments", fmt::format("{}; see 'reticle {}--help'", message, program)});
    };
    try {
        app.parse(count, arguments);
        checkCall(call);
    } catch (const CLI::Success& answered) {
        app.exit(answered);
        return {};
    } catch (const CLI::ExtrasError& error) {
        // A mistyped program is taken for the window's SOURCE, and all that follows for extras.
        if (app.get_subcommands().empty() && !call.sources.empty() && extensionOf(call.sources[0]).empty())
            throw wrongCall(fmt::format("'{}' is not a program", call.sources[0]));
        throw wrongCall(error.what());
    } catch (const std::runtime_error& error) {
        throw wrongCall(error.what());
    }
    return call;
}

} // namespace reticle
