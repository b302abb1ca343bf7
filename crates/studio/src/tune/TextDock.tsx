import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { editFolder, settingsText } from 'terrella/design';
import { edit, endDrag } from '../project/store';
import { Dock, messageOf, Notice, sayError } from '../ui';
import { ProblemList } from './Problems';
import { docked, files, problemsIn, TEXT, wanted } from './state';

function selectLine(area: HTMLTextAreaElement, number: number): void {
  const lines = area.value.split('\n');
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  area.scrollTop = (area.scrollHeight * number) / lines.length - area.clientHeight / 2;
}

function Editor({ text }: { text: string }): VNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const fault = wanted.value;
  useLayoutEffect(() => {
    if (!fault || !area.current) return;
    selectLine(area.current, fault.line ?? 1);
    wanted.value = undefined;
  }, [fault]);
  const rewrite = (text: string): void => {
    const edits = [{ op: 'rewrite' as const, text }];
    edit(`edit ${TEXT}`, (files) => editFolder(files, edits), TEXT).catch(sayError);
  };
  const all = problemsIn(TEXT);
  return (
    <div class="text-dock">
      <textarea
        ref={area}
        aria-label={`Text of ${TEXT}`}
        wrap="off"
        autocapitalize="off"
        spellcheck={false}
        value={text.replace(/\r\n?/g, '\n')}
        onInput={(event) => rewrite(event.currentTarget.value)}
        onBlur={endDrag}
      />
      {all.length > 0 && <ProblemList all={all} />}
    </div>
  );
}

/** For what has no field: comments, and lines that cannot be read. */
export function TextDock(): VNode {
  let body;
  try {
    body = <Editor text={settingsText(files.value)} />;
  } catch (error) {
    body = <Notice kind="error">{messageOf(error)}</Notice>;
  }
  return (
    <Dock title={TEXT} onClose={() => (docked.value = undefined)}>
      {body}
    </Dock>
  );
}
