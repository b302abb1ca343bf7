import { render } from 'preact';
import { sayError } from './ui';
import { App } from './app/App';

window.addEventListener('unhandledrejection', ({ reason }) => sayError(reason));

render(<App />, document.getElementById('studio') ?? document.body);
