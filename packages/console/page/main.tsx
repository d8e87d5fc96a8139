import 'uplot/dist/uPlot.min.css';
import './styles/base.css';
import './styles/shell.css';
import './styles/controls.css';
import './styles/content.css';

import { render } from 'preact';

import { App } from './app';
import { signIn } from './client/token';

await signIn();
render(<App />, document.getElementById('app') as HTMLElement);

// Pasting a newer launch's address into this tab changes only the fragment, which loads nothing.
addEventListener('hashchange', () => {
  if (/^#(token|ticket)=/.test(location.hash)) location.reload();
});
