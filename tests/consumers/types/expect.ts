// Each check holds twice: for the compiler, and for the value when the compiled file runs.
import type { DType } from 'ndwindow';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Exactly<Actual, Expected> = Same<Actual, Expected> extends true ? unknown : { inferred: Actual };

/** `typeOf(value).is<T>(true)` compiles only if the inferred type is exactly T. */
export function typeOf<Actual>(value: Actual) {
  return { is: <Expected>(proof: true & Exactly<Actual, Expected>) => proof && value };
}

/** `dtypeOf(x).is(...dtypes)` compiles only if x is typed as exactly these, and throws unless it has one of them. */
export function dtypeOf<X extends { readonly dtype: DType }>({ dtype }: X) {
  return {
    is<const Expected extends DType[]>(...expected: Expected & Exactly<X['dtype'], Expected[number]>) {
      if (!expected.includes(dtype)) throw new Error(`an array typed as ${expected.join(' or ')} is ${dtype}`);
    },
  };
}
