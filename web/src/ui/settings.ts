import { address } from './address.js';

/** Anything whose state can be written as text. Given text that it cannot hold, it stays as it is. */
export interface Setting {
  text: string;
}

interface Entry {
  key: string;
  setting: Setting;
  byDefault: string;
  /** Whether its default follows the data. A choice that equals such a default must outlast it. */
  isSuggested: boolean;
  /** Its text when it was last restored or saved. Any other text is the visitor's doing. */
  known: string;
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
      known: setting.text,
    }));
    this.restore();
  }

  /** Sets everything as the address has it, and tells whether that changed anything. */
  restore(): boolean {
    return this.entries.filter(restoreEntry).length > 0;
  }

  save(): void {
    for (const entry of this.entries) {
      const { text } = entry.setting;
      if (text === entry.known) continue;
      entry.known = text;
      address.set(entry.key, text === entry.byDefault && !entry.isSuggested ? undefined : text);
    }
  }

  /** Gives a setting the default that suits new data. A value that the visitor chose stays, or returns once it can. */
  suggest(setting: Setting, byDefault: string | number): void {
    const entry = this.entries.find((each) => each.setting === setting)!;
    restoreEntry(Object.assign(entry, { byDefault: `${byDefault}`, isSuggested: true }));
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
