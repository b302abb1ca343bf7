// How blocks, far land and the sky are painted. Colours stay in sRGB, as the blueprint has them.
import { BackSide, DoubleSide, ShaderMaterial, Vector3, type IUniform } from 'three';
import { REACH } from './square';

/** What all materials share. */
export interface Atmosphere extends Record<string, IUniform> {
  /** From 0 at night to 1 at noon. */
  daylight: IUniform<number>;
  /** The point that is looked at, as the camera sees it. The haze thickens away from it. */
  focus: IUniform<Vector3>;
}

const HAZE = /* glsl */ `
  uniform float daylight;

  vec3 hazeColour() {
    return mix(vec3(0.07, 0.09, 0.16), vec3(0.80, 0.87, 0.93), daylight);
  }
`;

const SHARED = /* glsl */ `
  ${HAZE}
  uniform vec3 focus;
  varying vec3 seen;

  vec3 skylight(vec3 facing) {
    float sun = max(dot(facing, normalize(vec3(-0.55, 0.72, 0.42))), 0.0);
    vec3 day = vec3(0.60, 0.63, 0.69) + vec3(0.60, 0.55, 0.44) * sun;
    return mix(vec3(0.20, 0.24, 0.38) * (0.75 + 0.45 * sun), day, daylight);
  }

  vec3 hazed(vec3 colour) {
    float far = length(seen - focus) / ${REACH.toFixed(1)};
    return mix(colour, hazeColour(), max(smoothstep(0.4, 1.0, far), 0.6 * min(far, 1.0)));
  }
`;

const PLACE = /* glsl */ `
  seen = (modelViewMatrix * vec4(position, 1.0)).xyz;
  gl_Position = projectionMatrix * vec4(seen, 1.0);
`;

const BLOCKS = {
  vertexShader: /* glsl */ `
    ${SHARED}
    attribute vec3 colour;
    attribute vec3 light;
    attribute float plant;
    varying vec3 painted;
    varying vec3 inside;
    varying vec3 sheet;
    varying float slant;

    void main() {
      vec2 strength = pow(vec2(0.86), 15.0 * (1.0 - light.xy));
      vec3 lamp = vec3(1.25, 0.95, 0.58) * strength.y * smoothstep(0.0, 0.25, light.y);
      vec3 sky = skylight(normal) * mix(0.3, 1.0, strength.x);
      painted = colour * max(sky, lamp) * (1.0 - 0.36 * light.z);
      inside = position - normal * 0.01;
      sheet = vec3(uv, plant);
      ${PLACE}
      slant = 1.0 - abs(dot(normalize(seen), normalMatrix * normal));
    }
  `,
  fragmentShader: /* glsl */ `
    ${SHARED}
    varying vec3 painted;
    varying vec3 inside;
    varying vec3 sheet;
    varying float slant;

    float noise(vec3 cell) {
      vec3 mixed = fract(cell * vec3(0.1031, 0.1030, 0.0973));
      mixed += dot(mixed, mixed.yxz + 33.33);
      return fract((mixed.x + mixed.y) * mixed.z);
    }

    void main() {
      // A blueprint has no pictures, so grain shows the blocks. It fades before it could shimmer.
      float blocksPerPixel = length(fwidth(inside));
      float coarse = (noise(floor(inside)) - 0.5) * (1.0 - smoothstep(0.4, 1.2, blocksPerPixel));
      float fine = (noise(floor(inside * 8.0)) - 0.5) * (1.0 - smoothstep(0.03, 0.12, blocksPerPixel));
      #ifdef CUT_OUT
        float blade = floor(sheet.x * 9.0);
        bool isGap = mod(blade, 2.0) < 0.5 || sheet.y < 0.2 + 0.45 * noise(vec3(blade + 7.0));
        if (sheet.z > 0.5 && isGap) discard;
      #endif
      // Water that is seen at a slant hides its bed, and so meets the far water, which is opaque.
      float opacity = mix(OPACITY, 1.0, slant * slant);
      gl_FragColor = vec4(hazed(painted * (1.0 + GRAIN * (coarse + 1.4 * fine))), opacity);
    }
  `,
};

const FAR_LAND = {
  vertexShader: /* glsl */ `
    ${SHARED}
    attribute vec3 colour;
    varying vec3 painted;

    void main() {
      painted = colour * skylight(normalize(normal));
      ${PLACE}
    }
  `,
  fragmentShader: /* glsl */ `
    ${SHARED}
    varying vec3 painted;

    void main() {
      gl_FragColor = vec4(hazed(painted), 1.0);
    }
  `,
};

const SKY = {
  vertexShader: /* glsl */ `
    varying vec3 towards;

    void main() {
      towards = position;
      gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
    }
  `,
  fragmentShader: /* glsl */ `
    ${HAZE}
    varying vec3 towards;

    void main() {
      vec3 zenith = mix(vec3(0.02, 0.03, 0.08), vec3(0.42, 0.63, 0.88), daylight);
      gl_FragColor = vec4(mix(hazeColour(), zenith, smoothstep(0.0, 0.45, normalize(towards).y)), 1.0);
    }
  `,
};

export type Materials = Record<
  'opaque' | 'cutOut' | 'water' | 'blended' | 'farLand' | 'sky',
  ShaderMaterial
>;

export function createMaterials(uniforms: Atmosphere): Materials {
  const blocks = (GRAIN: string, OPACITY: string, CUT_OUT = false): ShaderMaterial => {
    const transparent = Number(OPACITY) < 1;
    const defines = { GRAIN, OPACITY, CUT_OUT };
    return new ShaderMaterial({ ...BLOCKS, uniforms, defines, transparent });
  };
  return {
    opaque: blocks('0.07', '1.0'),
    cutOut: blocks('0.14', '1.0', true),
    water: blocks('0.015', '0.74'),
    blended: blocks('0.0', '0.4'),
    // The camera may be outside the chunks, and see the walls around them from behind.
    farLand: new ShaderMaterial({ ...FAR_LAND, uniforms, side: DoubleSide }),
    sky: new ShaderMaterial({ ...SKY, uniforms, side: BackSide, depthWrite: false }),
  };
}
