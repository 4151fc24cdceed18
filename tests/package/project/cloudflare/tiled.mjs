import { arange, mapTiles, openSource } from 'ndwindow';

arange(1);

export default {
  async fetch() {
    const source = await openSource(new Blob([Uint8Array.of(1, 2, 3)]), { dtype: 'uint8' });
    // The wait is long enough for mapTiles to pause for the event loop.
    const slowly = (tiles) => new Promise((resolve) => setTimeout(resolve, 30, tiles));
    return Response.json(await mapTiles(source, 2, slowly).then((result) => result.toArray(), String));
  },
};
