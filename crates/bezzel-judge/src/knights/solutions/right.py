# Hopcroft and Karp's matching between the two colors.
import sys

sys.setrecursionlimit(100_000)
n, m, *rest = map(int, sys.stdin.read().split())
# With an odd width, a square's number has the parity of its color.
width = (n + 2) | 1
squares = {x * width + y for x in range(1, n + 1) for y in range(1, n + 1)}
squares -= {x * width + y for x, y in zip(rest[::2], rest[1::2], strict=True)}
leaps = [x * width + y for x in range(-2, 3) for y in range(-2, 3) if x * x + y * y == 5]
edges = {u: [u + leap for leap in leaps if u + leap in squares] for u in sorted(squares) if u % 2}
mate: dict[int, int] = {}


def augment(u: int, level: dict[int, int]) -> bool:
    here = level.pop(u)
    for v in edges[u]:
        if v not in mate or (level.get(mate[v]) == here + 1 and augment(mate[v], level)):
            mate[u], mate[v] = v, u
            return True
    return False


while True:
    free = [u for u in edges if u not in mate]
    levels, queue = dict.fromkeys(free, 0), list(free)
    for u in queue:
        for v in edges[u]:
            if v in mate and mate[v] not in levels:
                levels[mate[v]] = levels[u] + 1
                queue.append(mate[v])
    if not sum(augment(u, levels) for u in free):
        break
print(len(squares) - len(mate) // 2)
