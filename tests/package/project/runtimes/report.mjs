import { writeFileSync } from 'node:fs';
import { tour } from '../tour.mjs';

export function report(nd, utils, { openFile }) {
  writeFileSync('rows.npy', nd.toNpy(nd.arange(6)));
  const file = openFile('rows.npy');
  console.log(JSON.stringify({ ...tour(nd, utils), file: file.read(2, 4).toArray() }));
  file.close();
}
