/* The inner sums of tools/ofc_exact.py, for the first seat's fourth street. It knows no poker: the
 * boards come as places in a table of payoffs.
 *
 * Both boards have 11 cards. The first seat draws three and keeps the best two, and then the button
 * does. The button's draws that avoid four given cards are summed by inclusion and exclusion, from
 * sums over all its draws. */
#include <float.h>
#include <stdint.h>

#define WIDE 32 /* more than the unseen cards, and a whole number of vectors */

typedef int32_t endings[WIDE][WIDE]; /* [a][b] and [b][a] are the two ways to place a pair */

/* What one finished board of the first seat wins, once the button has chosen its best. */
typedef struct {
    float pair[WIDE][WIDE];                          /* from a pair that the button keeps */
    float with_two[WIDE][WIDE], with_one[WIDE], all; /* summed over its draws with those cards */
} sums;

static float least(float a, float b) { return a < b ? a : b; }

static float from_three(const sums *won, int a, int b, int c) {
    return least(won->pair[a][b], least(won->pair[a][c], won->pair[b][c]));
}

static void sum_draws(const float *payoffs, endings theirs, int cards, sums *won) {
    for (int a = 0; a < cards; a++)
        for (int b = 0; b < a; b++)
            won->pair[a][b] = won->pair[b][a] = least(payoffs[theirs[a][b]], payoffs[theirs[b][a]]);
    won->all = 0;
    for (int a = 0; a < cards; a++) {
        float with[WIDE] = {0};
        for (int c = 0; c < cards; c++)
            if (c != a)
                for (int b = 0; b < WIDE; b++)
                    with[b] += b == c ? 0 : from_three(won, a, c, b);
        won->with_one[a] = 0;
        for (int b = 0; b < WIDE; b++) {
            won->with_two[a][b] = with[b];
            won->with_one[a] += b != a && b < cards ? with[b] / 2 : 0;
        }
        won->all += won->with_one[a] / 3;
    }
}

/* The place of three different cards among all threes. `a` is above `b`. */
static int place_of(int a, int b, int c) {
    int high = c > a ? c : a, low = c < b ? c : b, middle = a + b + c - high - low;
    return high * (high - 1) * (high - 2) / 6 + middle * (middle - 1) / 2 + low;
}

/* Offers keeping `a` and `b` to each three that holds them, for each discard of the button's. */
static void offer(const sums *won, int a, int b, int cards, float (*restrict best)[WIDE]) {
    const float clear = won->all - won->with_one[a] - won->with_one[b] + won->with_two[a][b];
    float also[WIDE]; /* the draws with one more card, and neither of those */
    for (int c = 0; c < WIDE; c++)
        also[c] =
            won->with_one[c] - won->with_two[a][c] - won->with_two[b][c] + from_three(won, a, b, c);
    for (int c = 0; c < cards; c++) {
        if (c == a || c == b)
            continue;
        float *slot = best[place_of(a, b, c)];
        for (int d = 0; d < WIDE; d++) {
            float both = won->with_two[c][d] - from_three(won, a, c, d) - from_three(won, b, c, d);
            float sum = clear - also[c] - also[d] + both;
            slot[d] = sum > slot[d] ? sum : slot[d];
        }
    }
}

/* For each card that the button may have discarded, the first seat's winnings summed over all the
 * draws of both. `payoffs` has a row of `columns` for each of its `boards`. */
void sum_last_streets(const float *payoffs, int boards, int columns, endings mine, endings theirs,
                      int cards, double *by_discard) {
    static float best[WIDE * WIDE * WIDE / 6][WIDE];
    static sums won;
    for (int three = 0; three < place_of(cards, 1, 0); three++)
        for (int d = 0; d < WIDE; d++)
            best[three][d] = -FLT_MAX;
    for (int board = 0; board < boards; board++) {
        sum_draws(payoffs + (int64_t)board * columns, theirs, cards, &won);
        for (int a = 0; a < cards; a++)
            for (int b = 0; b < a; b++)
                if (mine[a][b] == board || mine[b][a] == board)
                    offer(&won, a, b, cards, best);
    }
    for (int d = 0; d < WIDE; d++)
        by_discard[d] = 0;
    for (int a = 0, three = 0; a < cards; a++)
        for (int b = 0; b < a; b++)
            for (int c = 0; c < b; c++, three++) {
                best[three][a] = best[three][b] = best[three][c] = 0;
                for (int d = 0; d < cards; d++)
                    by_discard[d] += best[three][d];
            }
}
