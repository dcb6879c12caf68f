// Wrong: each augmenting path wanders through most of the matched squares.
#include <cstdio>
#include <set>
#include <vector>
using namespace std;

const int MAX = 200 * 200;
vector<int> edges[MAX];
int mate[MAX];
bool removed[MAX];

set<int> seen;

bool augment(int u) {
    for (int v : edges[u])
        if (seen.insert(v).second && (mate[v] < 0 || augment(mate[v]))) {
            mate[v] = u;
            return true;
        }
    return false;
}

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
    for (int u : light) seen.clear(), answer -= augment(u);
    printf("%d\n", answer);
}
