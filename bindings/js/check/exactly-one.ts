// The types of options of which a call needs exactly one.

/** The options with exactly one of these keys. */
export type WithOneOf<Options, Key extends keyof Options> = Options &
  { [One in Key]: Record<One, NonNullable<Options[One]>> & Partial<Record<Exclude<Key, One>, undefined>> }[Key];

type KeysInDoubt<Given, Key> = {
  [One in Key & keyof Given]: undefined extends Given[One] ? (Given[One] extends undefined ? never : One) : never;
}[Key & keyof Given];

/**
 * `Given`, if its type leaves open which of the keys it has, as that of a variable declared with the interface of the
 * options does. Only the run can refuse such a value.
 */
export type LeftOpen<Given, Key> = Given & ([KeysInDoubt<Given, Key>] extends [never] ? never : unknown);
