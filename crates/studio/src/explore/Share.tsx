import { useSignal } from '@preact/signals';
import { Copy, Link2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { changedSettings, differsBeyondSettings, presetOf } from 'terrella/design';
import { faults, shownSave } from '../engine/world';
import { currentSight } from '../map/map';
import { layer } from '../map/options';
import { project, type Project } from '../project/store';
import { Button, Dialog, Field, Notice, say } from '../ui';
import { writeLink } from './link';

function ShareDialog({ shared, onClose }: { shared: Project; onClose: () => void }): VNode {
  const { name, seed, files } = shared;
  const preset = presetOf(files);
  const address = new URL(location.href);
  address.hash = writeLink({
    seed,
    preset,
    name,
    view: currentSight(),
    layer: layer.value === 'map' ? undefined : layer.value,
    settings: changedSettings(files, preset),
  });
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(address.href);
    onClose();
    say('The link is copied.');
  };
  // Browsers have a clipboard only for pages on HTTPS or on this machine.
  const action = isSecureContext && (
    <Button kind="primary" icon={Copy} onClick={() => void copy()}>
      Copy the link
    </Button>
  );
  return (
    <Dialog title="Share this world" onClose={onClose} actions={action}>
      <Field
        label="Link"
        hint="It holds the seed, the view and your changed settings, and opens as a new project."
      >
        {(control) => (
          <input
            {...control}
            readOnly
            value={address.href}
            onFocus={(event) => event.currentTarget.select()}
          />
        )}
      </Field>
      {faults.value.length > 0 && (
        <Notice kind="error">
          The world has a fault. Mend it first, or the link may not open.
        </Notice>
      )}
      {differsBeyondSettings(files, preset) && (
        <Notice kind="warning">
          Your tables, paint and pins do not fit into a link, so it shows the world without them. To
          share those too, save the project as a zip.
        </Notice>
      )}
    </Dialog>
  );
}

export function Share(): VNode {
  const isOpen = useSignal(false);
  return (
    <div class="share">
      <Button
        icon={Link2}
        disabled={!project.value || Boolean(shownSave.value)}
        onClick={() => (isOpen.value = true)}
      >
        Share
      </Button>
      {isOpen.value && project.value && (
        <ShareDialog shared={project.value} onClose={() => (isOpen.value = false)} />
      )}
    </div>
  );
}
