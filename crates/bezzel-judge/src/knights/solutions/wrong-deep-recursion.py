# Wrong: an augmenting path can be far longer than Python's limit on recursion.
import sys

n, m, *rest = map(int, sys.stdin.read().split())
squares = {(x, y) for x in range(1, n + 1) for y in range(1, n + 1)} - set(zip(rest[::2], rest[1::2], strict=True))
LEAPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
mate = {}


def augment(square, seen):
    for dx, dy in LEAPS:
        other = (square[0] + dx, square[1] + dy)
        if other in squares and other not in seen:
            seen.add(other)
            if other not in mate or augment(mate[other], seen):
                mate[other] = square
                return True
    return False


print(len(squares) - sum(augment(square, set()) for square in sorted(squares) if sum(square) % 2))
