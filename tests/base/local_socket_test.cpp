#include "base/error.h"
#include "base/local_socket.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <filesystem>
#include <thread>

namespace reticle {
namespace {

using namespace std::chrono_literals;

TEST(LocalSocket, KeepsMessagesApartWhateverTheirSize) {
    const Scratch folder;
    const LocalListener listener(folder.path("socket"));
    const LocalConnection caller = connectLocal(listener.path()).value();
    const LocalConnection taken = listener.accept().value();
    EXPECT_EQ(taken.peer(), ::getpid());
    EXPECT_FALSE(taken.awaitMessage(0ms));

    const std::vector<std::string> messages = {"a", "", std::string(3'000'000, 'x'), std::string("\0\n", 2)};
    const std::jthread sender([&] {
        for (const std::string& message : messages)
            EXPECT_TRUE(caller.send(message));
    });
    for (const std::string& message : messages)
        EXPECT_TRUE(taken.receive() == message);
}

TEST(LocalSocket, TellsOfAPeerThatLeftWithoutASignal) {
    const Scratch folder;
    const LocalListener listener(folder.path("socket"));
    std::optional<LocalConnection> caller = connectLocal(listener.path());
    const LocalConnection taken = listener.accept().value();
    EXPECT_FALSE(taken.hasEnded());
    caller.reset();
    EXPECT_TRUE(taken.hasEnded());
    EXPECT_FALSE(taken.send("anybody?"));
    EXPECT_EQ(taken.receive(), std::nullopt);
}

TEST(LocalSocket, WorksAtAPathLongerThanAnAddress) {
    const Scratch folder;
    const std::string deep = folder.path(std::string(200, 'd'));
    std::filesystem::create_directory(deep);
    {
        const LocalListener listener(deep + "/7");
        EXPECT_TRUE(connectLocal(deep + "/7"));
        EXPECT_THAT(socketsIn(deep), testing::ElementsAre("7"));
    }
    EXPECT_THAT(socketsIn(deep), testing::IsEmpty());
    EXPECT_FALSE(connectLocal(deep + "/7"));
}

TEST(LocalSocket, TakesOverFromTheDeadButNotFromTheLiving) {
    const Scratch folder;
    const std::string path = folder.path("socket");
    ASSERT_EQ(::mknod(path.c_str(), S_IFSOCK | 0600, 0), 0);
    EXPECT_FALSE(connectLocal(path));
    const LocalListener listener(path);
    EXPECT_THROW(LocalListener{path}, Error);
    EXPECT_TRUE(connectLocal(path));
}

TEST(LocalSocket, StopWakesTheThreadThatAccepts) {
    const Scratch folder;
    const LocalListener listener(folder.path("socket"));
    EXPECT_FALSE(listener.accept(0ms));
    const std::jthread waiter([&] { EXPECT_FALSE(listener.accept()); });
    listener.stop();
}

TEST(LocalSocket, TurnsAnotherUserAwayEvenWhereTheFolderDoesNot) {
    if (::geteuid() != 0)
        GTEST_SKIP() << "only root can act as another user";
    const Scratch folder;
    const LocalListener listener(folder.path("socket"));
    ::chmod(folder.folder().c_str(), 0777);
    ::chmod(listener.path().c_str(), 0777);
    // Only this thread changes. Under ThreadSanitizer, seteuid waits for ever for those that a guard parked.
    const auto actAs = [](uid_t user) { return ::syscall(SYS_setresuid, -1, user, -1); };
    ASSERT_EQ(actAs(65534), 0);
    const std::string failure = failureOf([&] { connectLocal(listener.path()); });
    ASSERT_EQ(actAs(0), 0);
    EXPECT_THAT(failure, testing::HasSubstr("belongs to another user"));
    EXPECT_FALSE(listener.accept(0ms));
}

TEST(RuntimeFolder, IsPrivateOrRefused) {
    const Scratch folder;
    const char* before = std::getenv("XDG_RUNTIME_DIR");
    const std::string restored = before != nullptr ? before : "";
    ::setenv("XDG_RUNTIME_DIR", folder.folder().c_str(), 1);
    const std::string made = runtimeFolder("things");
    EXPECT_TRUE(std::filesystem::equivalent(made, folder.path("reticle/things")));
    EXPECT_EQ(std::filesystem::status(made).permissions(), std::filesystem::perms::owner_all);

    ::chmod(made.c_str(), 0755);
    EXPECT_THROW(runtimeFolder("things"), Error);
    std::filesystem::create_directory_symlink(folder.path("reticle"), folder.path("reticle/link"));
    EXPECT_THROW(runtimeFolder("link"), Error);
    ::setenv("XDG_RUNTIME_DIR", restored.c_str(), 1);
}

} // namespace
} // namespace reticle
