// Wrong: a maximal matching need not be a maximum one.
#include <cstdio>
#include <vector>
using namespace std;

const int MAX = 200 * 200;
vector<int> edges[MAX];
int mate[MAX];
bool removed[MAX];

int main() {
    int n = 0, m = 0, x, y;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < m && scanf("%d %d", &x, &y) == 2; i++) removed[(x - 1) * n + y - 1] = true;
    vector<int> light;
    for (int u = 0; u < n * n; u++) {
        mate[u] = -1;
        if (removed[u] || (u / n + u % n) % 2) continue;
        light.push_back(u);
        for (int dr = -2; dr <= 2; dr++)
            for (int dc = -2; dc <= 2; dc++) {
                int r = u / n + dr, c = u % n + dc;
                if (dr * dr + dc * dc == 5 && r >= 0 && r < n && c >= 0 && c < n && !removed[r * n + c])
                    edges[u].push_back(r * n + c);
            }
    }
    int answer = n * n - m;
    for (int u : light)
        for (int v : edges[u])
            if (mate[u] < 0 && mate[v] < 0) mate[u] = v, mate[v] = u, answer--;
    printf("%d\n", answer);
}
