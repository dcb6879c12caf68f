/* The textbook count of n queens: three masks, and half of the first row by mirror symmetry. */
#include <stdio.h>
#include <stdlib.h>

static unsigned all;

static unsigned long long count(unsigned columns, unsigned left, unsigned right) {
    if (columns == all) return 1;
    unsigned long long found = 0;
    for (unsigned open = all & ~(columns | left | right); open; open &= open - 1) {
        unsigned bit = open & -open;
        found += count(columns | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return found;
}

int main(int argc, char **argv) {
    int n = argc > 1 ? atoi(argv[1]) : 8;
    all = (1u << n) - 1;
    unsigned long long found = 0;
    for (int column = 0; 2 * column < n; column++) {
        unsigned bit = 1u << column;
        found += (2 * column + 1 == n ? 1 : 2) * count(bit, bit << 1, bit >> 1);
    }
    printf("%llu\n", found);
    return 0;
}
