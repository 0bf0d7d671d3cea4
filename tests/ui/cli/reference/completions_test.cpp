// The completion scripts, in the real shells.
#include "tests/ui/cli/keyboard.h"
#include "tests/ui/cli/real_program.h"

namespace reticle {
namespace {

class ShellCompletion : public RealProgram {
protected:
    void TearDown() override { reticle({"--terminate", "all"}); }

    // What is typed before Tab, and the last word after it.
    std::vector<std::pair<std::string, std::string>> cases() const {
        const std::string id = reticle({"-t", "sum.comp", "--json"}).result().at("session").dump();
        return {{"reticle compa", "compare"},
                {"reticle --termi", "--terminate"},
                {"reticle --terminate al", "all"},
                {"reticle -s ", id},
                {"reticle -t ram", "ramp.glsl"},
                {"reticle -s 1 -c reverse-co", "reverse-continue"},
                {"reticle render endl", "endless.comp"},
                {"reticle render sum.comp --reso", "--resource"},
                {"reticle test sum.comp --on em", "emulator"},
                {"reticle test sum.comp ram", "ramp.glsl"},
                {"reticle debug sum.comp --texture a=ram", "a=ramp.glsl"},
                {"reticle launch -- sha256su", "sha256sum"},
                {"reticle completions z", "zsh"}};
    }

    void tryAtKeyboard(const Arguments& shell, const std::string& setUp) const {
        Keyboard keyboard(withReticleInPath(shell));
        keyboard.type(setUp + "; last() { echo \"<<${@: -1}>>\"; }; PS1='ready''> '\n");
        for (const auto& [typed, completed] : cases()) {
            keyboard.until("ready> ");
            keyboard.awaitLineEditing(true);
            // Ctrl-A goes to the start of the line.
            keyboard.type(typed + "\t\x01last \n");
            keyboard.until("<<");
            EXPECT_EQ(keyboard.until(">>"), completed) << typed;
        }
        keyboard.type("exit\n");
    }
};

TEST_F(ShellCompletion, WorksInBash) {
    tryAtKeyboard({"bash", "--norc"}, "source <(reticle completions bash)");
}

TEST_F(ShellCompletion, WorksInZsh) {
    tryAtKeyboard({"zsh", "-f"},
                  "bindkey -e; autoload compinit; compinit -uD; source <(reticle completions zsh)");
}

TEST_F(ShellCompletion, WorksInFish) {
    for (const auto& [typed, completed] : cases()) {
        const Finished run = bash("fish --no-config -c 'reticle completions fish | source; complete -C \"" +
                                  typed + "\"' | cut -f1");
        EXPECT_EQ(run.out, completed + "\n") << typed << run.err;
    }
}

} // namespace
} // namespace reticle
