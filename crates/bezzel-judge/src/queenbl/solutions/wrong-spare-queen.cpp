// Wrong: it always places two queens.
#include <cstdio>
#include <cstdlib>
using namespace std;

int grid[8][8];

bool attacks(int queen, int r, int c) {
    int dr = abs(queen / 8 - r), dc = abs(queen % 8 - c);
    return (dr || dc) && (!dr || !dc || dr == dc);
}

// A queen in the way of another attacks along the same line, so blocking changes nothing.
bool stalemates(int a, int b, int r, int c) {
    if (a == 8 * r + c || b == 8 * r + c || attacks(a, r, c) || attacks(b, r, c)) return false;
    for (int y = r - 1; y <= r + 1; y++)
        for (int x = c - 1; x <= c + 1; x++) {
            if (y < 0 || y > 7 || x < 0 || x > 7 || (y == r && x == c)) continue;
            if (!attacks(a, y, x) && !attacks(b, y, x)) return false;
        }
    return true;
}

void place(int r, int c) {
    for (int gap = 1; gap < 64; gap++)
        for (int a = 0; a + gap < 64; a++)
            if (stalemates(a, a + gap, r, c)) {
                grid[a / 8][a % 8] = grid[(a + gap) / 8][(a + gap) % 8] = 2;
                return;
            }
}

int main() {
    int cases = 0, r, c;
    scanf("%d", &cases);
    while (cases-- && scanf("%d %d", &r, &c) == 2) {
        for (int at = 0; at < 64; at++) grid[at / 8][at % 8] = 0;
        grid[r - 1][c - 1] = 1;
        place(r - 1, c - 1);
        for (int at = 0; at < 64; at++) printf("%d%c", grid[at / 8][at % 8], at % 8 == 7 ? '\n' : ' ');
    }
}
