// The canvas, the camera that orbits a place on the ground, and drawing when something has changed.
import { BoxGeometry, Mesh, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Point } from '../map/geometry';
import { createMaterials, type Atmosphere } from './materials';
import { Scenery } from './scenery';
import { REACH, withinWorld } from './square';
import type { SceneryChange } from './view3d.worker';

/** From the south, so that north is up as on the map. */
const FIRST_OFFSET = new Vector3(-30, 62, 104);
const UP = new Vector3(0, 1, 0);

export class Viewer {
  private readonly renderer: WebGLRenderer;
  private readonly camera = new PerspectiveCamera(50);
  private readonly controls: OrbitControls;
  private readonly atmosphere: Atmosphere = {
    daylight: { value: 1 },
    focus: { value: new Vector3() },
  };
  private readonly scene = new Scene();
  private readonly scenery: Scenery;
  private readonly sizes = new ResizeObserver(() => this.fit());
  private frame?: number;

  /** Throws where there is no WebGL 2. `onMove` hears where the user has taken the view. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    onMove: (centre: Point) => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    const materials = createMaterials(this.atmosphere);
    const sky = new Mesh(new BoxGeometry(), materials.sky);
    sky.frustumCulled = false;
    this.scenery = new Scenery(materials);
    this.scene.add(sky, this.scenery.group);

    this.camera.position.copy(FIRST_OFFSET);
    this.controls = Object.assign(new OrbitControls(this.camera, canvas), {
      screenSpacePanning: false,
      minDistance: 8,
      maxDistance: REACH * 0.75,
      maxPolarAngle: Math.PI * 0.47,
      keyPanSpeed: 40,
      keyRotateSpeed: 12,
    });
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener('change', () => {
      this.draw();
      onMove(this.centre);
    });
    canvas.addEventListener('webglcontextrestored', () => this.draw());
    this.sizes.observe(canvas);
  }

  /** The place that the camera orbits. */
  get centre(): Point {
    return withinWorld(this.controls.target);
  }

  set centre({ x, z }: Point) {
    this.shift(new Vector3(x, this.controls.target.y, z));
  }

  show(change: SceneryChange): void {
    this.scenery.apply(change);
    this.shift(this.controls.target.clone().setY(change.surface));
  }

  setNight(isNight: boolean): void {
    this.atmosphere.daylight.value = isNight ? 0 : 1;
    this.draw();
  }

  /** Turns around the centre by an angle, and multiplies the distance from it. */
  orbit(radians: number, factor: number): void {
    const { position } = this.camera;
    const { target } = this.controls;
    position.sub(target).applyAxisAngle(UP, radians).multiplyScalar(factor).add(target);
    this.controls.update();
  }

  dispose(): void {
    cancelAnimationFrame(this.frame ?? 0);
    this.sizes.disconnect();
    this.controls.dispose();
    this.scenery.clear();
    this.renderer.dispose();
    // A browser has only a few contexts, and would keep this one until it collects garbage.
    this.renderer.forceContextLoss();
  }

  /** Moves the target, and the camera with it. */
  private shift(target: Vector3): void {
    this.camera.position.sub(this.controls.target).add(target);
    this.controls.target.copy(target);
    this.draw();
  }

  private fit(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (width === 0 || height === 0) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.aspect = width / height;
    this.render();
  }

  private draw(): void {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      this.render();
    });
  }

  private render(): void {
    const distance = this.controls.getDistance();
    // Depth tells near blocks and far land apart only if the near plane keeps its distance.
    Object.assign(this.camera, { near: distance / 16, far: distance + 2 * REACH });
    this.camera.updateProjectionMatrix();
    this.atmosphere.focus.value.set(0, 0, -distance);
    this.renderer.render(this.scene, this.camera);
  }
}
