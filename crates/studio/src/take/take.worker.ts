import { expose, transfer } from 'comlink';
import {
  describeSlot,
  listSlots,
  romBlueprint,
  romSaveRoomBytes,
  romWithWorld,
  type Exported,
  type ExportRequest,
  type SaveSlot,
} from 'terrella/design';
import { init } from '../engine/load';
import { openWorld, type DesignSource, type WorldSource } from '../engine/open';
import { withLabels } from './lettering';

export interface SaveContents {
  /** The numbers of all slots in use. */
  slots: number[];
  slot: SaveSlot;
  dimension: number;
  /** The x and z of each edited chunk's corner. */
  chunks: Int32Array;
  /** Where to look first. */
  start: { x: number; z: number };
}

const MISSING_IMAGES =
  'Its world has painted land, which the save of a cartridge only names. Open the project that it was made from, or drop the save together with its ROM.';

const api = {
  async export(
    source: WorldSource,
    request: ExportRequest,
    hasNames: boolean,
    progress: (share: number) => unknown,
  ): Promise<Exported> {
    const atlas = await openWorld(source);
    const exported = atlas.exportFiles(request, (share) => void progress(share));
    const [picture] = exported.files;
    if (hasNames && picture) {
      picture.bytes = await withLabels(
        picture.bytes,
        atlas.labels(request.area, request.step),
        request,
      );
    }
    return transfer(
      exported,
      exported.files.map(({ bytes }) => bytes.buffer),
    );
  },

  async rom(
    game: Uint8Array,
    { blueprint, seed }: DesignSource,
  ): Promise<{ rom: Uint8Array; roomBytes: number }> {
    await init();
    return { rom: romWithWorld(game, blueprint, seed), roomBytes: romSaveRoomBytes(blueprint) };
  },

  async blueprintOfRom(rom: Uint8Array): Promise<Uint8Array | undefined> {
    await init();
    return romBlueprint(rom);
  },

  /** By default it reads the first slot, in the dimension that its first player is in. */
  async readSave(
    save: Uint8Array,
    images: Uint8Array[],
    number?: number,
    wanted?: number,
  ): Promise<SaveContents> {
    await init();
    try {
      const slots = [...listSlots(save)];
      const slot = describeSlot(save, number ?? slots[0] ?? 0, images);
      const players = slot.players.filter((player) =>
        slot.dimensions.some((it) => it.dimension === player.dimension),
      );
      const dimension = wanted ?? players[0]?.dimension ?? 0;
      const atlas = await openWorld({
        kind: 'save',
        name: '',
        save,
        slot: slot.slot,
        dimension,
        images,
      });
      const chunks = atlas.editedChunks();
      const [x, z] = chunks;
      const edit = x === undefined || z === undefined ? undefined : { x: x + 8, z: z + 8 };
      const start =
        players.find((player) => player.dimension === dimension) ?? edit ?? atlas.spawn();
      return { slots, slot, dimension, chunks, start };
    } catch (cause) {
      const lacksImages =
        cause instanceof Error && 'code' in cause && cause.code === 'MissingImages';
      throw lacksImages ? new Error(MISSING_IMAGES) : cause;
    }
  },
};

export type TakeApi = typeof api;

expose(api);
