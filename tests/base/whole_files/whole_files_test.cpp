#include "base/leftovers.h"
#include "base/process.h"
#include "base/text.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace reticle {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

size_t entriesIn(const Scratch& scratch) {
    return std::distance(fs::directory_iterator(scratch.folder()), fs::directory_iterator());
}

TEST(WholeFiles, WritingKeepsTheModeAndTheLinks) {
    const Scratch scratch;
    fs::permissions(scratch.write("real", "old"), fs::perms(0640));
    fs::create_symlink("real", scratch.path("link"));
    fs::create_symlink("link", scratch.path("outer"));
    writeFile(scratch.path("outer"), "new");
    EXPECT_EQ(readText(scratch.path("real")).text, "new");
    EXPECT_EQ(fs::status(scratch.path("real")).permissions(), fs::perms(0640));
    EXPECT_TRUE(fs::is_symlink(scratch.path("outer")));
    EXPECT_EQ(entriesIn(scratch), 3U);
}

TEST(WholeFiles, ALinkMayLeadToAFileThatIsNotThereYetButNotToItself) {
    const Scratch scratch;
    fs::create_symlink("later", scratch.path("link"));
    writeFile(scratch.path("link"), "new");
    EXPECT_EQ(readText(scratch.path("later")).text, "new");
    fs::create_symlink("loop", scratch.path("loop"));
    EXPECT_THAT(failureOf([&] { writeFile(scratch.path("loop"), "new"); }), HasSubstr("symbolic links"));
}

TEST(WholeFiles, TheLongestNameCanBeWritten) {
    const Scratch scratch;
    EXPECT_EQ(readText(scratch.write(std::string(255, 'n'), "text")).text, "text");
}

TEST(WholeFiles, TheLimitOnFileSizeRaisesNoSignalAndKeepsTheOldFile) {
    const Scratch scratch;
    const std::string path = scratch.write("out", "old");
    rlimit before{};
    ::getrlimit(RLIMIT_FSIZE, &before);
    const rlimit small{1000, before.rlim_max};
    ::setrlimit(RLIMIT_FSIZE, &small);
    const std::string failure = failureOf([&] { writeFile(path, std::string(1001, 'x')); });
    ::setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_THAT(failure, HasSubstr("cannot write: File too large"));
    EXPECT_EQ(readText(path).text, "old");
    EXPECT_EQ(entriesIn(scratch), 1U);
}

TEST(WholeFiles, ReadingRefusesFoldersDevicesAndHugeFiles) {
    const Scratch scratch;
    EXPECT_THAT(failureOf([&] { readFile(scratch.folder()); }), HasSubstr("it is a folder"));
    EXPECT_THAT(failureOf([] { readFile("/dev/zero"); }), HasSubstr("it is a device"));
    fs::resize_file(scratch.write("sparse", ""), uint64_t{9} << 30);
    EXPECT_THAT(failureOf([&] { readFile(scratch.path("sparse")); }), testing::StartsWith("too-large"));
}

TEST(WholeFiles, APipeIsReadToItsEndOrRefusedIfNothingWrites) {
    const Scratch scratch;
    const std::string pipe = scratch.path("pipe");
    ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
    EXPECT_THAT(failureOf([&] { readFile(pipe); }), HasSubstr("a pipe that nothing writes to"));
    const ChildProcess writer({"sh", "-c", "head -c 200000 /dev/zero >\"$0\"", pipe}, {});
    EXPECT_EQ(readFile(pipe), Bytes(200'000));
}

TEST(Leftovers, AreClearedOnlyWhileTheyAreListed) {
    const Scratch scratch;
    scratch.write("folder/a", "");
    scratch.write("folder/b", "");
    const LeftoverPath folder(scratch.path("folder"));
    const LeftoverPath file(scratch.write("file", ""));
    { const LeftoverPath finished(scratch.write("finished", "")); }
    ChildProcess child({"sleep", "100"}, {});
    clearLeftovers();
    EXPECT_TRUE(fs::exists(scratch.path("finished")));
    EXPECT_EQ(entriesIn(scratch), 1U);
    while (!child.awaitEnd().hasEnded()) {
    }
    EXPECT_EQ(child.state().number, SIGKILL);
}

} // namespace
} // namespace reticle
