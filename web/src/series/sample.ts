import { typedRandn, typedRandom } from 'ndwindow/utils';
import type { Table } from '../table/table.js';

const START = Date.UTC(2024, 2, 1);
const MINUTES_A_DAY = 1440;

/** A thermometer read every minute, with noise, spikes and outages: what rolling statistics are for. */
export function sampleTable({ rows }: { rows: number }): Table {
  const noise = typedRandn('float64', [3 * rows], { seed: 1 }).data;
  const luck = typedRandom('float64', [rows], { seed: 2 }).data;
  const [time, outdoor, indoor] = [0, 1, 2].map(() => new Float64Array(rows));
  const rounded = (value: number): number => Math.round(value * 100) / 100;
  let weather = 0;
  for (let i = 0; i < rows; i++) {
    const day = i / MINUTES_A_DAY;
    const season = 9 * Math.sin((2 * Math.PI * (day - 45)) / 365);
    const sun = -Math.cos(2 * Math.PI * (day - 0.12));
    const spike = luck[i] < 0.003 ? 4 * noise[3 * i + 1] : 0;
    const isOutage = day % 41 > 4.3 && day % 41 < 4.5;
    weather = 0.9997 * weather + 0.05 * noise[3 * i];
    time[i] = START + i * 60_000;
    outdoor[i] = isOutage ? NaN : rounded(12 + season + 4.5 * sun + weather + 0.9 * noise[3 * i + 1] + spike);
    indoor[i] = rounded(21 + 0.15 * season + 0.9 * sun + 0.2 * weather + 0.35 * noise[3 * i + 2]);
  }
  return {
    columns: [
      { name: 'time', kind: 'date', values: time },
      { name: 'outdoor °C', kind: 'number', values: outdoor },
      { name: 'indoor °C', kind: 'number', values: indoor },
    ],
    notes: [],
  };
}
