// Hopcroft and Karp's matching between the two colors.
#include <cstdio>
#include <vector>
using namespace std;

const int MAX = 200 * 200;
vector<int> edges[MAX];
int mate[MAX], level[MAX];
bool removed[MAX];

bool augment(int u) {
    int here = level[u];
    level[u] = -1;
    for (int v : edges[u])
        if (mate[v] < 0 || (level[mate[v]] == here + 1 && augment(mate[v]))) {
            mate[u] = v, mate[v] = u;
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
    for (int before = -1; before != answer;) {
        before = answer;
        vector<int> queue;
        for (int u : light) {
            level[u] = mate[u] < 0 ? 0 : -1;
            if (mate[u] < 0) queue.push_back(u);
        }
        for (size_t head = 0; head < queue.size(); head++)
            for (int v : edges[queue[head]])
                if (mate[v] >= 0 && level[mate[v]] < 0) {
                    level[mate[v]] = level[queue[head]] + 1;
                    queue.push_back(mate[v]);
                }
        for (int u : light) answer -= mate[u] < 0 && augment(u);
    }
    printf("%d\n", answer);
}
