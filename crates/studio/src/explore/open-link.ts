import { editFolder, presetFolder, seedOf } from 'terrella/design';
import { desk } from '../engine/workers';
import { goTo } from '../map/map';
import { isLayer, layer } from '../map/options';
import { openAsNew, project, type Files } from '../project/store';
import { messageOf, say, sayError } from '../ui';
import { readLink, type Link } from './link';

/** What is quoted from a broken link is cut off here. */
const MOST_QUOTED = 300;
const LONGEST_NAME = 80;

async function filesOf({ preset, settings }: Link): Promise<Files> {
  const files = presetFolder(preset);
  const edits = Object.entries(settings).map(([key, value]) => ({
    op: 'set' as const,
    key,
    value,
  }));
  for (const [path, bytes] of editFolder(files, edits)) if (bytes) files.set(path, bytes);
  const [fault] = (await desk.engine.build(files, true)).faults;
  if (fault) throw new Error(fault.key ? `${fault.key}: ${fault.message}` : fault.message);
  return files;
}

/** Opens the link in the address bar as a new project, and says whether there was a good one. */
export async function openLink(): Promise<boolean> {
  const text = location.hash.slice(1);
  if (!text) return false;
  // A reload must find the project, and not make another.
  history.replaceState(null, '', location.pathname + location.search);
  try {
    const link = readLink(text);
    seedOf(link.seed);
    const name = link.name?.trim().slice(0, LONGEST_NAME) || 'Shared world';
    const before = project.peek()?.id;
    await openAsNew({ name, seed: link.seed, files: await filesOf(link) });
    // The designer may have chosen to stay with work that could not be stored.
    if (project.peek()?.id === before) return false;
    if (link.view) goTo(link.view.centre, link.view.step);
    layer.value = isLayer(link.layer) ? link.layer : 'map';
    say('The link has opened as a new project.');
    return true;
  } catch (error) {
    sayError(`This link cannot be opened: ${messageOf(error).slice(0, MOST_QUOTED)}`);
    return false;
  }
}
