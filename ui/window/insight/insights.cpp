#include "ui/window/insight/insights.h"

#include "ui/window/model/value_text.h"

namespace reticle::window {
namespace {

Target targetOfMoment(const InvocationStep& moment) {
    Target target{
        static_cast<Target::Kind>(moment.kind), moment.id, moment.path, moment.fragment, 0, moment.stage};
    if (target.kind == Target::Kind::Vertex)
        target.instance = static_cast<uint32_t>(std::exchange(target.id[1], 0));
    if (target.kind == Target::Kind::Invocation)
        target.instance = static_cast<uint32_t>(std::exchange(target.id[2], 0));
    return target;
}

void slide(Scene& scene, const char* topic, std::function<void(Observer&)> go) {
    if (!scene.workspace.canMove())
        return;
    scene.workspace.pause();
    const auto run = [go = std::move(go)](Observer& observer) {
        go(observer);
        observer.inspect();
    };
    scene.workspace.ask({.label = "Running", .run = run, .topic = topic});
}

} // namespace

Insights& insightsOf(Scene& scene) {
    std::shared_ptr<Insights>& insights = scene.workspace.insights;
    if (!insights)
        insights = std::make_shared<Insights>();
    return *insights;
}

void openValue(Scene& scene, ValueSubject subject, bool asksWhy) {
    Insights& insights = insightsOf(scene);
    insights.subject = std::move(subject);
    insights.subjectSource = insights.run.view() ? insights.run.view()->source : scene.snapshot().source;
    insights.asksWhy = asksWhy;
    ++insights.openings;
    scene.requests.tab = "Value";
}

ValueSubject subjectAtStop(const Scene& scene, const std::string& expression) {
    const Inspection* now = scene.snapshot().inspection.get();
    if (now == nullptr)
        return {expression};
    return {expression, now->place().file, now->place().line, !now->frames.empty()};
}

void goToMoment(Scene& scene, const InvocationStep& moment) {
    if (scene.snapshot().outdated())
        return;
    Target target = targetOfMoment(moment);
    // With only one command, it is the reticle's own pixel or thread.
    if (!scene.snapshot().structured() && target.kind <= Target::Kind::Thread)
        target = {target.kind, target.id};
    scene.workspace.pick(target, moment.step);
}

std::string describe(const InvocationStep& moment) {
    return describe(targetOfMoment(moment));
}

void switchTo(Scene& scene, const std::array<int64_t, 3>& id) {
    const Inspection* now = scene.snapshot().inspection.get();
    if (now == nullptr)
        return;
    const Target target{.kind = now->target.kind, .id = id, .command = now->target.command};
    if (target.command.empty())
        scene.workspace.aimAt(target);
    else
        slide(scene, "pick", [target](Observer& observer) { observer.pick(target, true); });
}

void slideToStep(Scene& scene, uint64_t step) {
    slide(scene, "seek", [step](Observer& observer) { observer.session().seek(step); });
}

void slideToPass(Scene& scene, const ShownLoop& loop, uint64_t pass) {
    const Inspection* now = scene.snapshot().inspection.get();
    const bool isInside = now != nullptr && now->stop.step >= loop.begin && now->stop.step < loop.end;
    const ProbeRequest request{.step = isInside ? now->stop.step : loop.begin, .loop = loop.id, .pass = pass};
    slide(scene, "seek",
          [request](Observer& observer) { observer.session().seek(observer.session().probe(request).step); });
}

} // namespace reticle::window
