// Faults and warnings: at their fields, counted, and all together.
import { CircleAlert, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Fault } from 'terrella/design';
import { Button, Dialog, Hint, Notice } from '../ui';
import { capital } from './groups';
import { goToField, hasField, problems, showProblems } from './state';

export function counted(count: number, thing: string): string {
  return `${count} ${thing}${count === 1 ? '' : 's'}`;
}

/** Such as "2 faults". Warnings count only where there is no fault. */
function summary(all: readonly Fault[]): string {
  const count = all.filter(({ isWarning }) => !isWarning).length;
  return count > 0 ? counted(count, 'fault') : counted(all.length, 'warning');
}

export function Count({ problems: all }: { problems: readonly Fault[] }): VNode | null {
  const kind = all.every(({ isWarning }) => isWarning) ? 'warning' : 'error';
  return all.length > 0 ? <span class={`count ${kind}`}>{summary(all)}</span> : null;
}

/** A message of the reader, with the names that it puts in backticks as code. */
export function Prose({ text }: { text: string }): VNode {
  return (
    <>{text.split(/`([^`]*)`/).map((part, at) => (at % 2 === 1 ? <code>{part}</code> : part))}</>
  );
}

export function Message({ fault }: { fault: Fault }): VNode {
  return (
    <Notice kind={fault.isWarning ? 'warning' : 'error'}>
      <Prose text={capital(fault.message)} />
    </Notice>
  );
}

export function ProblemList({ all }: { all: readonly Fault[] }): VNode {
  return (
    <ul class="problems">
      {all.map((fault, index) => (
        <li key={index} class={fault.isWarning ? 'warning' : 'error'}>
          {fault.isWarning ? (
            <TriangleAlert aria-label="Warning" />
          ) : (
            <CircleAlert aria-label="Fault" />
          )}
          <div>
            <strong>
              <Prose text={fault.text.slice(0, -fault.message.length - 2)} />
            </strong>
            <p>
              <Prose text={capital(fault.message)} />
            </p>
          </div>
          {hasField(fault) && <Button onClick={() => goToField(fault)}>Go there</Button>}
        </li>
      ))}
    </ul>
  );
}

export function ProblemsButton(): VNode | null {
  return problems.value.length === 0 ? null : (
    <Button kind="quiet" onClick={() => (showProblems.value = true)}>
      <Count problems={problems.value} />
    </Button>
  );
}

export function ProblemsDialog(): VNode | null {
  return !showProblems.value ? null : (
    <Dialog wide title="Faults and warnings" onClose={() => (showProblems.value = false)}>
      <Hint>A fault stops the build. With a warning it builds, but not as it reads.</Hint>
      <ProblemList all={problems.value} />
    </Dialog>
  );
}
