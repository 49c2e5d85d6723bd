#version 330 core
#include "backdrop.inc"
uniform vec2 viewport;
out vec2 pixel;
void main() {
    gl_Position = backdrop_screen_vertex(gl_VertexID, 0.0);
    pixel = backdrop_pixel(gl_Position.xy, viewport, 1.0);
}
