export { showControls } from '../core/hints/controls.js';
