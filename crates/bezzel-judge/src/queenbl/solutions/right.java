import java.util.Scanner;

class Stalemate {
    static boolean attacks(int queen, int square) {
        int dr = Math.abs(queen / 8 - square / 8), dc = Math.abs(queen % 8 - square % 8);
        return queen != square && (dr == 0 || dc == 0 || dr == dc);
    }

    // A queen in the way of another attacks along the same line, so blocking changes nothing.
    static boolean stalemates(int a, int b, int king) {
        for (int square = 0; square < 64; square++) {
            boolean isNear = Math.abs(square / 8 - king / 8) < 2 && Math.abs(square % 8 - king % 8) < 2;
            if (isNear && (attacks(a, square) || attacks(b, square)) == (square == king)) return false;
        }
        return a != king && b != king;
    }

    // The same square twice if one queen is enough.
    static int[] queens(int king) {
        for (int gap = 0; ; gap++)
            for (int a = 0; a + gap < 64; a++)
                if (stalemates(a, a + gap, king)) return new int[] {a, a + gap};
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        StringBuilder out = new StringBuilder();
        for (int cases = in.nextInt(); cases > 0; cases--) {
            int king = 8 * (in.nextInt() - 1) + in.nextInt() - 1;
            int[] queens = queens(king);
            for (int at = 0; at < 64; at++)
                out.append(at == king ? 1 : at == queens[0] || at == queens[1] ? 2 : 0).append(at % 8 == 7 ? '\n' : ' ');
        }
        System.out.print(out);
    }
}
