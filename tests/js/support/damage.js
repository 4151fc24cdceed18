// Damage to text that a parser is to read.
import fc from 'fast-check';
import { among, between, listOf } from './arbitraries.js';

/** Up to three edits within `length` characters, each of which puts one of `words` in place of up to two of them. */
export const anyEdits = (length, words) =>
  listOf(fc.tuple(fc.noBias(between(0, length)), between(0, 2), among(['', ...words])), 0, 3);

export const edited = (text, edits) =>
  edits.reduce((part, [at, cut, word]) => part.slice(0, at) + word + part.slice(at + cut), text);
