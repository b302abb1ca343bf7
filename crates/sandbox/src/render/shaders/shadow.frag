uniform sampler2D atlas;
varying vec4 texel;

void main() {
#if defined(CUT_OUT) || defined(FIGURE)
    if (texture2D(atlas, in_atlas(floor(texel.xy + 0.5), texel.zw, 8.0)).a < 0.6) discard;
#endif
    gl_FragColor = vec4(1.0);
}
