// Hopcroft and Karp's matching between the two colors, with boxed numbers as students write it.
import java.util.*;

public class Main {
    static Map<Integer, List<Integer>> edges = new TreeMap<>();
    static int[] mate, level;

    static boolean augment(int u) {
        int here = level[u];
        level[u] = -1;
        for (int v : edges.get(u))
            if (mate[v] < 0 || (level[mate[v]] == here + 1 && augment(mate[v]))) {
                mate[u] = v;
                mate[v] = u;
                return true;
            }
        return false;
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), answer = n * n - m;
        boolean[] removed = new boolean[n * n];
        while (m-- > 0) removed[(in.nextInt() - 1) * n + in.nextInt() - 1] = true;
        for (int u = 0; u < n * n; u++) {
            if (removed[u] || (u / n + u % n) % 2 == 1) continue;
            edges.put(u, new ArrayList<>());
            for (int r = Math.max(0, u / n - 2); r < Math.min(n, u / n + 3); r++)
                for (int c = Math.max(0, u % n - 2); c < Math.min(n, u % n + 3); c++)
                    if (Math.abs((r - u / n) * (c - u % n)) == 2 && !removed[r * n + c]) edges.get(u).add(r * n + c);
        }
        mate = new int[n * n];
        level = new int[n * n];
        Arrays.fill(mate, -1);
        for (int before = -1; before != answer; ) {
            before = answer;
            Queue<Integer> queue = new ArrayDeque<>();
            for (int u : edges.keySet()) {
                level[u] = mate[u] < 0 ? 0 : -1;
                if (mate[u] < 0) queue.add(u);
            }
            while (!queue.isEmpty()) {
                int u = queue.remove();
                for (int v : edges.get(u))
                    if (mate[v] >= 0 && level[mate[v]] < 0) {
                        level[mate[v]] = level[u] + 1;
                        queue.add(mate[v]);
                    }
            }
            for (int u : edges.keySet()) if (mate[u] < 0 && augment(u)) answer--;
        }
        System.out.println(answer);
    }
}
