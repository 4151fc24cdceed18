// Runs one workload, job or study, and prints its figures as JSON. A process each keeps the plain loops monomorphic.
import * as nd from 'ndwindow';
import { measure } from './measure.mjs';
import { studies } from './studies.mjs';

const name = process.argv[2];
console.log(JSON.stringify(await (name in studies ? studies[name](nd) : measure(nd, name))));
