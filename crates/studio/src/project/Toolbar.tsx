import {
  Check,
  Copy,
  FileArchive,
  FileDown,
  FolderDown,
  FolderOpen,
  Library,
  Pencil,
  Plus,
  Redo2,
  TriangleAlert,
  Undo2,
} from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { IconButton, Menu, sayError, type MenuItem } from '../ui';
import { NewDialog, RenameDialog } from './dialogs';
import { openFolder, openZip } from './open';
import { ProjectsDialog } from './ProjectsDialog';
import { canSaveFolder, saveFolder, saveZip } from './save';
import { duplicate, project, redo, saveState, stepLabels, undo } from './store';

const DIALOGS = { new: NewDialog, rename: RenameDialog, projects: ProjectsDialog };

export function Toolbar(): VNode | null {
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const zipInput = useRef<HTMLInputElement>(null);
  const folderInput = useRef<HTMLInputElement>(null);
  const open = project.value;
  if (!open) return null;

  const attempt = (work: () => Promise<void>) => (): void => void work().catch(sayError);
  const items: MenuItem[] = [
    { label: 'New project…', icon: Plus, run: () => setDialog('new') },
    { label: 'All projects…', icon: Library, run: () => setDialog('projects') },
    { label: 'Rename…', icon: Pencil, run: () => setDialog('rename') },
    { label: 'Duplicate', icon: Copy, run: attempt(() => duplicate(open.id)) },
    'divider',
    { label: 'Open a folder…', icon: FolderOpen, run: () => folderInput.current?.click() },
    { label: 'Open a zip…', icon: FileArchive, run: () => zipInput.current?.click() },
    'divider',
    ...(canSaveFolder
      ? [{ label: 'Save to a folder…', icon: FolderDown, run: attempt(saveFolder) }]
      : []),
    { label: 'Save as zip', icon: FileDown, run: attempt(saveZip) },
  ];
  const OpenDialog = dialog && DIALOGS[dialog];
  return (
    <div class="project-bar" role="group" aria-label="Project">
      <Menu label={open.name} items={items} />
      <UndoButtons />
      <SaveStatus />
      <input
        ref={zipInput}
        hidden
        type="file"
        accept=".zip"
        aria-label="Zip to open"
        onChange={({ currentTarget }) => {
          const [zip] = takeFiles(currentTarget);
          if (zip) openZip(zip).catch(sayError);
        }}
      />
      <input
        ref={folderInput}
        hidden
        type="file"
        {...{ webkitdirectory: true }}
        aria-label="Folder to open"
        onChange={({ currentTarget }) => {
          const files = takeFiles(currentTarget).map((file) => ({
            path: file.webkitRelativePath,
            file,
          }));
          if (files.length > 0) openFolder(files).catch(sayError);
        }}
      />
      {OpenDialog && <OpenDialog onClose={() => setDialog(undefined)} />}
    </div>
  );
}

/** Empties the input, so that choosing the same files again is a change. */
function takeFiles(input: HTMLInputElement): File[] {
  const files = [...(input.files ?? [])];
  input.value = '';
  return files;
}

function UndoButtons(): VNode {
  const labels = stepLabels.value;
  return (
    <>
      <IconButton
        icon={Undo2}
        label={labels.undo ? `Undo ${labels.undo}` : 'Nothing to undo'}
        disabled={!labels.undo}
        onClick={() => void undo()}
      />
      <IconButton
        icon={Redo2}
        label={labels.redo ? `Redo ${labels.redo}` : 'Nothing to redo'}
        disabled={!labels.redo}
        onClick={() => void redo()}
      />
    </>
  );
}

function SaveStatus(): VNode {
  const state = saveState.value;
  const hasFailed = state === 'full' || state === 'refused';
  return (
    <span class={`save-status ${state}`}>
      {hasFailed ? <TriangleAlert aria-hidden /> : <Check aria-hidden />}
      <span>{hasFailed ? 'Not saved' : 'Saved in this browser'}</span>
    </span>
  );
}
