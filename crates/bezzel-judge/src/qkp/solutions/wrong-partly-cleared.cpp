// Wrong: the last row is not cleared between cases.
#include <cstdio>
#include <cstring>
#include <vector>
using namespace std;

const int MAX = 1002;
bool taken[MAX][MAX], hit[MAX][MAX];
int n, m;

bool inside(int r, int c) { return r >= 1 && r <= n && c >= 1 && c <= m; }

vector<pair<int, int>> readList() {
    int k = 0;
    scanf("%d", &k);
    vector<pair<int, int>> list(k);
    for (auto &[r, c] : list) {
        scanf("%d %d", &r, &c);
        taken[r][c] = true;
    }
    return list;
}

int main() {
    for (int board = 1; scanf("%d %d", &n, &m) == 2 && n; board++) {
        for (int r = 0; r < n; r++) memset(taken[r], 0, MAX), memset(hit[r], 0, MAX);
        auto queens = readList();
        auto knights = readList();
        auto pawns = readList();
        for (auto [r, c] : knights)
            for (int dr = -2; dr <= 2; dr++)
                for (int dc = -2; dc <= 2; dc++)
                    if (dr * dr + dc * dc == 5 && inside(r + dr, c + dc)) hit[r + dr][c + dc] = true;
        for (auto [r, c] : queens)
            for (int dr = -1; dr <= 1; dr++)
                for (int dc = -1; dc <= 1; dc++)
                    for (int y = r + dr, x = c + dc; inside(y, x) && !taken[y][x]; y += dr, x += dc) hit[y][x] = true;
        int safe = 0;
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= m; c++) safe += !taken[r][c] && !hit[r][c];
        printf("Board %d has %d safe squares.\n", board, safe);
    }
}
