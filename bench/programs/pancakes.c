/* A plain IDA* for pancakes, under the gap bound. It tries flips from the smallest up, as fewest
 * does, and works out a child's bound before it flips.
 *
 * It reads a stack a line from standard input, from the top and counting from 1, and prints their
 * lengths and the seconds taken. */
#include "timing.h"

enum {
    MOST_PANCAKES = 255
};

static int gap(int one, int other) {
    return abs(one - other) > 1;
}

static void flip(int *stack, int top) {
    for (int low = 0, high = top - 1; low < high; low++, high--) {
        int kept = stack[low];
        stack[low] = stack[high];
        stack[high] = kept;
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): a level for each move */
static bool descend(int *stack, int count, int last, int gaps, int left) {
    for (int top = 2; gaps > 0 && top <= count; top++) {
        int after = gaps + gap(stack[0], stack[top]) - gap(stack[top - 1], stack[top]);
        if (after < left && top != last) {
            flip(stack, top);
            if (descend(stack, count, top, after, left - 1)) {
                return true;
            }
            flip(stack, top);
        }
    }
    return gaps == 0;
}

int main(void) {
    int stack[MOST_PANCAKES + 1];
    double start = seconds_now();
    printf("{\"moves\":[");
    for (int count, done = 0; (count = read_numbers(stack, MOST_PANCAKES)) > 0; done++) {
        int gaps = 0;
        stack[count] = count + 1;
        for (int at = 0; at < count; at++) {
            gaps += gap(stack[at], stack[at + 1]);
        }
        int length = gaps;
        while (!descend(stack, count, 0, gaps, length)) {
            length++;
        }
        printf("%s%d", done ? "," : "", length);
    }
    printf("],\"seconds\":%g}\n", seconds_now() - start);
    return 0;
}
