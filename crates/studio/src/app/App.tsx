import { Keyboard, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useErrorBoundary } from 'preact/hooks';
import { MapView } from '../map/MapView';
import { IconButton, messageOf, Messages, Notice, Slot } from '../ui';
import { Caveat } from './Caveat';
import { DropTarget } from './drops';
import { FEATURES } from './features';
import { KeysDialog, listenToKeys, showKeys } from './keys';
import { openPanel, PANELS, togglePanel } from './panels';
import './app.css';

function TopBar(): VNode {
  return (
    <header class="top-bar">
      <h1>
        <img src="logo.svg" alt="" width={26} height={26} />
        Terrella <span>Studio</span>
      </h1>
      {FEATURES.toReversed().map(({ Toolbar }) => Toolbar && <Toolbar />)}
      <IconButton icon={Keyboard} label="Keys" onClick={() => (showKeys.value = true)} />
    </header>
  );
}

function Rail(): VNode {
  return (
    <nav class="rail" aria-label="Panels">
      {PANELS.map(({ id, title, icon: Icon }) => (
        <button
          key={id}
          type="button"
          aria-expanded={openPanel.value === id}
          onClick={() => togglePanel(id)}
        >
          <Icon aria-hidden />
          {title}
        </button>
      ))}
    </nav>
  );
}

function Panel({ id, title, about }: (typeof PANELS)[number]): VNode {
  const [error] = useErrorBoundary() as [unknown, unknown];
  const View = FEATURES.find(({ panel }) => panel?.id === id)?.panel?.View;
  return (
    <aside class="panel" aria-label={title}>
      <div class="panel-head">
        <h2>{title}</h2>
        <p class="hint">{about}</p>
        <IconButton icon={X} label="Hide the panel" onClick={() => togglePanel(id)} />
      </div>
      <div class="panel-body">
        <div class="panel-content">
          {error ? <Notice kind="error">{messageOf(error)}</Notice> : View && <View />}
        </div>
      </div>
    </aside>
  );
}

export function App(): VNode {
  useLayoutEffect(listenToKeys, []);
  const panel = PANELS.find(({ id }) => id === openPanel.value);
  return (
    <div class="app">
      <TopBar />
      <Rail />
      {panel && <Panel key={panel.id} {...panel} />}
      <main>
        <div class="stage">
          <MapView />
          {FEATURES.map(({ Overlay }) => Overlay && <Overlay />)}
          <Slot name="banners" />
          <Caveat />
          <Messages />
        </div>
        <Slot name="dock" />
      </main>
      <DropTarget />
      {showKeys.value && <KeysDialog />}
    </div>
  );
}
