// Every panel, on the smallest screens that the window is made for.
#include "tests/ui/window/eventually.h"
#include "tests/ui/window/screen/desktop.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

struct LookCase {
    const char* name;
    int scale;
    const char* theme;
};

class WindowLooks : public testing::TestWithParam<LookCase> {
protected:
    void open(const std::vector<std::string>& arguments) {
        scratch.write("reticle/window.json",
                      fmt::format(R"({{"version": 1, "theme": "{}"}})", GetParam().theme));
        desktop.emplace(arguments, DesktopLook{GetParam().scale, scratch.folder()});
    }

    void expectTidy(const std::string& where) const {
        desktop->awaitText("state", "settled");
        for (const char* fault : {"clipped", "overlap", "unexplained"}) {
            // A pane gets its scroll bar one frame after its contents.
            if (eventually([&] { return !desktop->find(fault); }))
                continue;
            for (const Drawn& text : desktop->findAll(fault))
                ADD_FAILURE() << where << ": " << fault << ": " << text.text;
        }
    }

    void visitEveryTab() const {
        desktop->await("device");
        for (const Drawn& panel : desktop->findAll("panel")) {
            desktop->click("tab." + panel.text);
            desktop->await("front." + panel.text);
            expectTidy(panel.text);
        }
    }

    Scratch scratch;
    std::optional<Desktop> desktop;
};

TEST_P(WindowLooks, TheStartPageAndAPixelShader) {
    open({});
    expectTidy("the start page");
    desktop->click("sample.lens.frag");
    desktop->await("picture");
    visitEveryTab();
    desktop->click("tab.Picture");
    desktop->click("picture");
    desktop->await("current");
    desktop->xdotool({"key", "F10", "F10"});
    visitEveryTab();
}

TEST_P(WindowLooks, AComputeShader) {
    open({"shaders/prefix_sum.comp", "--thread", "3"});
    desktop->await("current");
    visitEveryTab();
}

TEST_P(WindowLooks, AWholeFrame) {
    open({"shaders/scene/scene.toml", "--size", "160x90", "--time", "0"});
    desktop->await("picture");
    visitEveryTab();
    for (const std::string view : {"Graph", "Texture", "Buffer", "Mesh", "Pipeline"}) {
        desktop->click("view." + view);
        desktop->awaitText("view." + view, "on");
        expectTidy(view);
    }
}

INSTANTIATE_TEST_SUITE_P(Screens, WindowLooks,
                         testing::Values(LookCase{"SmallDark", 1, "dark"}, LookCase{"SmallLight", 1, "light"},
                                         LookCase{"DenseDark", 2, "dark"},
                                         LookCase{"DenseLight", 2, "light"}),
                         [](const auto& info) { return info.param.name; });

} // namespace
} // namespace reticle
