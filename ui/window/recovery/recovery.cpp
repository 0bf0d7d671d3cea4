#include "ui/window/recovery/recovery.h"

#include "ui/window/recovery/recovery_file.h"

#include <algorithm>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>
#include <utility>

namespace reticle::window {

struct Recovery::Writer {
    void serve();
    std::string store(std::vector<UnsavedFile> files);

    RecoveryRecord record;
    std::optional<RecoveryFile> file;

    std::mutex mutex;
    std::condition_variable changed;
    std::optional<std::vector<UnsavedFile>> waiting;
    bool closing = false;
    std::string error;
    std::thread thread;
};

void Recovery::Writer::serve() {
    constexpr auto betweenWrites = std::chrono::milliseconds(100);
    std::unique_lock lock(mutex);
    while (true) {
        changed.wait(lock, [this] { return closing || waiting; });
        if (!waiting)
            return;
        std::vector<UnsavedFile> files = *std::exchange(waiting, std::nullopt);
        lock.unlock();
        std::string outcome = store(std::move(files));
        lock.lock();
        error = std::move(outcome);
        changed.wait_for(lock, betweenWrites, [this] { return closing; });
    }
}

std::string Recovery::Writer::store(std::vector<UnsavedFile> files) {
    record.files = std::move(files);
    if (record.files.empty()) {
        if (file)
            std::exchange(file, std::nullopt)->remove();
        return {};
    }
    try {
        if (!file)
            file = RecoveryFile::create();
        file->write(record);
        return {};
    } catch (const std::exception& failure) {
        // Its folder may have been removed, and is made again for the next attempt.
        if (file && !file->read())
            std::exchange(file, std::nullopt)->remove();
        return failure.what();
    }
}

Recovery::Recovery(const std::string& source, const std::string& shader)
    : writer_(std::make_unique<Writer>()) {
    std::error_code ignored;
    writer_->record = {std::filesystem::weakly_canonical(std::filesystem::absolute(source, ignored), ignored),
                       shader};
    for (RecoveryFile& file : RecoveryFile::abandoned()) {
        std::optional<RecoveryRecord> record = file.read();
        if (record && record->source == writer_->record.source && record->shader == shader) {
            recovered_ = std::move(record->files);
            writer_->file = std::move(file);
            break;
        }
    }
    writer_->thread = std::thread(&Writer::serve, writer_.get());
}

Recovery::~Recovery() {
    if (std::uncaught_exceptions() == 0)
        keep({});
    {
        const std::lock_guard lock(writer_->mutex);
        writer_->closing = true;
    }
    writer_->changed.notify_one();
    writer_->thread.join();
}

std::vector<UnsavedFile> Recovery::takeRecovered() {
    return std::exchange(recovered_, {});
}

void Recovery::keep(std::vector<UnsavedFile> files) {
    const std::lock_guard lock(writer_->mutex);
    writer_->waiting = std::move(files);
    writer_->changed.notify_one();
}

std::string Recovery::error() const {
    const std::lock_guard lock(writer_->mutex);
    return writer_->error;
}

std::vector<std::string> sourcesWithUnsavedText() {
    std::vector<std::string> sources;
    for (const RecoveryFile& file : RecoveryFile::abandoned()) {
        if (const std::optional<RecoveryRecord> record = file.read();
            record && std::ranges::count(sources, record->source) == 0)
            sources.push_back(record->source);
    }
    return sources;
}

} // namespace reticle::window
