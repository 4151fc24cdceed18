export { which as findProgram } from '../../scripts/lib/run.mjs';
