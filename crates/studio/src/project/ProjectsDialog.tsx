import { Copy, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { confirm, Dialog, Hint, IconButton, sayError } from '../ui';
import type { Listing } from './database';
import type { Closable } from './dialogs';
import { duplicate, listings, project, remove, switchTo } from './store';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

async function askAndRemove({ id, name }: Listing): Promise<void> {
  const text = 'This cannot be undone. Folders and zips that you have saved of it stay.';
  if (await confirm({ title: `Delete “${name}”?`, text, action: 'Delete it', danger: true }))
    await remove(id);
}

export function ProjectsDialog({ onClose }: Closable): VNode {
  const closeAnd = (work: () => Promise<void>) => (): void => {
    onClose();
    work().catch(sayError);
  };
  return (
    <Dialog title="All projects" onClose={onClose}>
      <ul class="pick-list projects">
        {listings.value.map((listing) => {
          const { id, name, seed, changed } = listing;
          const isOpen = id === project.value?.id;
          return (
            <li key={id}>
              <button type="button" aria-current={isOpen} onClick={closeAnd(() => switchTo(id))}>
                <strong>{name}</strong>
                <span class="hint">
                  {isOpen ? 'Open now' : WHEN.format(changed)} · seed {seed}
                </span>
              </button>
              <IconButton
                icon={Copy}
                label={`Duplicate ${name}`}
                onClick={closeAnd(() => duplicate(id))}
              />
              <IconButton
                icon={Trash2}
                label={`Delete ${name}`}
                onClick={() => void askAndRemove(listing).catch(sayError)}
              />
            </li>
          );
        })}
      </ul>
      <Hint>
        Projects lie in this browser alone, and go when its site data is cleared. Save a zip of any
        that matters to you.
      </Hint>
    </Dialog>
  );
}
