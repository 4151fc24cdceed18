// What npyjs and geotiff read, as arrays.
import { fromArrayBuffer, writeArrayBuffer } from 'geotiff';
import { arange, array, toNpy } from 'ndwindow';
import { load } from 'npyjs';

const loaded = array(await load(toNpy(arange(4).reshape([2, 2]).transpose())));
const tiff = await fromArrayBuffer(writeArrayBuffer([1, 2, 3, 4, 5, 6], { height: 2, width: 3 }));
const bands = array(await tiff.readRasters());

console.log(JSON.stringify({ loaded: loaded.reshape(-1), bands: bands.shape }));
