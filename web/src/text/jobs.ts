export { batchDocuments } from './batches-job.js';
export { chunkDocuments } from './chunks-job.js';
export { readDocuments } from './read-job.js';
export { cutDocuments } from './windows-job.js';
