/** The views that take files. */
type Taker = 'image' | 'series' | 'text' | 'windows';

const PICTURE = /\.(png|jpe?g|webp|gif|svg|avif|bmp|ico|tiff?|hei[cf])$/i;
const TOKENS = /\.bin$/i;
/** NumPy's files may hold tokens as well as a table. */
const TOKENS_OR_TABLE = /\.np[yz]$/i;
/** Workbooks too, so that the view for tables says why it cannot read them. */
const TABLE = /\.(csv|tsv|xlsx?|ods)$/i;
/** A `.txt` or `.dat` file may as well be a table as prose. */
const TABLE_OR_TEXT = /\.(txt|dat)$/i;
const TEXT = /\.(md|markdown|rst|json|log)$/i;

function takerOf({ name, type }: Pick<File, 'name' | 'type'>, inSight: string): Taker {
  if (type.startsWith('image/') || PICTURE.test(name)) return 'image';
  if (TOKENS.test(name)) return 'windows';
  if (TOKENS_OR_TABLE.test(name)) return inSight === 'windows' ? inSight : 'series';
  if (TABLE.test(name)) return 'series';
  if (TABLE_OR_TEXT.test(name)) return inSight === 'series' ? inSight : 'text';
  if (type.startsWith('text/') || TEXT.test(name)) return 'text';
  return inSight === 'image' || inSight === 'series' ? inSight : 'text';
}

/** The view for files that are dropped on the view `inSight`. A mixture goes to Text, which alone takes several. */
export function viewFor(files: readonly Pick<File, 'name' | 'type'>[], inSight: string): Taker {
  const [first, ...others] = new Set(files.map((file) => takerOf(file, inSight)));
  return others.length === 0 ? first : 'text';
}
