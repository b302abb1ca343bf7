import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { folderLimits, type ControlImage, type Line, type Pin } from 'terrella/design';
import {
  Button,
  Hint,
  messageOf,
  Row,
  sayError,
  Section,
  Select,
  Slider,
  TextField,
  type Option,
} from '../ui';
import { capitalised, changeItem, nounOf, removeItem, widthsOf, type Values } from './items';
import { isImage, isLine, outline, type Item } from './state';
import { blocks, percent, pinKinds } from './ToolOptions';

/** Changes the item from one of its fields, which then shows what was wrong, if anything. */
interface Form {
  set(field: string, verb: string, values: Values): Promise<void>;
  fault(field: string): string | undefined;
}

export function ItemEditor({ item }: { item: Item }): VNode {
  const [fault, setFault] = useState<{ field: string; message: string }>();
  const form: Form = {
    set: (field, verb, values) =>
      changeItem(item, verb, values).then(
        () => setFault(undefined),
        (error: unknown) => setFault({ field, message: messageOf(error) }),
      ),
    fault: (field) => (fault?.field === field ? fault.message : undefined),
  };
  return (
    <Section title={`Selected ${nounOf(item)}`}>
      {isLine(item) && <LineFields line={item} form={form} />}
      {isImage(item) && <ImageFields image={item} form={form} />}
      {item.section === 'pin' && <PinFields pin={item} form={form} />}
      <Button icon={Trash2} onClick={() => void removeItem(item).catch(sayError)}>
        Remove this {nounOf(item)}
      </Button>
    </Section>
  );
}

/** What is not a plain number goes to the reader as it was typed, which understands it or names the fault. */
function typed(text: string): number | string {
  return /^-?\d{1,15}(\.\d{1,2})?$/.test(text.trim()) ? Number(text) : text.trim();
}

function PlaceFields({
  name,
  at,
  form,
}: {
  name: 'at' | 'origin';
  at: [number, number];
  form: Form;
}): VNode {
  return (
    <Row>
      {['x (east)', 'z (south)'].map((label, axis) => (
        <TextField
          key={label}
          label={label}
          value={String(at[axis])}
          fault={form.fault(label)}
          onCommit={(text) =>
            void form.set(label, 'move', {
              [name]: at.map((old, it) => (it === axis ? typed(text) : old)),
            })
          }
        />
      ))}
    </Row>
  );
}

function options(names: readonly string[], none?: string): Option<string>[] {
  const named = names.map((value) => ({ value, label: capitalised(value) }));
  return none === undefined ? named : [{ value: '', label: none }, ...named];
}

function PinFields({ pin, form }: { pin: Pin; form: Form }): VNode {
  const { townSizes, facings } = folderLimits();
  const { structures = [], loot = [] } = outline.value ?? {};
  const choice = (
    label: string,
    key: keyof Pin,
    value: string,
    all: Option<string>[],
    also?: (chosen: string) => Values,
  ): VNode => (
    <Select
      label={label}
      value={value}
      options={
        all.some((option) => option.value === value) ? all : [...all, { value, label: value }]
      }
      fault={form.fault(key)}
      onChange={(chosen) =>
        void form.set(key, 'change', { [key]: chosen || null, ...also?.(chosen) })
      }
    />
  );
  return (
    <>
      <TextField
        label="Name"
        value={pin.name}
        fault={form.fault('name')}
        onCommit={(name) => void form.set('name', 'rename', { name: name.trim() })}
      />
      <Row>
        {choice('Makes a', 'kind', pin.kind, pinKinds(), (): Values => ({ size: null }))}
        {pin.kind === 'town' &&
          choice('Town size', 'size', pin.size ?? 'village', options(townSizes))}
      </Row>
      {choice(
        'Structure',
        'structure',
        pin.structure ?? '',
        options(structures, 'None'),
        (chosen): Values => (chosen ? {} : { facing: null, sink: null, loot: null }),
      )}
      {pin.structure && (
        <Row>
          {choice('Faces', 'facing', pin.facing ?? '', options(facings, 'As made'))}
          {choice('Loot', 'loot', pin.loot ?? '', options(loot, 'Its own'))}
          <TextField
            label="Layers sunk"
            inputMode="numeric"
            value={String(pin.sink ?? '')}
            fault={form.fault('sink')}
            onCommit={(text) =>
              void form.set('sink', 'change', { sink: text.trim() ? typed(text) : null })
            }
          />
        </Row>
      )}
      <PlaceFields name="at" at={pin.at} form={form} />
    </>
  );
}

interface ItemSliderProps {
  label: string;
  name: string;
  value: number;
  range: { min: number; max: number; step: number };
  format: (value: number) => string;
  form: Form;
}

/** It changes the item when it is let go, since that lays out rivers and roads anew. */
function ItemSlider({ label, name, value, range, format, form }: ItemSliderProps): VNode {
  const [held, hold] = useState<number>();
  const commit = (chosen: number): void =>
    void form
      .set(name, 'change', { [name]: chosen })
      .then(() => hold((now) => (now === chosen ? undefined : now)));
  return (
    <Slider
      {...{ label, format }}
      {...range}
      value={held ?? value}
      fault={form.fault(name)}
      onInput={hold}
      onCommit={commit}
    />
  );
}

function LineFields({ line, form }: { line: Line; form: Form }): VNode {
  const { min, max } = widthsOf(line.section);
  return (
    <>
      <ItemSlider
        label="Width"
        name="width"
        value={line.width}
        range={{ min, max, step: 1 }}
        format={blocks}
        form={form}
      />
      <Hint>
        With the Select tool, drag its points to bend it, or drag between them to move it.
      </Hint>
    </>
  );
}

function ImageFields({ image, form }: { image: ControlImage; form: Form }): VNode {
  const { width, rows, scale, origin } = image;
  const rescale = (text: string): void => {
    // It grows around its middle.
    const growth = Number(text.replace(',', '.')) - scale || 0;
    const corner = [origin[0] - (growth * width) / 2, origin[1] - (growth * rows) / 2].map(
      Math.round,
    );
    void form.set('scale', 'resize', { scale: typed(text), origin: corner });
  };
  return (
    <>
      <Hint>
        {image.file} covers {Math.round(width * scale).toLocaleString('en')} ×{' '}
        {blocks(rows * scale)}. Drag its frame on the map to move it.
      </Hint>
      <Row>
        <TextField
          label="Blocks to a pixel"
          inputMode="decimal"
          value={String(scale)}
          fault={form.fault('scale')}
          onCommit={rescale}
        />
        <TextField
          label="Fade, in blocks"
          inputMode="numeric"
          value={String(image.fade)}
          fault={form.fault('fade')}
          onCommit={(text) =>
            void form.set('fade', 'change', { fade: text.trim() ? typed(text) : null })
          }
        />
      </Row>
      <PlaceFields name="origin" at={origin} form={form} />
      {image.section !== 'biome_image' && (
        <ItemSlider
          label="Influence"
          name="influence"
          value={image.influence}
          range={{ min: 0, max: 1, step: 0.05 }}
          format={percent}
          form={form}
        />
      )}
    </>
  );
}
