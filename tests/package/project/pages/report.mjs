/** Shows what `work` gives, or the error that it throws, and posts that to the server. */
export async function report(work) {
  let result;
  try {
    result = await work();
  } catch (error) {
    result = { thrown: `${error.name}: ${error.message}` };
  }
  document.body.textContent = JSON.stringify(result);
  await fetch('/result', { method: 'POST', body: document.body.textContent });
}

/** The next message from a Worker or a port. */
export const nextMessage = (source) =>
  new Promise((resolve, reject) => {
    source.onmessage = ({ data }) => resolve(data);
    source.onerror = ({ message }) => reject(new Error(message));
  });
