import type uPlot from 'uplot';
import { themeColor } from '../ui/theme.js';

/** CSS pixels: the least room for a candle, and its greatest width. */
const [LEAST_ROOM, WIDEST] = [4, 28];

/** Whether the bars that a plot holds are few enough to be drawn one by one. */
export const hasRoomForCandles = ({ data, width }: uPlot): boolean => data[0].length * LEAST_ROOM <= width;

/** Draws the series from `first` on as open, high, low and close. A falling bar is filled. */
export function drawCandles(plot: uPlot, first: number): void {
  const { ctx, data, bbox } = plot;
  const xs = Array.from(data[0], (x) => plot.valToPos(x, 'x', true));
  const gap = Math.min(WIDEST * devicePixelRatio, ...xs.slice(1).map((x, i) => 0.7 * (x - xs[i])));
  const width = Math.max(gap, 2 * devicePixelRatio);
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.setLineDash([]);
  ctx.lineWidth = 1.5 * devicePixelRatio;
  ctx.strokeStyle = themeColor('muted');
  xs.forEach((x, i) => {
    const values = data.slice(first, first + 4).map((line) => line[i]);
    if (values.includes(null)) return;
    const [open, high, low, close] = values.map((value) => plot.valToPos(value!, 'y', true));
    ctx.strokeRect(x, high, 0, low - high);
    ctx.fillStyle = themeColor(close > open ? 'muted' : 'surface');
    ctx.fillRect(x - width / 2, open, width, close - open);
    ctx.strokeRect(x - width / 2, open, width, close - open);
  });
  ctx.restore();
}
