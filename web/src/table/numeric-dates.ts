// Dates that were saved as plain numbers. Only the column's name tells them from measurements.
import { DAY_MS, midnight } from './dates.js';
import type { Column } from './table.js';

const DATE_NAME = /(^|[^a-z])(date|datum|fecha|datetime|timestamp)([^a-z]|$)/i;
const TIME_NAME = /(^|[^a-z])(date|datum|fecha|datetime|timestamp|time|ts|epoch)([^a-z]|$)/i;
const SERIAL_OF_1970 = 25_569;

const FORMS = [
  {
    called: 'spreadsheet serial dates',
    name: DATE_NAME,
    from: 20_000,
    to: 80_000,
    toTime: (n: number) => Math.round((n - SERIAL_OF_1970) * (DAY_MS / 1000)) * 1000,
  },
  {
    called: 'dates like 20240131',
    name: DATE_NAME,
    from: 18e6,
    to: 22e6,
    toTime: (n: number) => midnight(Math.floor(n / 1e4), Math.floor(n / 100) % 100, n % 100),
  },
  { called: 'Unix seconds', name: TIME_NAME, from: 3e8, to: 5e9, toTime: (n: number) => n * 1000 },
  { called: 'Unix milliseconds', name: TIME_NAME, from: 3e11, to: 5e12, toTime: (n: number) => n },
];

/** The column as dates, and the name of the form that they were in, if it holds dates. */
export function asNumericDates({ name, values }: Column): { column: Column; called: string } | undefined {
  const form = FORMS.find(
    (each) =>
      each.name.test(name) &&
      values.every((n) => Number.isNaN(n) || (n >= each.from && n < each.to && !Number.isNaN(each.toTime(n)))),
  );
  return form && { column: { name, kind: 'date', values: values.map(form.toTime) }, called: form.called };
}
