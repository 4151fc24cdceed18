import * as parallel from 'ndwindow/parallel';
import { tourOfCores } from './tour.mjs';

console.log(JSON.stringify(await tourOfCores(parallel)));
