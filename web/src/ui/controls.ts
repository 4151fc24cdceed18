// Labelled native inputs. Their `input` events bubble, so a card listens once for all of them.
import { box, element, span } from './dom.js';
import { grouped } from './format.js';

export interface Control<T> {
  readonly element: HTMLElement;
  value: T;
}

/** Values, or pairs of a value and what to call it. */
type Choices<T extends string> = readonly (T | readonly [value: T, label: string])[];

const labelled = <T extends string>(choices: Choices<T>): (readonly [T, string])[] =>
  choices.map((choice) => (typeof choice === 'string' ? [choice, choice] : choice));

function control<T>(node: HTMLElement, get: () => T, set: (value: T) => void, initial: T): Control<T> {
  set(initial);
  return Object.defineProperty({ element: node, value: initial }, 'value', { get, set });
}

const field = (label: string, ...children: HTMLElement[]): HTMLElement =>
  element('label', { className: 'field' }, span('name', label), ...children);

export function slider(label: string, initial: number, min: number, max: number, step = 1): Control<number> {
  const input = element('input', { type: 'range', min: `${min}`, max: `${max}`, step: `${step}`, ariaLabel: label });
  const readout = element('span', { className: 'readout', ariaHidden: 'true' });
  const set = (value: number): void => {
    input.valueAsNumber = value;
    readout.textContent = grouped(value);
  };
  input.addEventListener('input', () => set(input.valueAsNumber));
  return control(field(label, readout, input), () => input.valueAsNumber, set, initial);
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
  return control(field(label, input), get, (value) => (input.valueAsNumber = value), initial);
}

let radioGroups = 0;

/** Radio buttons, for a few choices that should all be in sight. */
export function choice<const T extends string>(label: string, choices: Choices<T>, initial: NoInfer<T>): Control<T> {
  const name = `choice-${radioGroups++}`;
  const options = labelled(choices).map(([value, text]) => ({
    value,
    text,
    input: element('input', { type: 'radio', name, value }),
  }));
  const chips = options.map(({ text, input }) => element('label', { className: 'chip' }, input, span('', text)));
  return control(
    element('fieldset', {}, element('legend', { className: 'name' }, label), box('chips', ...chips)),
    () => options.find(({ input }) => input.checked)!.value,
    (chosen) => options.forEach(({ value, input }) => (input.checked = value === chosen)),
    initial,
  );
}

export interface Menu<T extends string> extends Control<T> {
  setChoices(choices: Choices<T>): void;
}

export function menu<const T extends string>(label: string, choices: Choices<T>, initial: NoInfer<T>): Menu<T> {
  const select = element('select', { ariaLabel: label });
  const setChoices = (next: Choices<T>): void =>
    select.replaceChildren(...labelled(next).map(([value, text]) => new Option(text, value)));
  setChoices(choices);
  const chosen = control(
    field(label, select),
    () => select.value as T,
    (value) => (select.value = value),
    initial,
  );
  return Object.assign(chosen, { setChoices });
}

/** Controls side by side. */
export const pair = (...controls: Control<unknown>[]): HTMLElement =>
  box('pair', ...controls.map((each) => each.element));
