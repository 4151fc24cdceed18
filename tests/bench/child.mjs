// Runs one workload, job or study, and prints its figures as JSON. A process each keeps the plain loops monomorphic.
import * as nd from 'ndwindow';
import * as parallel from 'ndwindow/parallel';
import { cores, measureCores } from './cores.mjs';
import { measure } from './measure.mjs';
import { studies } from './studies.mjs';

const name = process.argv[2];
const figures =
  name in studies ? studies[name](nd) : name in cores ? measureCores(nd, parallel, name) : measure(nd, name);
console.log(JSON.stringify(await figures));
