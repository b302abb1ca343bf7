import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { map } from './map';
import './map.css';

export function MapView(): VNode {
  const target = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => map.setTarget(target.current ?? undefined), []);
  return <div ref={target} class="map" tabIndex={0} role="application" aria-label="Map" />;
}
