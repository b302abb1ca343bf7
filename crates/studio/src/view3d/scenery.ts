// The meshes of the chunks and of the far land, as three.js holds them.
import type { ChunkMesh, Geometry, TractMesh } from 'terrella/design';
import { BufferAttribute, BufferGeometry, Group, Mesh, PlaneGeometry, type Material } from 'three';
import type { Point } from '../map/geometry';
import type { Materials } from './materials';
import { CHUNK_SIDE, NEAR_CHUNKS, keyOf } from './square';
import type { SceneryChange } from './view3d.worker';

const LISTS = ['opaque', 'cutOut', 'water', 'blended'] as const;

function geometryOf(arrays: Geometry | TractMesh): BufferGeometry {
  return new BufferGeometry()
    .setIndex(new BufferAttribute(arrays.indices, 1))
    .setAttribute('position', new BufferAttribute(arrays.positions, 3))
    .setAttribute('normal', new BufferAttribute(arrays.normals, 3, true))
    .setAttribute('colour', new BufferAttribute(arrays.colours, 3, true));
}

function meshAt({ x, z }: Point, geometry: BufferGeometry, material: Material): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(x, 0, z);
  return mesh;
}

export class Scenery {
  readonly group = new Group();
  /** By a chunk's key or a tract's slot, and the floor. */
  private readonly parts = new Map<string | number, Mesh[]>();

  constructor(private readonly materials: Materials) {}

  apply({ isNewWorld, floor, plants, added, removed, tracts }: SceneryChange): void {
    if (isNewWorld) this.clear();
    for (const key of removed) this.replace(key, []);
    for (const { chunk, mesh } of added) {
      this.replace(keyOf(chunk), this.chunkMeshes(chunk, mesh, plants));
    }
    this.replace('floor', [this.floorMesh(floor)]);
    for (const tract of tracts) {
      const mesh = (): Mesh => meshAt(tract.corner, geometryOf(tract), this.materials.farLand);
      this.replace(tract.slot, tract.indices.length > 0 ? [mesh()] : []);
    }
  }

  clear(): void {
    for (const key of this.parts.keys()) this.replace(key, []);
  }

  /** Seen from outside, the chunks and the far land leave slits. Those show this, and not the sky. */
  private floorMesh({ middle, colour }: SceneryChange['floor']): Mesh {
    const side = (2 * NEAR_CHUNKS + 1) * CHUNK_SIDE;
    const shaded = Uint8Array.from([colour, colour, colour, colour].flat(), (part) => part * 0.7);
    const geometry = new PlaneGeometry(side, side).rotateX(-Math.PI / 2);
    geometry.setAttribute('colour', new BufferAttribute(shaded, 3, true));
    const centre = { x: (middle.x + 0.5) * CHUNK_SIDE, z: (middle.z + 0.5) * CHUNK_SIDE };
    return meshAt(centre, geometry, this.materials.farLand);
  }

  private chunkMeshes(chunk: Point, mesh: ChunkMesh, plants: Uint8Array): Mesh[] {
    const corner = { x: chunk.x * CHUNK_SIDE, z: chunk.z * CHUNK_SIDE };
    return LISTS.filter((list) => mesh[list].indices.length > 0).map((list) => {
      const { light, uvs, blocks } = mesh[list];
      const geometry = geometryOf(mesh[list]).setAttribute(
        'light',
        new BufferAttribute(light, 3, true),
      );
      if (list === 'cutOut') {
        const isPlant = new Uint8Array(blocks.length / 2).map(
          (_, vertex) => plants[blocks[2 * vertex] ?? 0] ?? 0,
        );
        geometry.setAttribute('uv', new BufferAttribute(uvs, 2));
        geometry.setAttribute('plant', new BufferAttribute(isPlant, 1));
      }
      return meshAt(corner, geometry, this.materials[list]);
    });
  }

  private replace(key: string | number, meshes: Mesh[]): void {
    for (const old of this.parts.get(key) ?? []) old.removeFromParent().geometry.dispose();
    this.parts.delete(key);
    if (meshes.length === 0) return;
    this.parts.set(key, meshes);
    this.group.add(...meshes);
  }
}
