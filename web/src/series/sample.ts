import { typedRandn } from 'ndwindow/utils';
import type { Table } from '../table/table.js';

/** A thermometer read every minute, with noise, spikes and outages: what rolling statistics are for. */
export function sampleTable({ rows }: { rows: number }): Table {
  const noise = typedRandn('float64', [2 * rows], { seed: 1 }).data;
  const [time, outdoor, indoor] = [0, 1, 2].map(() => new Float64Array(rows));
  const round = (value: number): number => Math.round(value * 100) / 100;
  for (let i = 0; i < rows; i++) {
    const day = i / 1440;
    const warmth = 9 * Math.sin((day - 45) / 58) + 2 * Math.sin(day) - 4.5 * Math.cos(2 * Math.PI * (day - 0.12));
    const isOutage = day % 41 > 4.3 && day % 41 < 4.5;
    time[i] = Date.UTC(2024, 2, 1, 0, i);
    outdoor[i] = isOutage ? NaN : round(12 + warmth + noise[2 * i] * (i % 311 === 99 ? 5 : 0.9));
    indoor[i] = round(21 + warmth / 5 + noise[2 * i + 1] / 3);
  }
  return {
    time: { name: 'time', isDate: true, values: time },
    columns: [
      { name: 'outdoor °C', values: outdoor },
      { name: 'indoor °C', values: indoor },
    ],
    notes: [],
  };
}

/** Code that makes the same table, as `records` of time, outdoor and indoor. */
export const sampleCode = (rows: number): string[] => [
  "import { typedRandn } from 'ndwindow/utils';",
  `const noise = typedRandn('float64', [${2 * rows}], { seed: 1 }).data;`,
  'const round = (value) => Math.round(value * 100) / 100;',
  `const records = Array.from({ length: ${rows} }, (_, i) => {`,
  '  const day = i / 1440;',
  '  const warmth = 9 * Math.sin((day - 45) / 58) + 2 * Math.sin(day) - 4.5 * Math.cos(2 * Math.PI * (day - 0.12));',
  '  const outdoor = day % 41 > 4.3 && day % 41 < 4.5 ? NaN : round(12 + warmth + noise[2 * i] * (i % 311 === 99 ? 5 : 0.9));',
  '  return [Date.UTC(2024, 2, 1, 0, i), outdoor, round(21 + warmth / 5 + noise[2 * i + 1] / 3)];',
  '});',
];
