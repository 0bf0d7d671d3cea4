#include "debugger/playing/sequence.h"

#include "base/saving/save.h"

#include <filesystem>

namespace reticle {

std::string sequenceFile(const std::string& path, uint32_t index) {
    std::filesystem::path file(path);
    return file.replace_filename(
        fmt::format("{}{:04}{}", file.stem().string(), index, file.extension().string()));
}

void saveSequence(Session& session, const std::string& path, uint32_t count, Progress& progress) {
    checkPictureFile(sequenceFile(path, 0));
    session.advance(0); // It refuses a source that is no animation.
    for (uint32_t index = 0; index < count; ++index) {
        progress.throwIfCancelled();
        progress.report(static_cast<float>(index) / static_cast<float>(count));
        const Rendering rendering = session.render({.backend = session.options().backend});
        if (rendering.picture)
            savePicture(sequenceFile(path, index), *rendering.picture);
        else
            saveBuffer(sequenceFile(path, index), rendering.bytes.bytes(), rendering.wordFormat);
        session.advance();
    }
}

} // namespace reticle
