import java.util.Scanner;

public class Main {
    static final int TAKEN = 2, HIT = 1;
    static int rows, columns;

    static boolean inside(int r, int c) {
        return r >= 0 && r < rows && c >= 0 && c < columns;
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        StringBuilder out = new StringBuilder();
        for (int number = 1; (rows = in.nextInt()) > 0; number++) {
            columns = in.nextInt();
            byte[][] board = new byte[rows][columns];
            int[][][] lists = new int[3][][];
            for (int kind = 0; kind < 3; kind++) {
                lists[kind] = new int[in.nextInt()][2];
                for (int[] at : lists[kind]) board[at[0] = in.nextInt() - 1][at[1] = in.nextInt() - 1] = TAKEN;
            }
            for (int dr = -2; dr <= 2; dr++)
                for (int dc = -2; dc <= 2; dc++) {
                    if (dr * dr + dc * dc == 5)
                        for (int[] at : lists[1])
                            if (inside(at[0] + dr, at[1] + dc)) board[at[0] + dr][at[1] + dc] |= HIT;
                    if (dr * dr + dc * dc <= 2)
                        for (int[] at : lists[0])
                            for (int r = at[0] + dr, c = at[1] + dc; inside(r, c) && board[r][c] < TAKEN; r += dr, c += dc)
                                board[r][c] = HIT;
                }
            int safe = 0;
            for (byte[] row : board) for (byte square : row) safe += square == 0 ? 1 : 0;
            out.append("Board ").append(number).append(" has ").append(safe).append(" safe squares.\n");
        }
        System.out.print(out);
    }
}
