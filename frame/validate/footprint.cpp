#include "frame/validate/footprint.h"

#include "base/memory/room.h"
#include "frame/access.h"

#include <set>

namespace reticle {

void requireRoomToReplay(const Frame& frame, size_t commandCount, const Progress& progress) {
    uint64_t bytes = 0;
    std::set<uint64_t> blobs;
    const auto share = [&](const Blob& blob) {
        bytes += blobs.insert(blob.identity()).second ? blob.size() : 0;
    };
    std::vector<bool> used(frame.resources.size());
    std::vector<bool> written(frame.resources.size());
    ListedArrays listed;
    for (size_t command = 0; command < std::min(commandCount, frame.commands.size()); ++command) {
        progress.throwIfCancelled();
        if (const auto* write = std::get_if<WriteBuffer>(&frame.commands[command].action))
            share(write->bytes);
        for (const Access& access : newAccessesOf(frame, command, listed)) {
            used[access.resource.index] = true;
            if (access.writes)
                written[access.resource.index] = true;
        }
    }
    for (size_t index = 0; index < used.size(); ++index) {
        const Resource& resource = frame.resources[index];
        if (written[index] || (used[index] && resource.contents.size() != resource.size))
            bytes += resource.size;
        else if (used[index])
            share(resource.contents);
    }
    requireRoom(bytes, "the frame's resources");
}

} // namespace reticle
