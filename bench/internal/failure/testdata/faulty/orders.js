// Tries each next key, with a BFS for its distance, and remembers the cost of the rest.
var shortestPathAllKeys = function (grid) {
  const where = {};
  grid.forEach((row, r) => [...row].forEach((x, c) => (where[x] = [r, c])));
  const letters = Object.keys(where).filter((x) => x >= "a");
  function distance(from, to, held) {
    const seen = new Set([String(where[from])]), queue = [[...where[from], 0]];
    while (queue.length) {
      const [r, c, d] = queue.shift();
      if (grid[r][c] === to) return d;
      for (const next of [[r, c - 1], [r + 1, c], [r, c + 1], [r - 1, c]]) {
        const x = grid[next[0]]?.[next[1]] ?? "#";
        if (x === "#" || seen.has(String(next))) continue;
        if (x >= "A" && x <= "Z" && !held.includes(x.toLowerCase())) continue;
        seen.add(String(next));
        queue.push([...next, d + 1]);
      }
    }
    return Infinity;
  }
  const memo = new Map();
  function rest(at, held) {
    const left = letters.filter((x) => !held.includes(x));
    if (!left.length) return 0;
    if (memo.has(at + held)) return memo.get(at + held);
    let best = Infinity;
    for (const key of left) {
      const d = distance(at, key, held);
      if (d < Infinity) best = Math.min(best, d + rest(key, [...held, key].sort().join("")));
    }
    memo.set(at + held, best);
    return best;
  }
  const best = rest("@", "");
  return best === Infinity ? -1 : best;
};
// Mistakes:
// memo-without-position: at + held  ->  held
// visited-without-keys: at + held  ->  at
// visited-counts-keys: at + held  ->  at + held.length
// nearest-key-first: key of left  ->  key of left.sort((a, b) => distance(at, a, held) - distance(at, b, held) || 0).slice(0, 1)
// alphabetical-order: key of left  ->  key of left.sort().slice(0, 1)
// alphabetical-order: key of left  ->  key of left.sort() ;; .join("")));  ->  .join(""))); if (best < Infinity) break;
// distances-by-dfs: queue.shift()  ->  queue.pop()
// taken-keys-block: x === "#" ||  ->  x === "#" || held.includes(x) ||
// taken-keys-block: x === "#" ||  ->  x === "#" || x >= "a" && x !== to ||
// one-route-per-pair: where[from], 0]]  ->  where[from], 0, true]] ;; [r, c, d] =  ->  [r, c, d, ok] = ;; return d;  ->  return ok ? d : Infinity; ;; if (x >= "A" && x <= "Z" && !held.includes(x.toLowerCase())) continue;  ->  const shut = x >= "A" && x <= "Z" && !held.includes(x.toLowerCase()); ;; d + 1]  ->  d + 1, ok && !shut]
// distances-cached-without-keys: const d = distance(at, key, held);  ->  const d = (memo[at + key] ??= distance(at, key, held));
// locks-never-open: x.toLowerCase()  ->  x
// unsolvable-not-handled: ? -1 : best  ->  ? 2147483647 : best
// returns-to-start: return 0;  ->  return distance(at, "@", held);
// -: key of left  ->  key of left.sort((a, b) => distance(at, b, held) % 99 - distance(at, a, held) % 99 || 0).slice(0, 1)
// -: key of left  ->  key of left.sort().reverse().slice(0, 2)
// -: at + held  ->  (held.length === 2 ? "" : at) + held
// -: d + rest(  ->  d + (key === "b" && at === "c") + rest(
