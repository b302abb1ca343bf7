export { View3d, type View3dProps } from './View3d';
