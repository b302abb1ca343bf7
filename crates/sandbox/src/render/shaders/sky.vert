attribute vec2 corner;
varying vec3 ray;

void main() {
    gl_Position = vec4(corner, 0.0, 1.0);
    // Here the matrix is the inverse: it takes the screen into the world.
    ray = (view_projection * gl_Position).xyz;
}
