// The site's two large files, which a build packs with xz.
import instantiate from 'terrella/design';
import moduleUrl from 'terrella/design.wasm?url';
import { XzReadableStream } from 'xz-decompress';

export async function fetchUnpacked(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`${url} did not load: status ${status}`);
  // Vite's development server hands the files out as they are.
  const unpacked = import.meta.env.DEV ? body : new XzReadableStream(body);
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

let loading: Promise<unknown> | undefined;

/** Loads `terrella/design`, once in each thread. */
export function init(): Promise<unknown> {
  return (loading ??= instantiate({ module_or_path: fetchUnpacked(moduleUrl) }));
}
