#include "ui/window/findings/picture_marks.h"

namespace reticle::window {

void drawPictureMarks(Scene& /*scene*/, const Box& /*picture*/) {}

} // namespace reticle::window
