const nd = require('ndwindow');
const files = require('ndwindow/node');
const utils = require('ndwindow/utils');

import('./report.mjs').then(({ report }) => report(nd, utils, files));
