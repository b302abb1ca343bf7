uniform sampler2D atlas;
uniform highp sampler2D shadows;

varying vec3 from_eye;
varying vec4 texel;
varying vec3 light;
varying vec3 sunlight;
varying vec3 in_shadow;
varying vec4 fog;
varying vec3 finish;
#ifdef FIGURE
varying vec3 dye;
#endif

float is_lit(vec2 at) {
    return step(in_shadow.z - 0.0002, texture2D(shadows, at * shadow_texel.y).r);
}

// The share of the sun that arrives, blended between the four nearest texels of the shadow map.
float sunshine() {
    vec2 from_middle = abs(in_shadow.xy - 0.5);
    float outside = smoothstep(0.42, 0.5, max(from_middle.x, from_middle.y));
    if (shadow_texel.x == 0.0 || outside == 1.0 || sunlight.b == 0.0) return 1.0;
    vec2 at = in_shadow.xy / shadow_texel.y - 0.5, first = floor(at) + 0.5, blend = fract(at);
    float low = mix(is_lit(first), is_lit(first + vec2(1.0, 0.0)), blend.x);
    float high = mix(is_lit(first + vec2(0.0, 1.0)), is_lit(first + 1.0), blend.x);
    return max(mix(low, high, blend.y), outside);
}

void main() {
    // The atlas cannot use the card's own smaller copies, which would blur one texture into the next.
    float far = length(from_eye);
    float texels = far * pixel_texels * sqrt(far / max(finish.y, 0.05));
    float side = exp2(4.0 - clamp(floor(log2(texels)), 0.0, 4.0));
    vec4 colour = texture2D(atlas, in_atlas(floor(texel.xy + 0.5), texel.zw, side));
#ifdef FIGURE
    colour.rgb *= dye;
#endif
#if defined(CUT_OUT) || defined(FIGURE)
    if (colour.a < 0.4) discard;
#endif
    vec4 pixel = vec4(shown(colour.rgb, light + sunlight * sunshine()), 1.0);
#ifdef BLENDED
    bool is_water = finish.x > 0.5;
    // Only water is seen from within.
    if (!is_water && !gl_FrontFacing) discard;
    pixel.a = is_water ? 0.68 : colour.a;
    if (finish.x > 1.5 && gl_FrontFacing) {
        vec4 mirror = mirrored(from_eye);
        // Water in a cave has no sky to mirror.
        mirror.a *= finish.z;
        float alpha = mix(pixel.a, 1.0, mirror.a);
        pixel = vec4(mix(pixel.rgb * pixel.a, mirror.rgb, mirror.a) / alpha, alpha);
    }
#endif
    gl_FragColor = vec4(mix(pixel.rgb, fog.rgb, fog.a), pixel.a);
}
