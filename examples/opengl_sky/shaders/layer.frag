#version 330 core
#include "backdrop.inc"
uniform mat4 layer; // layer_uniform
uniform vec2 copy;  // 0, unless the art overlaps
uniform sampler2D picture;
in vec2 pixel;
out vec4 color;
void main() {
    BackdropTexel texel = backdrop_layer(layer, pixel, copy);
    color = textureGrad(picture, texel.uv, texel.dx, texel.dy);
    color.a *= texel.coverage;
}
