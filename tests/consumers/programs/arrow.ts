// An Apache Arrow list column as a ragged array, and back.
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
  type Vector,
} from 'apache-arrow';
import { ragged, raggedWindows, tokenize } from 'ndwindow';

const type = new List(new Field('item', new Int32()));

function rowsOf(column: Vector<List<Int32>>) {
  const [{ children, valueOffsets, length }] = column.data;
  const values: Int32Array = children[0].values;
  // Arrow pads its buffers.
  return ragged(values, valueOffsets.subarray(0, length + 1));
}

const written = new Table({ tokens: vectorFromArray([[1, 2, 3], [], [4, 5], [6, 7, 8, 9]], type) });
const column = tableFromIPC<{ tokens: List<Int32> }>(tableToIPC(written)).getChild('tokens');
if (column === null) throw new Error('the table lost its column');
const rows = rowsOf(column);
const cut = raggedWindows(rows, 3);

const { ids } = tokenize(['to be', 'or not to be']);
const child = makeData({ type: new Int32(), data: ids.values.data });
const back = makeVector(makeData({ type, length: ids.length, valueOffsets: ids.offsets, child }));

console.log(
  JSON.stringify({
    rows: rows.toArray(),
    shared: rows.values.base.buffer === column.data[0].children[0].values.buffer,
    sliced: rowsOf(column.slice(2)).toArray(),
    windows: { values: cut.windows.toArray(), rows: [...cut.rows] },
    back: back.toJSON(),
  }),
);
