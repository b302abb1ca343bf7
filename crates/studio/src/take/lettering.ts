// Writes names on an exported picture, as the page's map has them. The command line's font would
// take a third of the whole site.
import { containsExtent, intersects, type Extent } from 'ol/extent';
import type { ExportRequest, Label } from 'terrella/design';
import { labelStyle } from '../map/label-style';

/** The room that labels keep around them, in pixels. */
const GAP = 4;

/** The labels come with the most important first. One that finds no room is left out. */
export async function withLabels(
  png: Uint8Array<ArrayBuffer>,
  labels: Label[],
  { area, step }: ExportRequest,
): Promise<Uint8Array<ArrayBuffer>> {
  const picture = await createImageBitmap(new Blob([png]));
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  const pen = canvas.getContext('2d');
  if (!pen)
    throw new Error('This browser cannot write on so large a picture. Leave the names out.');
  pen.drawImage(picture, 0, 0);
  Object.assign(pen, { textAlign: 'center', textBaseline: 'middle', lineJoin: 'round' });
  const taken: Extent[] = [];
  for (const label of labels) {
    const style = labelStyle(label);
    const [text, mark] = [style.getText(), style.getImage()?.getImage(1)];
    const [x, y] = [(label.x + 0.5 - area.x) / step, (label.z + 0.5 - area.z) / step];
    const line = y + (text?.getOffsetY() ?? 0);
    Object.assign(pen, {
      font: text?.getFont(),
      fillStyle: text?.getFill()?.getColor(),
      strokeStyle: text?.getStroke()?.getColor(),
      lineWidth: text?.getStroke()?.getWidth(),
    });
    const { width, fontBoundingBoxAscent: rise } = pen.measureText(label.name);
    const frame = [x - width / 2 - GAP, line - rise - GAP, x + width / 2 + GAP, y + rise + GAP];
    if (!containsExtent([0, 0, canvas.width, canvas.height], frame)) continue;
    if (taken.some((other) => intersects(other, frame))) continue;
    taken.push(frame);
    if (mark) pen.drawImage(mark, Math.round(x - mark.width / 2), Math.round(y - mark.height / 2));
    pen.strokeText(label.name, x, line);
    pen.fillText(label.name, x, line);
  }
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
