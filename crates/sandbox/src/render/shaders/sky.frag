varying vec3 ray;

// The stars turn with the sun. Each cell of a lattice may hold one.
float stars(vec3 way, vec3 east, vec3 north) {
    vec3 place = 70.0 * vec3(dot(way, east), dot(way, north), dot(way, sun));
    vec3 cell = floor(place) + 100.0;
    float luck = hash(vec2(cell.x + 131.0 * hash(cell.yz), cell.y + cell.z * 3.0));
    float size = smoothstep(0.8, 1.0, luck);
    return size * size * (1.0 - smoothstep(0.03, 0.2, length(fract(place) - 0.5)));
}

// A gibbous moon with dark seas, in a disc of radius 1.
vec4 moon(vec2 disc) {
    vec3 ball = vec3(disc, sqrt(max(1.0 - dot(disc, disc), 0.0)));
    float seas = smoothstep(0.35, 0.7, 0.7 * noise(disc * 2.4 + 9.0) + 0.3 * noise(disc * 7.0 + 20.0));
    float lit = smoothstep(-0.05, 0.3, dot(ball, vec3(0.55, 0.2, 0.8)));
    return vec4(vec3(0.95, 0.95, 0.88) * (1.0 - 0.25 * seas), lit * (1.0 - smoothstep(0.95, 1.0, length(disc))));
}

float billows(vec2 place) {
    return 0.52 * noise(place) + 0.26 * noise(place * 2.0 + 7.3);
}

void main() {
    vec3 way = normalize(ray);
    if (submerged > 0.0 || way.y <= 0.0) {
        gl_FragColor = vec4(submerged > 0.0 ? haze : sky_colour(normalize(vec3(way.x, 0.0001, way.z))), 1.0);
        return;
    }
    vec3 colour = sky_colour(way);
    vec3 east = normalize(cross(sun, vec3(0.0, 0.0, 1.0))), north = cross(sun, east);
    float sunward = dot(way, sun), clear = smoothstep(0.0, 0.03, way.y);
    if (sunward < 0.0) {
        vec4 face = moon(vec2(dot(way, east), dot(way, north)) / 0.05);
        colour += night * clear * vec3(0.1, 0.12, 0.17) * pow(-sunward, 60.0);
        colour = mix(colour, face.rgb, face.a * clear * (0.4 + 0.6 * night));
    } else {
        colour += clear * (vec3(0.3, 0.24, 0.14) * pow(sunward, 200.0) + 0.3 * pow(sunward, 1200.0));
        colour = mix(colour, vec3(1.0, 0.98, 0.88), clear * smoothstep(0.99935, 0.9995, sunward));
    }
    if (night > 0.0 && sunward > -0.9987) colour += night * smoothstep(0.0, 0.2, way.y) * stars(way, east, north);

    // One layer of cloud, which is bright where it thins out towards the light.
    vec2 place = way.xz / (way.y + 0.1) * 1.5 + (eye.xz + vec2(2.0 * seconds, 0.0)) / 512.0;
    float body = billows(place), depth = body + 0.14 * noise(place * 5.0) + 0.08 * noise(place.yx * 11.0);
    if (depth > 0.53) {
        float lit = clamp(0.8 + 2.5 * (body - billows(place + 0.2 * to_light.xz)) - 1.6 * (depth - 0.53), 0.0, 1.0);
        vec3 cloud = mix(mix(zenith, haze, 0.7) * 0.92, sqrt(direct * 0.8 + ambient * 0.7), lit) + 0.4 * glow * max(sunward, 0.0);
        colour = mix(colour, cloud, 0.92 * smoothstep(0.53, 0.68, depth) * smoothstep(0.01, 0.16, way.y));
    }
    // A little noise hides the bands of an eight-bit gradient.
    gl_FragColor = vec4(colour + (hash(mod(gl_FragCoord.xy, 256.0)) - 0.5) / 255.0, 1.0);
}
