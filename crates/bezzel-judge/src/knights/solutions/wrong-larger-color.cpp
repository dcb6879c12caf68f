// Wrong: knights on one color never attack each other, but a mix of both can be larger.
#include <algorithm>
#include <cstdio>

int main() {
    int n = 0, m = 0, x, y;
    scanf("%d %d", &n, &m);
    int left[2] = {(n * n + 1) / 2, n * n / 2};
    while (m-- && scanf("%d %d", &x, &y) == 2) left[(x + y) % 2]--;
    printf("%d\n", std::max(left[0], left[1]));
}
