import './theme.css';
import './controls.css';
import './overlays.css';

export * from './buttons';
export * from './dialog';
export * from './download';
export * from './fields';
export * from './layout';
export * from './menu';
export * from './messages';
export * from './slots';
