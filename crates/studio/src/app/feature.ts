import type { ComponentType } from 'preact';
import type { Point } from '../map/geometry';
import type { PanelId } from './panels';

/** What one part of the studio adds to the page. */
export interface Feature {
  /** Mounted only while its panel is open. */
  panel?: { id: PanelId; View: ComponentType };
  /** Stands in the top bar. */
  Toolbar?: ComponentType;
  /** Always mounted, over the map. */
  Overlay?: ComponentType;
  drops?: DropHandler[];
  keys?: Shortcut[];
}

export interface DroppedFile {
  /** Relative, and with slashes if a folder was dropped. */
  path: string;
  file: File;
}

export interface DropHandler {
  /** Such as "a height map (.png)". */
  what: string;
  /** Judges by names alone. The first handler that accepts the files gets them. */
  accepts: (files: DroppedFile[]) => boolean;
  /** `at` is the place under the drop, if that was the map. What this throws is shown. */
  take: (files: DroppedFile[], at: Point | undefined) => Promise<void>;
}

export interface Shortcut {
  /** As tinykeys writes them, such as `$mod+Shift+z`. */
  keys: string;
  does: string;
  run: () => void;
  /** The panel that must be open. */
  panel?: PanelId;
}
