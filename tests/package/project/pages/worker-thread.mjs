import { nd, takeTour } from './unbundled.mjs';

const { data } = nd.windows(Int32Array.of(1, 2, 3), 2).copy();
postMessage({ transferred: data }, [data.buffer]);
// Giving a result away takes nothing from the module.
postMessage({ tour: takeTour() });
