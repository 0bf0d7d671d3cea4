// The director against a recorder that only notes what passes: a submission becomes a command with its label.
#include "capture/layer/control/process_director.h"
#include "frame/trace/trace_file.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle::layer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Regions = std::vector<std::optional<std::string>>;

struct NotingRecorder : DeviceRecorder {
    std::string deviceName() const override { return "noting"; }
    bool hasSwapchain() const override { return presents; }
    void begin() override {
        EXPECT_FALSE(frame);
        frame.emplace().capture.emplace().unsupported = unsupported;
    }
    Frame end() override { return std::exchange(frame, std::nullopt).value(); }
    void abandon() override { frame.reset(); }

    bool presents = false;
    std::vector<std::string> unsupported;
    std::optional<Frame> frame;
};

class Directing : public testing::Test {
protected:
    Directing() { director.connect(controller); }

    void order(CaptureOrder order) {
        order.path = order.path.empty() ? path : order.path;
        director.obey(controller, order);
    }

    void submit(const std::string& label, const Regions& regions = {}) { submitTo(device, label, regions); }
    void submitTo(NotingRecorder& to, const std::string& label, const Regions& regions = {}) {
        director.beforeSubmit(to,
                              [&] { return SubmissionSummary{.pipelines = {label}, .regions = regions}; });
        if (to.frame)
            to.frame->commands.push_back({Submit{}, label});
        director.afterSubmit(to);
    }

    // Frame N submits "Na" and "Nb".
    void presentFrames(int first, int end) {
        device.presents = true;
        for (int frame = first; frame < end; ++frame) {
            submit(fmt::format("{}a", frame));
            submit(fmt::format("{}b", frame));
            director.afterPresent(device);
        }
    }

    std::vector<std::string> saved() const {
        std::vector<std::string> labels;
        if (std::filesystem::exists(path))
            for (const Command& command : loadTrace(path).commands)
                labels.push_back(command.label);
        return labels;
    }

    template <class Event>
    std::vector<Event> told() {
        const std::scoped_lock lock(eventsLock);
        std::vector<Event> found;
        for (const ControlEvent& event : events)
            if (const auto* wanted = std::get_if<Event>(&event))
                found.push_back(*wanted);
        return found;
    }

    void awaitHeldAfter(uint64_t frames) {
        while (!told<ProgramStatus>().back().held || told<ProgramStatus>().back().frames != frames)
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }

    Scratch scratch;
    std::string path = scratch.path("a.rtrace");
    NotingRecorder device;
    NotingRecorder other;
    std::mutex eventsLock;
    std::vector<ControlEvent> events;
    ControllerHandle controller = std::make_shared<Controller>(Controller{[this](const ControlEvent& event) {
        const std::scoped_lock lock(eventsLock);
        events.push_back(decodeEvent(encodeMessage(event)));
    }});
    ProcessDirector director;
};

TEST_F(Directing, FramesEndAtPresentsAndCountFromZero) {
    order({.frame = 2, .count = 2});
    presentFrames(0, 6);
    EXPECT_THAT(saved(), ElementsAre("2a", "2b", "3a", "3b"));
    EXPECT_EQ(loadTrace(path).capture->firstFrame, 2);
    EXPECT_FALSE(device.frame);
}

TEST_F(Directing, PerSubmitCountsSubmissionsInAProgramThatPresents) {
    order({.frame = 3, .count = 2, .perSubmit = true});
    presentFrames(0, 4);
    EXPECT_THAT(saved(), ElementsAre("1b", "2a"));
}

TEST_F(Directing, UploadsBeforeTheSwapchainAreNotTakenForFrames) {
    order({.frame = 1});
    submit("upload 0");
    submit("upload 1");
    presentFrames(0, 1);
    EXPECT_THAT(saved(), ElementsAre());
    EXPECT_TRUE(told<CaptureNotice>().at(0).retracts);
    presentFrames(1, 3);
    EXPECT_THAT(saved(), ElementsAre("1a", "1b"));
}

TEST_F(Directing, AThrowAwayDeviceIsLeftOutOfThePresentedFrame) {
    order({.frame = 0});
    director.windowCreated();
    for (const char* label : {"probe 0", "probe 1", "probe 2"})
        submitTo(other, label);
    director.deviceEnding(other);
    presentFrames(0, 1);
    EXPECT_THAT(saved(), ElementsAre("0a", "0b"));
    EXPECT_THAT(told<CaptureSaved>().at(0).warnings, ElementsAre(HasSubstr("3 submissions")));
}

TEST_F(Directing, ExplicitBoundariesOverridePresents) {
    order({.frame = 1});
    director.frameBoundary();
    director.frameBoundary();
    presentFrames(0, 2);
    director.frameBoundary();
    presentFrames(2, 4);
    director.frameBoundary();
    EXPECT_THAT(saved(), ElementsAre("2a", "2b", "3a", "3b"));
}

TEST_F(Directing, ABoundaryThatFirstComesAfterFrameZeroStillCounts) {
    order({.frame = 1});
    for (const char* frame : {"0", "1", "2"}) {
        submit(frame + std::string("a"));
        submit(frame + std::string("b"));
        director.frameBoundary();
    }
    EXPECT_THAT(saved(), ElementsAre("1a", "1b"));
}

TEST_F(Directing, AnOrderInTheMiddleOfAFrameTakesTheNextWholeOne) {
    presentFrames(0, 1);
    submit("half");
    order({});
    director.afterPresent(device);
    presentFrames(2, 4);
    EXPECT_THAT(saved(), ElementsAre("2a", "2b"));
}

TEST_F(Directing, AFrameThatHasGoneByIsRefused) {
    presentFrames(0, 3);
    order({.frame = 1});
    EXPECT_EQ(told<CaptureFailed>().at(0).message, "frame 1 has gone by; the program is at frame 3");
}

TEST_F(Directing, ARegionInCommandBuffersMaySpanSubmissions) {
    order({.frame = 1, .scope = "light"});
    submit("too early", {"light", std::nullopt});
    submit("other", {"shadow", std::nullopt});
    submit("opens", {"frame", "light", "inner"});
    submit("inner closes", {std::nullopt});
    submit("closes", {std::nullopt});
    submit("outer closes", {std::nullopt});
    EXPECT_THAT(saved(), ElementsAre("opens", "inner closes", "closes"));
}

TEST_F(Directing, ARegionOnAQueueIsAScopeAndAnEmptyOneIsPassedOver) {
    order({.count = 2, .scope = "step"});
    director.regionOpened(device, "step");
    director.regionClosed(device);
    for (const char* label : {"first", "second", "third"}) {
        submit("between");
        director.regionOpened(device, "step");
        submit(label);
        director.regionClosed(device);
    }
    EXPECT_THAT(saved(), ElementsAre("first", "between", "second"));
}

TEST_F(Directing, AProgramThatEndsEarlyLeavesWhatThereWas) {
    order({.frame = 1, .count = 5});
    for (const char* label : {"0", "1", "2"})
        submit(label);
    director.deviceEnding(device);
    director.programEnding();
    EXPECT_THAT(saved(), ElementsAre("1", "2"));
    EXPECT_THAT(told<CaptureSaved>().at(0).warnings,
                ElementsAre("the program ended after 2 of the 5 frames"));
}

TEST_F(Directing, ALostDeviceSavesTheUnfinishedFrame) {
    device.unsupported = {"sparse binding"};
    order({.frame = 1});
    presentFrames(0, 1);
    submit("fatal");
    director.deviceLost(device);
    EXPECT_THAT(saved(), ElementsAre("fatal"));
    EXPECT_TRUE(loadTrace(path).capture->deviceLost);
    EXPECT_THAT(warningsOf(told<CaptureSaved>().at(0)),
                ElementsAre(HasSubstr("lost"), HasSubstr("sparse binding")));
}

TEST_F(Directing, AControllerThatLeavesWithdrawsItsOrder) {
    order({.frame = 0, .count = 2});
    presentFrames(0, 1);
    director.disconnect(controller);
    EXPECT_FALSE(device.frame);
    presentFrames(1, 3);
    EXPECT_THAT(saved(), ElementsAre());
}

TEST_F(Directing, OnlyTheFirstProcessToClaimAnOrderSaves) {
    order({.frame = 0, .claim = scratch.write("claim", "")});
    presentFrames(0, 1);
    EXPECT_THAT(saved(), ElementsAre());
}

TEST_F(Directing, BeginAndEndNameEachMisuse) {
    EXPECT_THAT(failureOf([&] { director.endCapture(true); }), HasSubstr("not-capturing"));
    EXPECT_THAT(failureOf([&] { director.beginCapture({scratch.path("no/a.rtrace")}); }),
                HasSubstr("cannot-write"));
    EXPECT_THAT(failureOf([&] { director.scopeClosed("never opened"); }), HasSubstr("bad-argument"));
    director.beginCapture({path});
    EXPECT_THAT(failureOf([&] { director.beginCapture({path}); }), HasSubstr("busy"));
    EXPECT_EQ(director.endCapture(true), "empty");

    director.beginCapture({path});
    submit("kept");
    director.deviceEnding(device);
    EXPECT_EQ(director.endCapture(true), "");
    EXPECT_THAT(saved(), ElementsAre("kept"));
}

TEST_F(Directing, AHeldProgramRunsOnlyForACaptureAndIsReleasedWhenItsHolderGoes) {
    director.obey(controller, HoldProgram{});
    std::thread program([&] { presentFrames(0, 5); });
    awaitHeldAfter(1);
    order({});
    awaitHeldAfter(2);
    EXPECT_THAT(saved(), ElementsAre("1a", "1b"));
    director.disconnect(controller);
    program.join();
}

TEST_F(Directing, TheDryRunNumbersSubmissionsAndNamesTheirScopes) {
    director.obey(controller, ListSubmissions{});
    presentFrames(0, 1);
    director.scopeOpened("outer");
    submit("blur", {"inner", std::nullopt});
    const SubmissionSeen last = told<SubmissionSeen>().at(2);
    EXPECT_EQ(last.submission, 2);
    EXPECT_EQ(last.frame, 1);
    EXPECT_THAT(last.pipelines, ElementsAre("blur"));
    EXPECT_THAT(last.scopes, ElementsAre("outer", "inner"));
}

TEST(ControlMessages, AnyPathSurvivesAndACutMessageIsRefused) {
    const std::string message = encodeMessage(CaptureOrder{.path = "a\n\xff \"b\"", .frame = 0});
    const auto order = std::get<CaptureOrder>(decodeRequest(message));
    EXPECT_EQ(order.path, "a\n\xff \"b\"");
    EXPECT_EQ(order.frame, 0);
    for (size_t size = 0; size < message.size(); ++size)
        EXPECT_THAT(failureOf([&] { decodeRequest(message.substr(0, size)); }), HasSubstr("bad-message"));
}

} // namespace
} // namespace reticle::layer
