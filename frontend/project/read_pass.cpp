// A project's [[pass]] and [[pass.draw]].
#include "frontend/project/description.h"

#include <fmt/format.h>

#include <cmath>

namespace reticle::project {
namespace {

// As --set and -D take it.
std::string spelledValue(const Value& value) {
    if (value.isText())
        return value.text();
    std::vector<std::string> numbers;
    for (const Number number : value.numbers())
        numbers.push_back(number == std::floor(number) ? fmt::format("{:.0f}", number)
                                                       : fmt::to_string(static_cast<double>(number)));
    return fmt::format("{}", fmt::join(numbers, ","));
}

std::array<uint32_t, 3> readCounts(const Value& value) {
    std::array<uint32_t, 3> counts{1, 1, 1};
    std::ranges::transform(value.list(1, 3), counts.begin(),
                           [](const Value& count) { return count.whole(1); });
    return counts;
}

void readPlacement(Table& table, Placement& placement) {
    for (const auto& [key, vector] : {std::pair{"position", &placement.position},
                                      {"rotation", &placement.rotation},
                                      {"spin", &placement.spin}})
        if (const auto value = table[key])
            *vector = value->reals<3>();
    if (const auto value = table["scale"])
        placement.scale =
            value->isList() ? value->reals<3>() : std::array{value->real(), value->real(), value->real()};
}

void readShader(Table& table, const std::string& key, VkShaderStageFlagBits stage, WorkSpec& work) {
    if (const auto value = table[key]) {
        work.shaders[stage] = locatedPath(*value);
        work.entries.erase(stage);
    }
    if (const auto value = table[key + "_entry"])
        work.entries[stage] = value->text();
}

void readDrawSettings(Table& table, WorkSpec& work) {
    static const std::array<std::pair<const char*, VkShaderStageFlagBits>, 5> stageKeys{{
        {"vertex", VK_SHADER_STAGE_VERTEX_BIT},
        {"tess_control", VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT},
        {"tess_evaluation", VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT},
        {"geometry", VK_SHADER_STAGE_GEOMETRY_BIT},
        {"fragment", VK_SHADER_STAGE_FRAGMENT_BIT},
    }};
    for (const auto& [key, stage] : stageKeys)
        readShader(table, key, stage, work);
    if (const auto value = table["mesh"])
        work.mesh = locatedPath(*value);
    if (const auto value = table["vertices"])
        work.vertices = value->whole(1);
    if (const auto value = table["instances"])
        work.instances = value->whole(1);
    readPlacement(table, work.placement);
    readPipelineState(table, work);
    readShaderSettings(table, work);
}

void readTargets(Table& table, PassSpec& pass) {
    const bool shades = std::ranges::any_of(
        pass.work, [](const WorkSpec& work) { return work.shaders.contains(VK_SHADER_STAGE_FRAGMENT_BIT); });
    if (const auto value = table["color"])
        std::ranges::transform(value->list(0, 8), std::back_inserter(pass.colors), located);
    else if (shades)
        pass.colors = {{defaultTarget, pass.line}};

    pass.wantsDepth = pass.drawsOf || !std::ranges::all_of(pass.work, &WorkSpec::isFullScreen);
    if (const auto value = table["depth"]; value && value->isText())
        pass.depth = located(*value);
    else if (value)
        pass.wantsDepth = value->boolean();

    if (const auto value = table["clear"]) {
        pass.clears = !value->isFalse();
        if (!value->isFalse())
            std::ranges::transform(value->list(3, 4), pass.clearColor.begin(), &Value::real);
    }
    if (const auto value = table["clear_depth"])
        pass.clearDepth = value->real();
}

void readDraws(Table& table, WorkSpec shared, PassSpec& pass, WorkBudget& budget) {
    shared.state.depthStencil = {.depthTest = true, .depthWrite = true};
    shared.state.blend.attachments = {{.colorWriteMask = 0xf}};
    readDrawSettings(table, shared);
    const std::optional<Value> draws = table["draw"];
    for (const Value& entry : draws ? draws->list() : std::vector<Value>()) {
        WorkSpec& draw = pass.work.emplace_back(shared);
        draw.line = entry.line();
        entry.read([&](Table& own) {
            readDrawSettings(own, draw);
            const std::optional<Value> name = own["name"];
            draw.name = name ? name->text() : draw.mesh ? draw.mesh->text : pass.name;
        });
        budget.spend(draw);
    }
    if (const auto value = table["draws_of"]) {
        if (draws)
            value->fail("a pass takes 'draws_of' or draws of its own, not both");
        pass.drawsOf = located(*value);
    }
    if (pass.work.empty())
        budget.spend(pass.work.emplace_back(std::move(shared)));
    readTargets(table, pass);
}

void readDispatch(Table& table, WorkSpec work, PassSpec& pass) {
    if (const auto value = table["groups"])
        work.groups = readCounts(*value);
    if (const auto value = table["threads"]) {
        if (work.groups)
            value->fail("a pass takes 'groups' or 'threads', not both");
        work.threads = readCounts(*value);
    }
    readShaderSettings(table, work);
    pass.work.push_back(std::move(work));
}

} // namespace

void WorkBudget::spend(const WorkSpec& work) {
    constexpr size_t mostWork = 65536;
    constexpr size_t mostMiB = 256;
    constexpr size_t bytesOfEntry = 128;
    bytes_ += work.name.size() + (work.mesh ? work.mesh->text.size() : 0);
    for (const auto& [stage, file] : work.shaders)
        bytes_ += file.text.size();
    for (const auto& [stage, entry] : work.entries)
        bytes_ += entry.size();
    for (const LocatedMap* settings : {&work.defines, &work.uniforms, &work.bindings})
        for (const auto& [name, value] : *settings)
            bytes_ += bytesOfEntry + name.size() + value.text.size();
    if (++count_ > mostWork || bytes_ > mostMiB << 20)
        failAt("too-large", file_, work.line,
               fmt::format("a project may have {} draws and dispatches, with {} MiB of settings in all",
                           mostWork, mostMiB));
}

void readShaderSettings(Table& table, WorkSpec& work) {
    for (const auto& [key, values] : {std::pair{"uniforms", &work.uniforms}, {"defines", &work.defines}})
        if (const auto given = table[key])
            for (const Value& value : given->members())
                (*values)[value.key()] = {spelledValue(value), value.line()};
    if (const auto value = table["dialect"])
        work.dialect = value->choice(EnumNames<Dialect>{"dialect", {"vulkan", "opengl", "shadertoy"}});
    if (const auto given = table["bind"])
        for (const Value& value : given->members())
            work.bindings[value.key()] = located(value);
}

void borrowDraws(const Description& project, PassSpec& pass, WorkBudget& budget) {
    const PassSpec& lender = project.passNamed(*pass.drawsOf);
    if (lender.drawsOf || lender.work.front().isCompute())
        project.fail(pass.drawsOf->line, "the pass '{}' has no draws of its own", lender.name);
    const WorkSpec own = std::exchange(pass.work, {}).front();
    for (const WorkSpec& borrowed : lender.work) {
        if (borrowed.isFullScreen())
            continue;
        WorkSpec& draw = pass.work.emplace_back(own);
        draw.name = borrowed.name;
        draw.mesh = borrowed.mesh;
        draw.vertices = borrowed.vertices;
        draw.instances = borrowed.instances;
        draw.placement = borrowed.placement;
        draw.state.vertexInput.topology = borrowed.state.vertexInput.topology;
        draw.uniforms.insert(borrowed.uniforms.begin(), borrowed.uniforms.end());
        budget.spend(draw);
    }
    if (pass.work.empty())
        project.fail(pass.drawsOf->line, "the pass '{}' draws no mesh", lender.name);
}

PassSpec readPass(Table& table, const WorkSpec& inherited, size_t index, WorkBudget& budget) {
    const std::optional<Value> name = table["name"];
    PassSpec pass{.name = name ? name->text() : fmt::format("pass{}", index), .line = table.line()};
    if (const auto value = table["camera"])
        pass.camera = located(*value);
    WorkSpec work = inherited;
    work.name = pass.name;
    work.line = pass.line;
    if (table["compute"]) {
        readShader(table, "compute", VK_SHADER_STAGE_COMPUTE_BIT, work);
        readDispatch(table, std::move(work), pass);
        budget.spend(pass.work.back());
    } else {
        readDraws(table, std::move(work), pass, budget);
    }
    return pass;
}

} // namespace reticle::project
