#include "base/process.h"
#include "tests/support/failure.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>

namespace reticle {
namespace {

ProcessState endOf(ChildProcess& child) {
    while (!child.awaitEnd().hasEnded()) {
    }
    return child.state();
}

TEST(ChildProcess, WritesToTheDescriptorThatItIsGiven) {
    const FileDescriptor output = memoryFile("test");
    ChildProcess child({"sh", "-c", "echo lost; printf kept >&7; exit 3"}, {{7, output.get()}});
    EXPECT_EQ(toString(endOf(child)), "exited with status 3");
    std::string text(16, '\0');
    text.resize(::pread(output.get(), text.data(), text.size(), 0));
    EXPECT_EQ(text, "kept");
}

TEST(ChildProcess, IsKilledWithItsOwnerEvenWhenStopped) {
    pid_t id = 0;
    {
        ChildProcess child({"sleep", "100"}, {});
        id = child.id();
        EXPECT_EQ(::getpgid(id), id);
        ::kill(id, SIGSTOP);
        while (child.state().kind != ProcessState::Kind::Stopped)
            ::usleep(1000);
    }
    EXPECT_NE(::kill(id, 0), 0);
}

TEST(ChildProcess, NamesAProgramThatIsMissing) {
    EXPECT_EQ(failureOf([] { ChildProcess({"/no/such/program"}, {}); }),
              "cannot-run: cannot run /no/such/program: No such file or directory");
}

} // namespace
} // namespace reticle
