/* QKP as it is usually solved: a byte for each square, and a walk along each line. */
#include <stdio.h>
#include <string.h>

enum { SAFE, ATTACKED, OCCUPIED };
static char grid[1001][1001];

int main(int argc, char **argv) {
    static const int line[8][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    static const int leap[8][2] = {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}};
    int rows, columns, count[3], row[3][100], column[3][100];
    FILE *in = argc > 1 ? fopen(argv[1], "r") : stdin;
    for (int board = 1; in && fscanf(in, "%d %d", &rows, &columns) == 2 && rows; board++) {
        memset(grid, SAFE, sizeof grid);
        for (int kind = 0; kind < 3; kind++) {
            if (fscanf(in, "%d", &count[kind]) != 1) return 1;
            for (int i = 0; i < count[kind]; i++) {
                if (fscanf(in, "%d %d", &row[kind][i], &column[kind][i]) != 2) return 1;
                grid[row[kind][i]][column[kind][i]] = OCCUPIED;
            }
        }
        for (int kind = 0; kind < 2; kind++)
            for (int i = 0; i < count[kind]; i++)
                for (int d = 0; d < 8; d++) {
                    const int *step = kind ? leap[d] : line[d];
                    int r = row[kind][i] + step[0], c = column[kind][i] + step[1];
                    while (r >= 1 && r <= rows && c >= 1 && c <= columns && grid[r][c] != OCCUPIED) {
                        grid[r][c] = ATTACKED;
                        if (kind) break;
                        r += step[0];
                        c += step[1];
                    }
                }
        int safe = 0;
        for (int r = 1; r <= rows; r++)
            for (int c = 1; c <= columns; c++) safe += grid[r][c] == SAFE;
        printf("Board %d has %d safe squares.\n", board, safe);
    }
    return 0;
}
