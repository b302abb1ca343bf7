import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { folderLimits } from 'terrella/design';
import { currentSight, goTo } from '../map/map';
import { IconButton, sayError, Section } from '../ui';
import { itemBounds, PIN_KINDS, removeItem, titleOf } from './items';
import { chooseTool, isImage, isLine, isSameItem, items, selection, type Item } from './state';
import { blocks } from './ToolOptions';

function about(item: Item): string {
  if (isLine(item)) return `${blocks(item.width)} wide`;
  if (isImage(item)) return `${item.width} × ${item.rows} pixels`;
  return item.structure ?? PIN_KINDS[item.kind] ?? item.kind;
}

/** Selects an item, and brings it into view if it is not. */
function select(item: Item): void {
  chooseTool('select');
  selection.value = item;
  const { west, east, north, south } = itemBounds(item);
  const middle = { x: (west + east) / 2, z: (north + south) / 2 };
  const { centre, area } = currentSight();
  if (
    Math.abs(middle.x - centre.x) > 0.45 * area.width ||
    Math.abs(middle.z - centre.z) > 0.45 * area.depth
  )
    goTo(middle);
}

function ItemList({ title, listed }: { title: string; listed: Item[] }): VNode | null {
  if (listed.length === 0) return null;
  return (
    <Section title={title} open>
      <ul class="pick-list paint-items">
        {listed.map((item) => (
          <li key={`${item.section}${item.index}`}>
            <button
              type="button"
              aria-current={isSameItem(item, selection.value)}
              onClick={() => select(item)}
            >
              <span>{titleOf(item)}</span> <span class="hint">{about(item)}</span>
            </button>
            <IconButton
              icon={Trash2}
              label={`Remove ${titleOf(item)}`}
              onClick={() => void removeItem(item).catch(sayError)}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function ItemLists(): VNode {
  const images = items.value.filter(isImage);
  return (
    <>
      <ItemList title="Pins" listed={items.value.filter(({ section }) => section === 'pin')} />
      <ItemList title="Rivers and roads" listed={items.value.filter(isLine)} />
      <ItemList
        title={`Pictures (${images.length} of ${folderLimits().maxImages})`}
        listed={images}
      />
    </>
  );
}
