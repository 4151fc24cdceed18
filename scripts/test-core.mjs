// Builds the core natively, with the sanitizers where the compiler has them, and runs doctest and the C++ example.
// Arguments go to doctest: npm run test:core -- --test-case='*boundary*'
import { join } from 'node:path';
import { buildFolder, configureNative } from './lib/cmake.mjs';
import { run } from './lib/run.mjs';

const folder = configureNative();
buildFolder(folder);
run(join(folder, 'ndwindow_example'), [], { stdio: 'inherit' });
run(join(folder, 'tests', 'core', 'ndwindow_tests'), process.argv.slice(2), { stdio: 'inherit' });
