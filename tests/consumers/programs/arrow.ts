// Apache Arrow columns as inputs, and a ragged array as a list column.
import {
  Field,
  Int32,
  List,
  makeData,
  makeVector,
  Table,
  tableFromIPC,
  tableToIPC,
  vectorFromArray,
} from 'apache-arrow';
import { ragged, raggedWindows, rollingBy, tokenize } from 'ndwindow';

const type = new List(new Field('item', new Int32()));

const written = new Table({ tokens: vectorFromArray([[1, 2, 3], [], [4, 5], [6, 7, 8, 9]], type) });
const column = tableFromIPC<{ tokens: List<Int32> }>(tableToIPC(written)).getChild('tokens');
if (column === null) throw new Error('the table lost its column');
const rows = ragged(column);
const cut = raggedWindows(rows, 3);

const { ids } = tokenize(['to be', 'or not to be']);
const child = makeData({ type: new Int32(), data: ids.values.data });
const back = makeVector(makeData({ type, length: ids.length, valueOffsets: ids.offsets, child }));

const prices = vectorFromArray([20, 5, null, 24], new Int32());
const dates = vectorFromArray([0, 0, 1, 2].map((time) => new Date(time)));
const groups = vectorFromArray(['a', 'b', 'a', 'a']);
const means: number[] = rollingBy(prices, dates, 3, { groups }).mean().toArray();

console.log(
  JSON.stringify({
    rows: rows.toArray(),
    shared: rows.values.base.buffer === column.data[0].children[0].values.buffer,
    sliced: ragged(column.slice(2)).toArray(),
    windows: { values: cut.windows.toArray(), rows: [...cut.rows] },
    means,
    back: back.toJSON(),
  }),
);
