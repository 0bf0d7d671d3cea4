// The panels for a frame of several commands, and what they draw alike.
#pragma once

#include "ui/window/frame_model/outline.h"
#include "ui/window/frame_widgets/chips.h"
#include "ui/window/model/inquiry.h"
#include "ui/window/panels/common_parts.h"

namespace reticle::window {

std::unique_ptr<Panel> makeNavigatorPanel();
std::unique_ptr<Panel> makeHistoryPanel();

// Fills the room of the source and its panels with one aspect of the selection.
class FrameView {
public:
    virtual ~FrameView() = default;
    virtual void draw(Scene& scene, const Subject& subject) = 0;
};

std::unique_ptr<FrameView> makeGraphView();
std::unique_ptr<FrameView> makeTextureView();
std::unique_ptr<FrameView> makeBufferView();
std::unique_ptr<FrameView> makeMeshView();
std::unique_ptr<FrameView> makePipelineView();

// Fills the rest of the panel with the reason that a query failed. True when the user asks to try again.
bool drawFailure(const std::string& error);

// The reply's answer. When it has none, fills the rest of the panel with why, and gives null.
template <class Key, class Answer>
const Answer* answerOrExcuse(Inquiry<Key, Answer>& inquiry,
                             const std::shared_ptr<const typename Inquiry<Key, Answer>::Reply>& reply) {
    if (reply && reply->answer)
        return &*reply->answer;
    if (!reply)
        emptyState("Working…", "");
    else if (drawFailure(reply->error))
        inquiry.askAgain();
    return nullptr;
}

// A list from which to select another of the subject's resources.
void drawResourceChoice(Scene& scene, const std::vector<TreeRow>& resources, const TreeRow& chosen);
// The invocation that is being stepped, if any.
std::optional<Target> steppedTarget(const Scene& scene);

} // namespace reticle::window
