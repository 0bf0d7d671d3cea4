# The current set of dependencies. Everything else comes from the distribution.
name: reticle
channels:
  - conda-forge
  - nodefaults
dependencies:
  - glslang=16
  - spirv-tools
  - spirv-headers
  - imgui=1.92
  - glfw
  - mesa-lavapipe=26
