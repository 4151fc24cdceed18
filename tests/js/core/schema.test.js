import { parameterFault } from '../../../scripts/lib/generate.mjs';

const copy = { name: 'copy', names: 'from, to' };

test('the build takes a function whose header has the parameters that the schema lists', () => {
  expect(parameterFault(copy, 'void copy(Context& context, const Array& from,\n  const Array& to);')).toBeUndefined();
});

test('the build refuses parameters of one type that have changed places', () => {
  expect(parameterFault(copy, 'void copy(Context& context, const Array& to, const Array& from);')).toBe(
    'the schema lists copy(from, to), but its header declares (to, from)',
  );
});
