#include <reticle_capture.h>
#include <stdio.h>

int main(void) {
    puts(reticleResultText(reticleCheckLayer()));
    return 0;
}
