// Labelled native inputs. Their `input` events bubble, so a card listens once for all of them.
import { box, element, span } from './dom.js';
import { grouped } from './format.js';
import type { Setting } from './settings.js';

export interface Control<T> extends Setting {
  readonly element: HTMLElement;
  value: T;
}

/** Values, or pairs of a value and what to call it. */
type Choices<T extends string> = readonly (T | readonly [value: T, label: string])[];

const labelled = <T extends string>(choices: Choices<T>): (readonly [T, string])[] =>
  choices.map((choice) => (typeof choice === 'string' ? [choice, choice] : choice));

interface Access<T> {
  get: () => T;
  set: (value: T) => void;
  /** The value that a text from the address stands for, if the control can hold it. */
  parse: (text: string) => T | undefined;
  /** By default, the value as a string. */
  getText?: () => string;
}

function control<T>(node: HTMLElement, initial: T, { get, set, parse, getText }: Access<T>): Control<T> {
  set(initial);
  return {
    element: node,
    get value() {
      return get();
    },
    set value(value) {
      set(value);
    },
    get text() {
      return getText?.() ?? String(get());
    },
    set text(text) {
      const value = parse(text);
      if (value !== undefined) set(value);
    },
  };
}

const parseNumber = (text: string): number | undefined =>
  text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : undefined;

const field = (label: string, ...children: HTMLElement[]): HTMLElement =>
  element('label', { className: 'field' }, span('name', label), ...children);

export function slider(label: string, initial: number, min: number, max: number, step = 1): Control<number> {
  const input = element('input', { type: 'range', min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: label });
  const readout = element('span', { className: 'readout', ariaHidden: 'true' });
  const set = (value: number): void => {
    input.valueAsNumber = value;
    readout.textContent = grouped(input.valueAsNumber);
  };
  input.addEventListener('input', () => set(input.valueAsNumber));
  return control(field(label, readout, input), initial, { get: () => input.valueAsNumber, set, parse: parseNumber });
}

/** Reading `value` throws while what is typed is out of range. `step` is 1 for whole numbers, or 'any'. */
export function numberBox(
  label: string,
  initial: number,
  min: number,
  max = 1e9,
  step: 1 | 'any' = 1,
): Control<number> {
  const input = element('input', { type: 'number', min: `${min}`, max: `${max}`, step: `${step}`, required: true });
  const get = (): number => {
    if (input.validity.valid) return input.valueAsNumber;
    const kind = step === 1 ? 'a whole number' : 'a number';
    throw new RangeError(`${label} must be ${kind} from ${grouped(min)} to ${grouped(max)}.`);
  };
  return control(field(label, input), initial, {
    get,
    set: (value) => (input.valueAsNumber = value),
    parse: parseNumber,
    getText: () => input.value,
  });
}

export function textBox(label: string, initial: string, placeholder = ''): Control<string> {
  const input = element('input', { type: 'text', placeholder, spellcheck: false, autocapitalize: 'off' });
  return control(field(label, input), initial, {
    get: () => input.value,
    set: (value) => (input.value = value),
    parse: (text) => text,
  });
}

let chipGroups = 0;

function chips<T extends string>(
  label: string,
  choices: Choices<T>,
  type: 'radio' | 'checkbox',
): { fieldset: HTMLElement; options: { value: T; input: HTMLInputElement }[] } {
  const name = `chips-${chipGroups++}`;
  const options = labelled(choices).map(([value, text]) => ({
    value,
    text,
    input: element('input', { type, name, value }),
  }));
  const labels = options.map(({ text, input }) => element('label', { className: 'chip' }, input, span('', text)));
  const legend = element('legend', { className: 'name' }, label);
  return { fieldset: element('fieldset', {}, legend, box('chips', ...labels)), options };
}

/** Radio buttons, for a few choices that should all be in sight. */
export function choice<const T extends string>(label: string, choices: Choices<T>, initial: NoInfer<T>): Control<T> {
  const { fieldset, options } = chips(label, choices, 'radio');
  return control(fieldset, initial, {
    get: () => options.find(({ input }) => input.checked)!.value,
    set: (chosen) => options.forEach(({ value, input }) => (input.checked = value === chosen)),
    parse: (text) => options.find(({ value }) => value === text)?.value,
  });
}

/** Check boxes, for any number of a few choices. Their values hold no commas. */
export function ticks<const T extends string>(label: string, choices: Choices<T>, initial: NoInfer<T>[]): Control<T[]> {
  const { fieldset, options } = chips(label, choices, 'checkbox');
  return control(fieldset, initial, {
    get: () => options.filter(({ input }) => input.checked).map(({ value }) => value),
    set: (chosen) => options.forEach(({ value, input }) => (input.checked = chosen.includes(value))),
    parse: (text) => options.map(({ value }) => value).filter((value) => text.split(',').includes(value)),
  });
}

export interface Menu<T extends string> extends Control<T> {
  setChoices(choices: Choices<T>): void;
}

export function menu<const T extends string>(label: string, choices: Choices<T>, initial: NoInfer<T>): Menu<T> {
  const select = element('select', { ariaLabel: label });
  const setChoices = (next: Choices<T>): void =>
    select.replaceChildren(...labelled(next).map(([value, text]) => new Option(text, value)));
  setChoices(choices);
  const chosen = control(field(label, select), initial, {
    get: () => select.value as T,
    set: (value) => (select.value = value),
    parse: (text) => [...select.options].find(({ value }) => value === text)?.value as T | undefined,
  });
  return Object.assign(chosen, { setChoices });
}

/** Controls side by side. */
export const pair = (...controls: { element: HTMLElement }[]): HTMLElement =>
  box('pair', ...controls.map((each) => each.element));
