import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Notice, Progress } from '../ui';
import type { Task } from './task';

/** A task's progress while it runs, and afterwards what came of it. */
export function TaskStatus({ task }: { task: Task }): VNode {
  const [running, outcome] = [task.running.value, task.outcome.value];
  const box = useRef<HTMLDivElement>(null);
  const first = useRef(outcome);
  useEffect(() => {
    // What was said before the panel opened is no reason to scroll.
    if (running ?? outcome !== first.current) box.current?.scrollIntoView({ block: 'nearest' });
  }, [running?.cancel, outcome]);
  return (
    <div ref={box} class="take-status" hidden={!running && !outcome}>
      {running && (
        <Progress label={running.label} value={running.share} onCancel={running.cancel} />
      )}
      {outcome && <Notice kind={outcome.kind}>{outcome.text}</Notice>}
    </div>
  );
}
