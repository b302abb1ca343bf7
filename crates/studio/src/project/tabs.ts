// What this tab remembers, and what it tells the others.

const OPEN_PROJECT = 'terrella-studio-project';

const channel = new BroadcastChannel('terrella-studio');

/** Tells the other tabs that a project was written or deleted. */
export function announce(id: string): void {
  channel.postMessage(id);
}

export function onOtherTabs(listener: (id: string) => void): void {
  channel.addEventListener('message', (event: MessageEvent<string>) => {
    listener(event.data);
  });
}

export function rememberInTab(id: string): void {
  try {
    sessionStorage.setItem(OPEN_PROJECT, id);
  } catch {
    // A browser that refuses this also refuses the projects, which the page says.
  }
}

export function rememberedInTab(): string | undefined {
  try {
    return sessionStorage.getItem(OPEN_PROJECT) ?? undefined;
  } catch {
    return undefined;
  }
}
