#include "tests/debugger/languages/foreign_module.h"

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A captured dispatch, whose pipeline sets FACTOR to 10.
class EditedFrame : public ForeignModule {
protected:
    void capture(const char* debugFlag) {
        options.source.values = {{"3", "10"}};
        open(compile("scale.comp", scalingKernel, {debugFlag}));
        const std::string trace = saveAsCaptured();
        options.source.values.clear();
        open(trace);
    }
    std::string variant(const std::string& before, const std::string& after) {
        return scratch.write("new.comp", replaced(scalingKernel, before, after));
    }
    std::string failureEditing(const std::string& stage, const std::string& file) {
        return failureOf([&] { session->edit(stage, file); });
    }
    void type(const std::string& before, const std::string& after) {
        SourceOptions typed = session->options().source;
        const SourceFile file = session->files().at(0);
        EXPECT_THAT(session->source().editable, testing::Contains(file.name));
        typed.unsavedText[file.name] = replaced(file.text, before, after);
        session->reload(typed);
    }
};

TEST_F(EditedFrame, SourceReplacesTheShaderAndKeepsItsSpecialization) {
    capture("-g0");
    session->edit("compute", variant("scaled + bias", "scaled + 1"));
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(11, 21, 31, 41));
    session->edit("compute", "");
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(10, 20, 30, 40));
    EXPECT_THAT(failureEditing("compute", ""), HasSubstr("not-edited"));
}

TEST_F(EditedFrame, AModuleWorksTooAndOneRevertUndoesAll) {
    capture("-g");
    session->edit("comp", variant("scaled + bias", "0"));
    session->edit("comp", compile("other.comp", replaced(scalingKernel, "x + 1", "x + 2"), {"-g0"}));
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(20, 30, 40, 50));
    session->edit("comp", "");
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(10, 20, 30, 40));
}

TEST_F(EditedFrame, ReloadReadsTheFileAgain) {
    capture("-g");
    session->edit("compute", variant("scaled + bias", "scaled + 1"));
    variant("scaled + bias", "scaled + 2");
    session->reload();
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(12, 22, 32, 42));
}

TEST_F(EditedFrame, PickPlaceAndBreakpointsFollowIntoTheNewFile) {
    capture("-g");
    session->pickThread({1, 0, 0});
    continueTo("uint scaled");
    const int id = breakAt("results[gl_").id;
    const std::string file = variant("    uint number", "    uint extra = 7;\n    uint number");
    EXPECT_EQ(session->edit("compute", file).value().place.file, file);
    EXPECT_EQ(where(), "uint scaled = number * FACTOR;");
    EXPECT_EQ(print("number + extra"), "9");
    EXPECT_EQ(session->move(Continue).breakpoint, id);
    session->edit("compute", "");
    EXPECT_EQ(where(), "results[gl_GlobalInvocationID.x] = scaled + bias;");
}

TEST_F(EditedFrame, WhatDoesNotFitIsRefusedAndChangesNothing) {
    capture("-g0");
    EXPECT_THAT(failureEditing("compute", variant("binding = 1", "binding = 5")),
                HasSubstr("'Settings' as a uniform buffer at set 0, binding 5, where nothing is bound"));
    EXPECT_THAT(failureEditing("compute", variant("uniform Settings", "buffer Settings")),
                HasSubstr("where a uniform buffer is bound"));
    EXPECT_THAT(failureEditing("compute", variant("{ uint bias;", "{ vec4 first[4]; uint bias;")),
                HasSubstr("with 68 bytes where 16 are bound"));
    EXPECT_THAT(failureEditing("compute", variant("binding = 1", "push_constant")),
                HasSubstr("push constants"));
    EXPECT_THAT(failureEditing("compute", variant("+ bias", "+ nope")), HasSubstr("new.comp:9: error"));
    EXPECT_THAT(failureEditing("fragment", variant("bias", "bias")),
                HasSubstr("the frame has no fragment shader"));
    session->reload();
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(10, 20, 30, 40));
}

TEST_F(EditedFrame, AnInputThatNoStageWritesIsRefused) {
    const std::string text =
        "#version 450\nlayout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 color;\n"
        "void main() { color = uv.xyxy; }\n";
    open(scratch.write("a.frag", text));
    EXPECT_THAT(failureEditing("fragment", scratch.write("b.frag", replaced(text, "0) in", "2) in"))),
                HasSubstr("reads 'uv', a vec2 at location 2, which the vertex shader does not write"));
}

TEST_F(EditedFrame, TypingIntoEmbeddedSourceChangesTheReplay) {
    capture("-g");
    type("scaled + bias", "scaled + 3");
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(13, 23, 33, 43));
}

TEST_F(EditedFrame, TypingIntoDecompiledTextChangesTheReplay) {
    capture("-g0");
    type("x + 1u", "x + 5u");
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(50, 60, 70, 80));
}

TEST_F(EditedFrame, EmbeddedTextIncludesNothingFromDisk) {
    capture("-g");
    const std::string secret = scratch.write("secret.glsl", "\n");
    EXPECT_THAT(failureOf([&] { type("void main", "#include \"" + secret + "\"\nvoid main"); }),
                HasSubstr("compile-error"));
}

} // namespace
} // namespace reticle
