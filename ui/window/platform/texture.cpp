#include "ui/window/platform/texture.h"

#include "ui/window/platform/imgui_version.h"

#include <GL/gl.h>

namespace reticle::window {

ScreenTexture::ScreenTexture() {
    glGenTextures(1, &name_);
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

ScreenTexture::~ScreenTexture() {
    glDeleteTextures(1, &name_);
}

void ScreenTexture::upload(uint32_t width, uint32_t height, std::span<const std::byte> rgba8) {
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(width), static_cast<GLsizei>(height), 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, rgba8.data());
}

ImTextureID ScreenTexture::idAtZoom(float zoom) const {
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, zoom >= 2 ? GL_NEAREST : GL_LINEAR);
    return textureIdOf(name_);
}

} // namespace reticle::window
