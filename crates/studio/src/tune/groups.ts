// How the settings are named, grouped and found.
import type { SettingRow, Value } from 'terrella/design';

/** Those that change the map the most, for a newcomer to try first. */
export const ESSENTIALS = new Map([
  ['landform.ocean_share', 'Ocean'],
  ['landform.mountains', 'Mountains'],
  ['climate.rainfall', 'Rainfall'],
  ['climate.latitude', 'Latitude'],
  ['towns.share', 'Towns'],
]);

export function spaced(name: string): string {
  return name.replaceAll('_', ' ');
}

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function groupOf({ group }: Pick<SettingRow, 'group'>): string {
  return group || 'world';
}

/** A name that no other setting has, such as "Water level". */
export function fullName(row: Pick<SettingRow, 'group' | 'name'>): string {
  return capital(spaced(row.name.startsWith(row.group) ? row.name : `${row.group} ${row.name}`));
}

export function matches(row: Pick<SettingRow, 'key' | 'meaning'>, search: string): boolean {
  const text = spaced(`${row.key} ${row.meaning}`).toLowerCase();
  return spaced(search.toLowerCase())
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** About a hundred steps, on round numbers. */
export function sliderStep({ min, max, step }: Pick<SettingRow, 'min' | 'max' | 'step'>): number {
  const isRound = (coarse: number): boolean =>
    [min, max].every((end) => Math.round(end / step) % Math.round(coarse / step) === 0);
  const fitting = [100, 10, 1, 0.01, 0.001].find(
    (coarse) => coarse >= step && (max - min) / coarse >= 50 && isRound(coarse),
  );
  return fitting ?? step;
}

export function textOf(value: Value | undefined): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  return Array.isArray(value) ? value.map(textOf).join(' × ') : String(value ?? '');
}
