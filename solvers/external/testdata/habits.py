# The judge's names without imports, prints at top level and in the call, and a block for running it alone.
print("12 34")
calls = 0


@lru_cache(None)
def descend(depth):
    return depth and descend(depth - 1) + 1


class Solution:
    def __init__(self):
        self.seen = defaultdict(lambda: inf)

    def shortestPathAllKeys(self, grid: List[str]) -> int:
        global calls
        calls += 1
        print("56", end="")
        if grid[0] == "@calls":
            return calls
        if grid[0] == "@deep":
            return descend(100000) * 5
        if grid[0] == "@crash":
            raise IndexError("no such cell")
        if grid[0] == "@eat":
            return len([b"x" * 2**20 + bytes(i) for i in range(512)])
        if grid[0] == "@loop":
            __import__("time").sleep(30)
        if grid[0] == "@none":
            return None

        assert bisect_left([1, 3], 2) == bisect.bisect([1, 3], 2) == pow(3, 2, 4)
        assert Counter("aa")["a"] == len(collections.deque("ab"))
        cells = {(r, c): grid[r][c] for r, c in product(range(len(grid)), range(len(grid[0])))}
        wanted = frozenset(cells.values()) & frozenset(ascii_lowercase)
        heap = [(0, place, "") for place in cells if cells[place] == "@"]
        while heap:
            moves, (r, c), keys = heappop(heap)
            if len(keys) == len(wanted):
                return moves
            for place in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                cell = cells.get(place, "#")
                held = "".join(sorted(wanted & {*keys, cell}))
                if cell != "#" and (not cell.isupper() or cell.lower() in keys) and moves + 1 < self.seen[place, held]:
                    self.seen[place, held] = moves + 1
                    heapq.heappush(heap, (moves + 1, place, held))
        return -1


if __name__ == "__main__":
    print(Solution().shortestPathAllKeys(input().split()))
