import { signal } from '@preact/signals';
import { Brush, Compass, PackageOpen, SlidersHorizontal } from 'lucide-preact';

export const PANELS = [
  { id: 'explore', title: 'Explore', icon: Compass, about: 'Find a world that you like.' },
  { id: 'tune', title: 'Tune', icon: SlidersHorizontal, about: 'Change how it is made.' },
  { id: 'paint', title: 'Paint', icon: Brush, about: 'Shape a part of it by hand.' },
  { id: 'take', title: 'Take away', icon: PackageOpen, about: 'Play it, or build on it.' },
] as const;

export type PanelId = (typeof PANELS)[number]['id'];

/** None gives the map all the room. */
export const openPanel = signal<PanelId | undefined>('explore');

export function togglePanel(id: PanelId): void {
  openPanel.value = openPanel.value === id ? undefined : id;
}
