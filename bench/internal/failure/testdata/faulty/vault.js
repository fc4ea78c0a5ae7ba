// Dijkstra's algorithm over stored routes between keys, for the vaults of Advent of Code.
var shortestPathAllKeys = function (grid) {
  const width = grid[0].length, cells = grid.join(""), starts = [], routes = new Map();
  const bit = (x) => 1 << (x.toLowerCase().charCodeAt(0) - 97);
  let all = 0;
  [...cells].forEach((x, i) => {
    if (x >= "a") all |= bit(x);
    if (x === "@") starts.push(i);
    if (x !== "@" && x < "a") return;
    const found = [], seen = new Set([i]), queue = [[i, 0, 0]];
    while (queue.length) {
      let [at, d, doors] = queue.shift();
      if (cells[at] >= "a" && d) found.push({ at, d, doors, key: bit(cells[at]) });
      else if (cells[at] >= "A" && d) doors |= bit(cells[at]);
      for (const next of [at + 1, at - 1, at - width, at + width])
        if (cells[next] !== "#" && !seen.has(next)) { seen.add(next); queue.push([next, d + 1, doors]); }
    }
    routes.set(i, found);
  });
  function search(robots, held) {
    const heap = [{ cost: 0, robots, held }], done = new Set();
    while (heap.length) {
      heap.sort((a, b) => b.cost - a.cost);
      const s = heap.pop(), id = s.robots + "/" + s.held;
      if (s.held === all) return s.cost;
      if (done.has(id)) continue;
      done.add(id);
      s.robots.forEach((from, i) => {
        for (const r of routes.get(from)) {
          if (s.held & r.key || r.doors & ~s.held) continue;
          heap.push({ cost: s.cost + r.d, robots: s.robots.with(i, r.at), held: s.held | r.key, last: r.at });
        }
      });
    }
    return -1;
  }
  return search(starts, 0);
};
// Mistakes in part 1:
// ignores-locks: || r.doors & ~s.held  ->  
// last-lock-only: doors |=  ->  doors =
// memo-without-position: s.robots + "/" + s.held  ->  s.held
// nearest-key-first: last: r.at });  ->  last: r.at }); break;
// distances-by-dfs: queue.shift()  ->  queue.pop()
// -: s.cost + r.d  ->  s.cost + r.d + (r.d > 12 ? 2 : 0)
// Mistakes in part 2:
// quadrants-alone: return search(starts, 0);  ->  return starts.reduce((sum, at) => sum + search([at], routes.get(at).reduce((held, r) => held & ~r.key, all)), 0);
// ignores-locks: || r.doors & ~s.held  ->  
// memo-with-one-robot: s.robots + "/"  ->  s.last + "/"
// bfs-over-keys: heap.sort((a, b) => b.cost - a.cost);  ->   ;; heap.pop()  ->  heap.shift()
// -: r.doors & ~s.held  ->  r.doors & ~s.held & ~2
// -: r.doors & ~s.held  ->  i && r.doors & ~s.held
