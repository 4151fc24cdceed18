const errorLike = (Kind, text) =>
  expect.objectContaining({
    name: Kind.name,
    message: typeof text === 'string' ? expect.stringContaining(text) : expect.stringMatching(text),
  });

/** Expects `call` to throw exactly this kind of error, with a message that holds `text` or matches it. */
export function expectError(call, Kind, text) {
  expect(call).toThrow(errorLike(Kind, text));
}

/** The same for a promise. */
export const expectRejection = (promise, Kind, text) => expect(promise).rejects.toEqual(errorLike(Kind, text));

/** A test for each row of `[what is refused, call, kind of error, text of the message]`. */
export function testRefusals(rows) {
  for (const [what, call, Kind, text] of rows) test(`${what} is a ${Kind.name}`, () => expectError(call, Kind, text));
}

/** The same for calls that give a promise, and so must not throw. */
export function testRejections(rows) {
  for (const [what, call, Kind, text] of rows)
    test(`${what} is a ${Kind.name}`, () => expectRejection(call(), Kind, text));
}
