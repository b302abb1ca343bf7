// Hands files that are dropped anywhere on the page to the part that reads them.
import { fromEvent } from 'file-selector';
import { FileDown } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { toPoint } from '../map/geometry';
import { map } from '../map/map';
import { sayError } from '../ui';
import { FEATURES } from './features';

const HANDLERS = FEATURES.flatMap(({ drops }) => drops ?? []);
const ACCEPTED = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
  HANDLERS.map(({ what }) => what),
);

async function route(event: DragEvent): Promise<void> {
  const isOnMap = event.target instanceof Node && map.getViewport()?.contains(event.target);
  const at = isOnMap ? toPoint(map.getEventCoordinate(event)) : undefined;
  const files = (await fromEvent(event))
    .filter((file) => file instanceof File)
    .map((file) => ({ path: file.relativePath.replace(/^\.?\//, ''), file }));
  const [first] = files;
  if (!first) throw new Error('There is no file in what you dropped.');
  const handler = HANDLERS.find(({ accepts }) => accepts(files));
  if (!handler) {
    const name = files.length === 1 ? `“${first.file.name}”` : `these ${files.length} files`;
    throw new Error(`The studio cannot use ${name}. It takes ${ACCEPTED}.`);
  }
  await handler.take(files, at);
}

export function DropTarget(): VNode | null {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', act: (event: DragEvent) => void): void =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          // The browser would leave the page to show the file.
          event.preventDefault();
          act(event);
        },
        { signal: listening.signal },
      );
    on('dragover', () => setOver(true));
    on('dragleave', (event) => setOver(event.relatedTarget !== null));
    on('drop', (event) => {
      setOver(false);
      route(event).catch(sayError);
    });
    return () => listening.abort();
  }, []);
  if (!isOver) return null;
  return (
    <div class="drop-target">
      <p>
        <FileDown aria-hidden />
        Drop {ACCEPTED}.
      </p>
    </div>
  );
}
