# The board is one string with a border of taken squares, so that each line is a slice.
import sys

numbers = map(int, sys.stdin.read().split())
board = 0
while rows := next(numbers):
    columns, board = next(numbers), board + 1
    width = columns + 4
    taken = bytearray(b"\1" * 2 * width + (b"\1\1" + bytes(columns) + b"\1\1") * rows + b"\1" * 2 * width)
    queens, knights, pawns = (
        [(next(numbers) + 1) * width + next(numbers) + 1 for _ in range(next(numbers))] for _ in range(3)
    )
    for square in queens + knights + pawns:
        taken[square] = 1
    unsafe = bytearray(taken)
    for square in knights:
        for leap in (width - 2, width + 2, 2 * width - 1, 2 * width + 1):
            unsafe[square + leap] = unsafe[square - leap] = 1
    for square in queens:
        for step in (1, width - 1, width, width + 1, -1, 1 - width, -width, -width - 1):
            end = square + step * (max(rows, columns) + 2)
            reach = taken[square + step : max(end, 0) : step].index(1)
            unsafe[square + step : square + step * (reach + 1) : step] = b"\1" * reach
    print(f"Board {board} has {unsafe.count(0)} safe squares.")
