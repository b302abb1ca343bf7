import { Circle, Fill, RegularShape, Stroke, Style, Text } from 'ol/style';
import type ImageStyle from 'ol/style/Image';
import type { Label } from 'terrella/design';

const SANS = 'system-ui, sans-serif';
const SERIF = 'Georgia, serif';
const LIGHT_HALO = 'rgb(255 253 245 / 0.92)';

function paint(inside: string, outline: string): { fill: Fill; stroke: Stroke } {
  return { fill: new Fill({ color: inside }), stroke: new Stroke({ color: outline, width: 1.5 }) };
}

interface Look {
  font: string;
  colour: string;
  halo?: string;
  mark?: ImageStyle;
}

const SEA = { colour: '#dcebfa', halo: 'rgb(30 60 105 / 0.6)' };

const LOOKS: Record<Label['kind'], Look> = {
  player: {
    font: `700 13px ${SANS}`,
    colour: '#5b1d8a',
    mark: new Circle({ radius: 6, ...paint('#8a36cc', 'white') }),
  },
  pin: {
    font: `700 13px ${SANS}`,
    colour: '#8f1710',
    mark: new RegularShape({ points: 4, radius: 6, ...paint('#d4352a', 'white') }),
  },
  city: {
    font: `700 13px ${SANS}`,
    colour: '#1c2630',
    mark: new Circle({ radius: 4, ...paint('white', '#1c2630') }),
  },
  town: {
    font: `500 12px ${SANS}`,
    colour: '#1c2630',
    mark: new Circle({ radius: 2.5, ...paint('white', '#1c2630') }),
  },
  dungeon: {
    font: `500 12px ${SANS}`,
    colour: '#4a2a5e',
    mark: new RegularShape({ points: 3, radius: 5, ...paint('#4a2a5e', 'white') }),
  },
  structure: {
    font: `500 12px ${SANS}`,
    colour: '#3d3a34',
    mark: new RegularShape({
      points: 4,
      radius: 4,
      angle: Math.PI / 4,
      ...paint('#6b6255', 'white'),
    }),
  },
  ocean: { font: `italic 19px ${SERIF}`, ...SEA },
  sea: { font: `italic 14px ${SERIF}`, ...SEA },
  range: { font: `italic 600 13px ${SERIF}`, colour: '#54381c' },
  river: { font: `italic 13px ${SERIF}`, colour: '#144a85' },
};

export function labelStyle({ name, kind }: Label): Style {
  const { font, colour, halo = LIGHT_HALO, mark } = LOOKS[kind];
  const text = new Text({
    text: name,
    font,
    offsetY: mark ? -15 : 0,
    padding: [6, 8, 6, 8],
    fill: new Fill({ color: colour }),
    stroke: new Stroke({ color: halo, width: 3 }),
  });
  return new Style({ image: mark, text });
}
