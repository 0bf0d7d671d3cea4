// The SPIR-V instructions around the stop, and buttons that step them.
#include "debugger/disassembly.h"
#include "ui/window/frame_panels/frame_panel.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

class InstructionsPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& /*scene*/) const override { return Tab{"SPIR-V"}; }

    void draw(Scene& scene) override {
        if (inspectionOrAdvice(scene, "Not debugging") == nullptr)
            return;
        if (button("Previous Instruction", scene.workspace.canMove()))
            scene.workspace.move(Motion::ReverseStepInstruction);
        ImGui::SameLine();
        if (button("Next Instruction", scene.workspace.canMove()))
            scene.workspace.move(Motion::StepInstruction);

        inquiry_.ask(scene.workspace, "Disassembling", scene.snapshot().arrivals,
                     [](Session& session) { return session.disassembly(); });
        // The last listing stays until the next arrives, so that stepping does not flicker.
        const auto reply = inquiry_.latest();
        const Disassembly* const listing = answerOrExcuse(inquiry_, reply);
        if (listing != nullptr && listing->current)
            drawAround(*listing, *listing->current);
        else if (listing != nullptr)
            emptyState("The run has finished", "No instruction is next.");
    }

private:
    static void drawAround(const Disassembly& listing, size_t current) {
        constexpr size_t before = 4;
        constexpr size_t after = 60;
        const FontScope font(theme().fonts.code);
        const size_t end = std::min(listing.instructions.size(), current + after);
        for (size_t at = current - std::min(current, before); at < end; ++at) {
            const DisassembledInstruction& instruction = listing.instructions[at];
            listRow(fmt::format("instruction.{}", at).c_str(), at == current);
            Box box = lastItemBox().inset(px(4), 0);
            if (at == current)
                report("instruction.current", box, instruction.text);
            drawText(box.cutLeft(px(40)), theme().faint,
                     instruction.line == 0 ? "" : std::to_string(instruction.line));
            // A long one goes on in the next rows, broken between its operands.
            for (std::string_view rest = instruction.text; !rest.empty();) {
                std::string_view part = rest;
                while (sizeOf(part).x > box.width() && part.rfind(' ') != std::string_view::npos)
                    part = part.substr(0, part.rfind(' '));
                drawText(box, at == current ? theme().current : theme().text, part);
                rest.remove_prefix(std::min(part.size() + 1, rest.size()));
                if (!rest.empty()) {
                    listRow(fmt::format("instruction.{}.{}", at, rest.size()).c_str(), at == current);
                    box = lastItemBox().inset(px(4), 0);
                    box.cutLeft(px(64));
                }
            }
        }
    }

    Inquiry<uint64_t, Disassembly> inquiry_;
};

} // namespace

std::unique_ptr<Panel> makeInstructionsPanel() {
    return std::make_unique<InstructionsPanel>();
}

} // namespace reticle::window
