import { chunks, slide } from 'ndwindow';

console.log(JSON.stringify([...slide('abc', 2), ...chunks('abc', 2)]));
