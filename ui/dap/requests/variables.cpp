// Scopes and their variables, in any lane that runs the current statement.
#include "ui/dap/requests/requests.h"

#include <algorithm>
#include <set>

namespace reticle::dap {
namespace {

constexpr size_t elementsReadAtOnce = 200;

constexpr std::pair<GlobalKind, const char*> globalScopes[] = {
    {GlobalKind::Input, "Inputs"},   {GlobalKind::Output, "Outputs"}, {GlobalKind::Uniform, "Uniforms"},
    {GlobalKind::Buffer, "Buffers"}, {GlobalKind::Shared, "Shared"},  {GlobalKind::Private, "Globals"}};

bool isIdentifier(const std::string& name) {
    return !name.empty() &&
           std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

// The values are those of the stepped thread. Another's can be read only through their names.
Variable variableFrom(Adapter& adapter, const Viewpoint& view, Value value, bool isHidden) {
    const std::string expression = isIdentifier(value.name) && !isHidden ? value.name : "";
    if (view.thread == adapter.threads.current())
        return {std::move(value), expression};
    if (expression.empty())
        return {
            {.name = value.name, .type = value.type, .scalar = std::string("<step this thread to see it>")}};
    return {evaluateFrom(adapter, view, expression), expression};
}

std::vector<Variable> readLocals(Adapter& adapter, const Viewpoint& view) {
    Session& session = lookFrom(adapter, view);
    std::vector<Variable> variables;
    if (std::optional<Value> result = session.stop()->result;
        result && view.frame == 0 && view.thread == adapter.threads.current()) {
        result->name = "(returned)";
        variables.push_back({*result});
    }
    for (Value& local : session.locals(elementsReadAtOnce))
        variables.push_back(variableFrom(adapter, view, std::move(local), false));
    return variables;
}

std::vector<Variable> readGlobals(Adapter& adapter, const Viewpoint& view, GlobalKind kind) {
    Session& session = lookFrom(adapter, view);
    const std::vector<Value> locals = session.locals(1);
    const std::vector<Input>& inputs = session.source().inputs;
    const PickedInvocation picked = session.pickedInvocation();
    std::vector<Variable> variables;
    for (const Value& global : session.globals(elementsReadAtOnce)) {
        if (picked.globals.at(global.name) != kind)
            continue;
        const bool isHidden = std::ranges::count(locals, global.name, &Value::name) > 0;
        variables.push_back(variableFrom(adapter, view, global, isHidden));
        variables.back().isSettable =
            kind == GlobalKind::Uniform && std::ranges::count(inputs, global.name, &Input::name) > 0;
    }
    return variables;
}

Json listScopes(Adapter& adapter, const Arguments& arguments) {
    const Viewpoint view = viewpointOf(adapter, arguments["frameId"]);
    Json scopes = Json::array();
    const auto addScope = [&](const char* name, std::function<std::vector<Variable>()> read) {
        const int reference = adapter.variables.add({.view = view, .readScope = std::move(read)});
        Json scope = Json::object({{"name", name}, {"variablesReference", reference}, {"expensive", false}});
        if (name == std::string_view("Locals"))
            scope.add("presentationHint", "locals");
        scopes.append(scope);
    };
    if (!adapter.threads.isHere(adapter.session(), view.thread))
        return Json::object({{"scopes", scopes}});

    Session& session = lookFrom(adapter, view);
    const PickedInvocation picked = session.pickedInvocation();
    std::set<GlobalKind> kinds;
    for (const Value& global : session.globals(1))
        kinds.insert(picked.globals.at(global.name));
    std::vector order(std::begin(globalScopes), std::end(globalScopes));
    // Clients open the first scope, and at the end the results matter most.
    if (session.backtrace().empty())
        std::ranges::stable_sort(order, {}, [](const auto& scope) {
            return scope.first != GlobalKind::Output && scope.first != GlobalKind::Buffer;
        });
    else
        addScope("Locals", [&adapter, view] { return readLocals(adapter, view); });
    for (const auto& [kind, name] : order)
        if (kinds.contains(kind))
            addScope(name, [&adapter, view, wanted = kind] { return readGlobals(adapter, view, wanted); });
    return Json::object({{"scopes", scopes}});
}

Json listVariables(Adapter& adapter, const Arguments& arguments) {
    const VariableTree::Node& node = adapter.variables.at(arguments["variablesReference"].integer());
    const bool isIndexed = !node.readScope && node.variable.value.shape == Value::Shape::Array;
    const bool hex = arguments["format"]["hex"].flagOr(false);
    Json list = Json::array();
    if (arguments["filter"].textOr("") == (isIndexed ? "named" : "indexed"))
        return Json::object({{"variables", list}});

    const Inbox::Work work(adapter.inbox, adapter.session().progress());
    const auto evaluate = [&](const Viewpoint& view, const std::string& expression) {
        adapter.session().progress().throwIfCancelled();
        return evaluateFrom(adapter, view, expression);
    };
    for (const Variable& child : VariableTree::children(node, arguments["start"].integerOr(0, 0),
                                                        arguments["count"].integerOr(0, 0), evaluate)) {
        Json json = Json::object({{"name", child.value.name}});
        adapter.variables.describe(json, "value", node.view, child, hex);
        if (!child.expression.empty())
            json.add("evaluateName", child.expression);
        list.append(json);
    }
    return Json::object({{"variables", list}});
}

// Time travel repeats the run, so only what the run starts from can change.
Json setVariable(Adapter& adapter, const Arguments& arguments) {
    const VariableTree::Node& node = adapter.variables.at(arguments["variablesReference"].integer());
    const std::string name = arguments["name"].text();
    const auto isIt = [&](const Variable& one) { return one.value.name == name && one.isSettable; };
    if (!node.readScope || !std::ranges::any_of(node.readScope(), isIt))
        fail("unsupported", "'{}' cannot be changed here; 'set' in the debug console lists what can", name);
    std::string text = arguments["value"].text();
    if (text.starts_with('(') || text.starts_with('['))
        std::erase_if(text,
                      [](char c) { return std::string_view("()[] ").find(c) != std::string_view::npos; });

    Session& session = adapter.session();
    const Inbox::Work work(adapter.inbox, session.progress(), interruptsToStop);
    const std::optional<Stop> stop = session.set(name, text);
    adapter.afterwards([&adapter, stop] {
        noteLoad(adapter);
        announceStop(adapter, stop);
    });
    const std::vector<Value> globals = session.globals(elementsReadAtOnce);
    const auto changed = std::ranges::find(globals, name, &Value::name);
    return Json::object({{"value", changed == globals.end() ? text : toString(*changed)}});
}

} // namespace

Viewpoint viewpointOf(const Adapter& adapter, const Arguments& frameId) {
    return frameId.integerOr(0, 0) == 0 ? Viewpoint{adapter.threads.current()}
                                        : Viewpoint::ofId(frameId.integer());
}

Session& lookFrom(Adapter& adapter, const Viewpoint& view) {
    Session& session = adapter.session();
    if (!adapter.threads.isHere(session, view.thread))
        fail("not-here", "{} does not run this statement", adapter.threads.nameOf(view.thread));
    if (view.frame != session.selectedFrame())
        session.selectFrame(view.frame);
    return session;
}

Value evaluateFrom(Adapter& adapter, const Viewpoint& view, const std::string& expression) {
    Session& session = lookFrom(adapter, view);
    if (view.thread == adapter.threads.current())
        return session.evaluate(expression, elementsReadAtOnce);
    std::optional<Value> value =
        session.lanes(expression, elementsReadAtOnce).at(adapter.threads.laneOf(view.thread)).value;
    if (!value)
        fail("out-of-bounds", "'{}' has no value in {}", expression, adapter.threads.nameOf(view.thread));
    return std::move(*value);
}

std::vector<RequestKind> variableRequests() {
    return {{"scopes", listScopes}, {"variables", listVariables}, {"setVariable", setVariable}};
}

} // namespace reticle::dap
