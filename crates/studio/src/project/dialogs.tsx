import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { presetFolder, presetNames } from 'terrella/design';
import { Button, Dialog, Field, sayError } from '../ui';
import { FIRST_SEED, openAsNew, project, rename } from './store';

const MAX_NAME_LENGTH = 60;

const PRESETS_ABOUT: Record<string, string> = {
  planet: 'Continents, ranges and climates, with towns and dungeons. The best start.',
  continent: 'Smaller lands with rivers, lakes, roads and 13 biomes.',
  cells: 'Rounded hills made of cells, with rivers and towns.',
  provinces: 'Small cells of one biome each, between impassable seas.',
  classic: 'Simple hills and five biomes. The lightest on a console.',
  patchwork: 'Flat squares of one biome each, for 2D games.',
};

export interface Closable {
  onClose: () => void;
}

interface NameDialogProps extends Closable {
  title: string;
  action: string;
  name: string;
  onSubmit: (name: string) => Promise<void>;
  children?: ComponentChildren;
}

function NameDialog({
  title,
  action,
  onClose,
  onSubmit,
  children,
  ...props
}: NameDialogProps): VNode {
  const form = useId();
  const [name, setName] = useState(props.name);
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button kind="primary" type="submit" form={form} disabled={name.trim() === ''}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} onClose={onClose} actions={actions}>
      <form
        id={form}
        class="project-form"
        onSubmit={(event) => {
          event.preventDefault();
          onClose();
          onSubmit(name.trim()).catch(sayError);
        }}
      >
        <Field label="Name">
          {(control) => (
            <input
              {...control}
              value={name}
              maxLength={MAX_NAME_LENGTH}
              autocomplete="off"
              onFocus={(event) => event.currentTarget.select()}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          )}
        </Field>
        {children}
      </form>
    </Dialog>
  );
}

export function RenameDialog({ onClose }: Closable): VNode {
  const name = project.value?.name ?? '';
  return (
    <NameDialog
      title="Rename the project"
      action="Rename"
      name={name}
      onSubmit={rename}
      onClose={onClose}
    />
  );
}

export function NewDialog({ onClose }: Closable): VNode {
  const [preset, setPreset] = useState('planet');
  const create = (name: string): Promise<void> =>
    openAsNew({ name, seed: project.peek()?.seed ?? FIRST_SEED, files: presetFolder(preset) });
  const presets = presetNames().toSorted(
    (one, other) => Number(other === 'planet') - Number(one === 'planet'),
  );
  return (
    <NameDialog
      title="New project"
      action="Create"
      name="New world"
      onSubmit={create}
      onClose={onClose}
    >
      <fieldset class="field presets">
        <legend class="field-label">Start from</legend>
        {presets.map((name) => (
          <label key={name}>
            <input
              type="radio"
              name="preset"
              checked={name === preset}
              onChange={() => setPreset(name)}
            />
            <strong>{name}</strong>
            <span class="hint">{PRESETS_ABOUT[name]}</span>
          </label>
        ))}
      </fieldset>
    </NameDialog>
  );
}
