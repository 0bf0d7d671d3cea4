// What helps with editing besides the text itself: search, jumps, suggestions and signatures. Each frame
// calls these in the order in which they are declared, while a document is on show.
#pragma once

#include "ui/window/code/code_view.h"
#include "ui/window/panels/panel.h"

namespace reticle::window {

class EditingAids {
public:
    EditingAids();
    ~EditingAids();

    // It may put another document on show.
    void runCommand(Scene& scene, CodeView& view);
    // False while a new error may be only a statement that is still being typed.
    bool showsErrors(Scene& scene);
    // Cuts the search bar off the top of the box. Gives the keys that are left for the text.
    Keystrokes drawBar(Scene& scene, CodeView& view, Box& box);
    bool textHasKeyboard(const Scene& scene) const;

    // As in CodeHooks.
    std::span<const TextRange> matches(Scene& scene);
    Box drawOver(Scene& scene, const CodeGeometry& geometry, const Keystrokes& textKeys);

    // `hasTooltip` says that what the mouse points at is being shown already.
    void answer(Scene& scene, const CodeEvents& events, bool hasTooltip);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace reticle::window
