const parallel = require('ndwindow/parallel');

import('./tour.mjs').then(async ({ tourOfCores }) => console.log(JSON.stringify(await tourOfCores(parallel))));
