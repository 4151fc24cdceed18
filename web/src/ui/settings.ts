import { address } from './address.js';

/** Anything whose state can be written as text. Given text that it cannot hold, it stays as it is. */
export interface Setting {
  text: string;
  readonly element?: HTMLElement;
}

interface Entry {
  key: string;
  setting: Setting;
  byDefault: string;
  /** Whether its default follows the data. A choice that equals such a default must outlast it. */
  isSuggested: boolean;
  /** Its text when it was last restored or saved. Any other text is the visitor's doing. */
  known?: string;
}

/**
 * Keeps what the visitor has set in the address, as `prefix.name=text`. Whatever is written into a setting counts as
 * their choice, so a card that must fit a value to its data does that on a copy.
 */
export class Settings {
  private readonly entries: Entry[];

  constructor(prefix: string, settings: Record<string, Setting>) {
    this.entries = Object.entries(settings).map(([name, setting]) => ({
      key: `${prefix}.${name}`,
      setting,
      byDefault: setting.text,
      isSuggested: false,
    }));
    for (const { setting } of this.entries) {
      setting.element?.addEventListener('input', () => this.keep(setting), { capture: true });
      // A click on the radio button that is already on is a choice too, though it changes nothing.
      setting.element?.addEventListener('click', ({ target }) => {
        if (target instanceof HTMLInputElement && target.type === 'radio') this.keep(setting);
      });
    }
    this.restore();
  }

  /** Sets everything as the address has it, and tells whether that changed anything. */
  restore(): boolean {
    return this.entries.filter(restoreEntry).length > 0;
  }

  save(): void {
    for (const { setting, known } of this.entries) if (setting.text !== known) this.keep(setting);
  }

  /** Takes a setting as the visitor's choice, even if it is what was suggested. */
  keep(setting: Setting): void {
    const entry = this.entryOf(setting);
    entry.known = setting.text;
    address.set(entry.key, entry.known === entry.byDefault && !entry.isSuggested ? undefined : entry.known);
  }

  /** Gives a setting the default that suits new data. A value that the visitor chose stays, or returns once it can. */
  suggest(setting: Setting, byDefault: string | number): void {
    restoreEntry(Object.assign(this.entryOf(setting), { byDefault: `${byDefault}`, isSuggested: true }));
  }

  private entryOf(setting: Setting): Entry {
    return this.entries.find((each) => each.setting === setting)!;
  }
}

function restoreEntry(entry: Entry): boolean {
  const { key, setting, byDefault } = entry;
  const before = setting.text;
  setting.text = byDefault;
  setting.text = address.get(key) ?? byDefault;
  entry.known = setting.text;
  return entry.known !== before;
}
