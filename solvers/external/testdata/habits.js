// A var function with no export, the judge's global queues, and prints.
console.log("12 34");
let calls = 0;
const descend = (depth) => depth && descend(depth - 1) + 1;

var shortestPathAllKeys = function (grid) {
  calls++;
  console.log(grid.length, "rows");
  process.stdout.write("56");
  if (grid[0] === "@calls") return calls;
  if (grid[0] === "@deep") return descend(500000);
  if (grid[0] === "@crash") throw new RangeError("no such cell");
  if (grid[0] === "@eat") return Array.from({ length: 4096 }, () => new Array(1 << 14).fill(0.5)).length;
  if (grid[0] === "@loop") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30000);
  if (grid[0] === "@none") return;

  const all = new Set(grid.join("").match(/[a-z]/g)).size;
  const top = grid.findIndex((row) => row.includes("@"));
  const open = calls % 2 ? new Queue() : new MinPriorityQueue((state) => state[3]);
  const seen = new Set();
  for (open.enqueue([top, grid[top].indexOf("@"), "", 0]); !open.isEmpty(); ) {
    let [r, c, keys, moves] = open.dequeue();
    const cell = grid[r]?.[c] ?? "#";
    if (cell === "#" || (/[A-Z]/.test(cell) && !keys.includes(cell.toLowerCase()))) continue;
    if (/[a-z]/.test(cell) && !keys.includes(cell)) keys = [...keys, cell].sort().join("");
    if (keys.length === all) return moves;
    if (seen.size === seen.add(`${r} ${c} ${keys}`).size) continue;
    for (const d of [-1, 1]) open.enqueue([r + d, c, keys, moves + 1]).enqueue([r, c + d, keys, moves + 1]);
  }
  return -1;
};
