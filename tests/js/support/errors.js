/** Expects `call` to throw exactly this kind of error, with a message that holds `text` or matches it. */
export function expectError(call, Kind, text) {
  expect(call).toThrow(
    expect.objectContaining({
      name: Kind.name,
      message: typeof text === 'string' ? expect.stringContaining(text) : expect.stringMatching(text),
    }),
  );
}

/** A test for each row of `[what is refused, call, kind of error, text of the message]`. */
export function testRefusals(rows) {
  for (const [what, call, Kind, text] of rows) test(`${what} is a ${Kind.name}`, () => expectError(call, Kind, text));
}
