import { render } from 'preact';
import { sayError } from './ui';
import { App } from './app/App';
import { init } from './engine/load';
import { openLink } from './explore/open-link';
import { rememberViews } from './map/memory';
import { start } from './project/store';

window.addEventListener('unhandledrejection', ({ reason }) => sayError(reason));

const page = document.getElementById('studio') ?? document.body;
try {
  await init();
} catch (error) {
  page.textContent = 'Terrella Studio did not load. Reload the page, or try a newer browser.';
  throw error;
}
page.replaceChildren();
render(<App />, page);
rememberViews();
if (!(await openLink())) await start();
window.addEventListener('hashchange', () => void openLink());
