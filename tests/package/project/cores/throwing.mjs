addEventListener('message', () => {
  throw new Error('broken');
});
