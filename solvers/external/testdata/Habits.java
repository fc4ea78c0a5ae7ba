// A package clause, no imports, a helper class, a public class not named as the file, and state in fields.
package com.example.graphs;

class State {
    final int row, column, keys, moves;

    State(int row, int column, int keys, int moves) {
        this.row = row;
        this.column = column;
        this.keys = keys;
        this.moves = moves;
    }
}

public class Solution {
    static int calls;
    private final Set<Pair<Integer, Integer>> seen = new HashSet<>();
    private final Deque<State> open = new ArrayDeque<>();

    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1) + 1;
    }

    public int shortestPathAllKeys(String[] grid) throws InterruptedException {
        calls++;
        System.out.print("12 34\n56");
        if (grid[0].equals("@calls")) return calls;
        if (grid[0].equals("@deep")) return descend(500000);
        if (grid[0].equals("@crash")) throw new IllegalStateException("no such cell");
        if (grid[0].equals("@eat")) return new byte[512][1 << 20].length;
        if (grid[0].equals("@loop")) Thread.sleep(30000);

        int all = 0;
        for (int r = 0; r < grid.length; r++) {
            if (grid[r].contains("@")) open.add(new State(r, grid[r].indexOf('@'), 0, 0));
            for (char cell : grid[r].toCharArray()) all |= cell >= 'a' ? 1 << (cell - 'a') : 0;
        }
        while (!open.isEmpty()) {
            State s = open.poll();
            if (s.row < 0 || s.column < 0 || s.row >= grid.length || s.column >= grid[0].length()) continue;
            char cell = grid[s.row].charAt(s.column);
            if (cell == '#' || Character.isUpperCase(cell) && (s.keys >> (cell - 'A') & 1) == 0) continue;
            int keys = cell >= 'a' ? s.keys | 1 << (cell - 'a') : s.keys;
            if (keys == all) return s.moves;
            if (!seen.add(new Pair<>(s.row * 4096 + s.column, keys))) continue;
            for (int d = -1; d <= 1; d += 2) {
                open.add(new State(s.row + d, s.column, keys, s.moves + 1));
                open.add(new State(s.row, s.column + d, keys, s.moves + 1));
            }
        }
        return -1;
    }
}
