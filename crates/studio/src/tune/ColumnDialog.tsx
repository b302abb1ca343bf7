import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import type { OwnKind, Table, TableEdit } from 'terrella/design';
import { Button, Choice, Dialog, Field, messageOf } from '../ui';

const KINDS = [
  { value: 'nothing', label: 'Nothing' },
  { value: 'text', label: 'Text' },
  { value: 'number', label: 'Whole numbers' },
] as const;

interface Props {
  table: Table;
  /** An own column, or none to add one. */
  column: number | undefined;
  apply: (verb: string, edits: TableEdit[]) => Promise<unknown>;
  onClose: () => void;
}

export function ColumnDialog({ table, column, apply, onClose }: Props): VNode {
  const form = useId();
  const own = column === undefined ? undefined : table.columns[column];
  const [name, setName] = useState(own?.heading ?? '');
  const [kind, setKind] = useState<OwnKind>(own?.own ?? 'nothing');
  const [fault, setFault] = useState<string>();
  const run = (verb: string, edits: TableEdit[]): void => {
    apply(verb, edits).then(onClose, (error: unknown) => setFault(messageOf(error)));
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const naming: TableEdit =
      column === undefined ? { op: 'addColumn', name } : { op: 'renameColumn', column, name };
    const handing: TableEdit[] = table.handsOver ? [{ op: 'handOver', name, kind }] : [];
    run(own ? 'change a column of' : 'add a column to', [naming, ...handing]);
  };
  const actions = (
    <>
      {column !== undefined && (
        <Button onClick={() => run('remove a column of', [{ op: 'removeColumn', column }])}>
          Remove the column
        </Button>
      )}
      <Button kind="primary" type="submit" form={form}>
        {own ? 'Save' : 'Add'}
      </Button>
    </>
  );
  return (
    <Dialog title={own ? 'Your column' : 'A column of your own'} {...{ onClose, actions }}>
      <form id={form} class="section-body" onSubmit={submit}>
        <Field
          label="Heading"
          hint="For notes, prices or sounds. It never changes the terrain."
          fault={fault}
        >
          {(control) => (
            <input
              {...control}
              required
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          )}
        </Field>
        {table.handsOver && (
          <Choice
            label="What the game gets of it"
            value={kind}
            options={KINDS}
            onChange={setKind}
          />
        )}
      </form>
    </Dialog>
  );
}
