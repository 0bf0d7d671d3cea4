// The worker's side of a survey.
#pragma once

#include "replay/gpu/survey.h"

namespace reticle {

VulkanSurvey surveyThisProcess();

} // namespace reticle
