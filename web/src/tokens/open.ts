// Opens a token file for the jobs, and says in a visitor's words why one cannot be opened.
import { openSource, type ArraySource, type DType } from 'ndwindow';
import { messageOf, shapeText } from '../ui/format.js';

/** A file on the device, or an absolute URL. */
export type Origin = File | string;

/** How to read a file that has no .npy header. */
export interface RawLayout {
  dtype: DType;
  /** In bytes. */
  offset?: number;
}

/** The server learns neither the page's address nor its cookies. */
const fetchAnonymously = (url: string, init: RequestInit): Promise<Response> =>
  fetch(url, { ...init, credentials: 'omit', referrerPolicy: 'no-referrer' });

export const open = (origin: Origin, raw?: RawLayout): Promise<ArraySource> =>
  openSource(origin, { ...raw, fetch: fetchAnonymously });

/** Opens a file as .npy if its first bytes or its name say so, and else as `raw`. Its tokens are one axis of integers. */
export async function openEither(origin: Origin, raw: RawLayout): Promise<{ tokens: ArraySource; isRaw: boolean }> {
  const npy = await open(origin).catch((error) => {
    if (!(error instanceof TypeError && error.message.includes('needs dtype'))) throw error;
  });
  const tokens = npy ?? (await open(origin, raw));
  if (!tokens.dtype.includes('int')) {
    throw new TypeError(`The file holds ${tokens.dtype} values, and tokens are integers. Series charts such a file.`);
  }
  if (tokens.shape.length !== 1) {
    throw new RangeError(
      `The file has shape ${shapeText(tokens.shape)}, and tokens lie along one axis. Save it flat, with ravel().`,
    );
  }
  return { tokens, isRaw: !npy };
}

/** Browsers give one error for CORS and for a server that is down. A request whose reply stays unread tells them apart. */
async function whyFetchFailed(url: string): Promise<string> {
  const { host, protocol } = new URL(url);
  try {
    await fetchAnonymously(url, { method: 'HEAD', mode: 'no-cors', cache: 'no-store' });
    return `${host} answers, but does not let this page read the answer (CORS). Check the URL, and that the server sends Access-Control-Allow-Origin. Or download the file, and drop it here.`;
  } catch {
    const isMixed = protocol === 'http:' && location.protocol === 'https:';
    return `${host} cannot be reached. ${isMixed ? 'A page on https may not read an http URL.' : 'Check the URL and the connection.'}`;
  }
}

/** Throws `error`, which came of reading `origin`, as the page should show it. */
export async function explain(error: unknown, origin: Origin): Promise<never> {
  const isFetchFailure = typeof origin === 'string' && error instanceof Error && error.cause instanceof TypeError;
  const message = isFetchFailure ? await whyFetchFailed(origin) : messageOf(error).replace(/^openSource: /, '');
  throw new Error(message[0].toUpperCase() + message.slice(1), { cause: error });
}
