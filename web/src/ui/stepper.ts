import { clamp } from './clamp.js';
import { numberBox } from './controls.js';
import { box, button } from './dom.js';
import type { Setting } from './settings.js';

/** A place in a long list, counted from 0: a box to type it in, and buttons that step. Each sends an `input` event. */
export class Stepper implements Setting {
  readonly element: HTMLElement;
  private readonly place;
  private count = 0;
  private stride = 1;
  private readonly back = [this.mover('First', () => 0), this.mover('Previous', () => this.shown - this.stride)];
  private readonly forward = [
    this.mover('Next', () => this.shown + this.stride),
    this.mover('Last', () => this.count - this.stride),
  ];

  constructor(label: string) {
    this.place = numberBox(label, 0, 0, Number.MAX_SAFE_INTEGER);
    this.element = box('stepper', this.place.element, box('moves', ...this.back, ...this.forward));
  }

  /** What is typed, which may lie past the end of the list. Reading it throws unless it is a whole number from 0. */
  get value(): number {
    return this.place.value;
  }

  set value(value: number) {
    this.place.value = value;
  }

  get text(): string {
    return this.place.text;
  }

  set text(text: string) {
    this.place.text = text;
  }

  /** Tells the buttons how long the list is, and how many of its items are in sight at a time. */
  follow(count: number, stride = 1): void {
    [this.count, this.stride] = [count, stride];
    for (const each of this.back) each.disabled = this.shown === 0;
    for (const each of this.forward) each.disabled = this.shown + stride >= count;
  }

  /** The place in the list that is nearest to what is typed. */
  private get shown(): number {
    return this.withinList(Math.floor(Number(this.text)));
  }

  private withinList(place: number): number {
    return clamp(place, 0, this.count - 1);
  }

  private mover(label: string, target: () => number): HTMLButtonElement {
    return button(label, () => {
      this.value = this.withinList(target());
      this.element.dispatchEvent(new Event('input', { bubbles: true }));
    });
  }
}
