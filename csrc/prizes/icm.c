/* Each place goes to one of the players left, with a chance in proportion to their stack. */
#include "api/icm.h"

#include <math.h>
#include <string.h>

#include "core/random.h"

#define MOST_STEPS 3e7 /* sets of players, times players */
#define MOST_EXACT_PLACES 24

static int in_limits(int players, int places) {
    return 1 <= places && places <= players && players <= PF_ICM_MOST_PLAYERS;
}

/* The most sets of one size that can stand ahead of a paid place, or 0 if there are too many. */
static size_t widest_layer(int players, int places) {
    if (!in_limits(players, places) || places > MOST_EXACT_PLACES)
        return 0;
    double sets = 1, all = 1, widest = 1;
    for (int size = 1; size < places; size++) {
        sets = sets * (players - size + 1) / size;
        all += sets;
        widest = sets > widest ? sets : widest;
    }
    return all * players <= MOST_STEPS ? (size_t)widest : 0;
}

size_t pf_icm_exact_room(int players, int places) {
    size_t widest = widest_layer(players, places);
    return widest ? 2 * widest + (size_t)(players + 1) * (size_t)(places + 1) : 0;
}

/* Sets of one size are numbered in colexicographic order: the members m1 < m2 < ... have the
 * number C(m1, 1) + C(m2, 2) + ... `choose` holds C(n, k) at n * row + k. */
typedef struct {
    const double *stacks, *choose;
    int players, row;
} field;

/* `ahead` is the set that took the first `size` places, and ends with `players`. Gives out the next
 * prize, and adds to the chance of each set that is larger by one, unless `larger` is NULL. */
static void fill_place(const field *f, const int *ahead, int size, double chance, double prize,
                       double *shares, double *larger) {
    double left = 0, others = 0;
    for (int gap = 0, player = 0; gap <= size; gap++, player++)
        for (; player < ahead[gap]; player++)
            left += f->stacks[player];
    for (int at = 0; larger && at < size; at++)
        others += f->choose[ahead[at] * f->row + at + 2];
    double per_chip = chance / left;
    for (int gap = 0, player = 0; gap <= size; gap++, player++) {
        for (; player < ahead[gap]; player++) {
            double next = per_chip * f->stacks[player];
            shares[player] += next * prize;
            if (larger)
                larger[(size_t)(others + f->choose[player * f->row + gap + 1])] += next;
        }
        if (larger) /* this member is below the players to come, so it keeps its own position */
            others += f->choose[player * f->row + gap + 1] - f->choose[player * f->row + gap + 2];
    }
}

static void next_set(int *members, int size) {
    int at = 0;
    for (; at + 1 < size && members[at] + 1 == members[at + 1]; at++)
        members[at] = at;
    members[at]++;
}

int pf_icm_exact(const double *stacks, int players, const double *prizes, int places, double *work,
                 double *shares) {
    size_t widest = widest_layer(players, places);
    if (!widest)
        return 0;
    double *chances = work, *larger = work + widest, *choose = work + 2 * widest;
    int row = places + 1;
    for (int n = 0; n <= players; n++) {
        choose[n * row] = 1;
        for (int k = 1; k < row; k++)
            choose[n * row + k] = n ? choose[(n - 1) * row + k - 1] + choose[(n - 1) * row + k] : 0;
    }
    field f = {.stacks = stacks, .choose = choose, .players = players, .row = row};
    memset(shares, 0, (size_t)players * sizeof *shares);
    chances[0] = 1;
    for (int size = 0; size < places; size++) {
        int ahead[MOST_EXACT_PLACES], last = size == places - 1;
        for (int at = 0; at < size; at++)
            ahead[at] = at;
        ahead[size] = players;
        memset(larger, 0, widest * sizeof *larger);
        for (size_t set = 0, sets = (size_t)choose[players * row + size]; set < sets; set++) {
            fill_place(&f, ahead, size, chances[set], prizes[size], shares, last ? NULL : larger);
            next_set(ahead, size);
        }
        double *spent = chances;
        chances = larger;
        larger = spent;
    }
    return 1;
}

size_t pf_icm_sample_room(int players) { return in_limits(players, 1) ? 5 * (size_t)players : 0; }

/* `tree` has the stacks from index `players` on, and each node before is the sum of its two
 * children. Draws a player by their stack, and takes them out. The sums are made afresh, since
 * subtracting a large stack would lose the small ones. */
static int draw_player(double *tree, int players, pf_rng *rng) {
    double target = (double)(pf_rng_next(rng) >> 11) * 0x1p-53 * tree[1];
    int node = 1;
    while (node < players) {
        node *= 2;
        if (target >= tree[node] && tree[node + 1] > 0)
            target -= tree[node++];
    }
    tree[node] = 0;
    for (int parent = node / 2; parent; parent /= 2)
        tree[parent] = tree[2 * parent] + tree[2 * parent + 1];
    return node - players;
}

/* At each place of one drawn order, all who are left are credited with their chance of its prize.
 * That varies far less than paying the prize to the one who was drawn. `per_chip` gets the credit
 * for each chip of each stack. */
static void credit_order(double *tree, int players, const double *prizes, int places, pf_rng *rng,
                         double *per_chip) {
    double so_far = 0;
    for (int place = 0; place < places; place++) {
        so_far += prizes[place] / tree[1];
        per_chip[draw_player(tree, players, rng)] = so_far;
    }
    for (int player = 0; player < players; player++)
        if (tree[players + player] > 0)
            per_chip[player] = so_far;
}

int pf_icm_sample(const double *stacks, int players, const double *prizes, int places,
                  uint64_t seed, int samples, double *work, double *shares, double *errors) {
    if (!in_limits(players, places) || samples < 2)
        return 0;
    size_t bytes = (size_t)players * sizeof *work;
    double *whole = work, *tree = work + 2 * players, *per_chip = work + 4 * players;
    whole[0] = 0;
    memcpy(whole + players, stacks, bytes);
    for (int node = players - 1; node; node--)
        whole[node] = whole[2 * node] + whole[2 * node + 1];
    memset(shares, 0, bytes);
    memset(errors, 0, bytes);
    pf_rng rng;
    pf_rng_seed(&rng, seed, 0);
    for (int sample = 0; sample < samples; sample++) {
        memcpy(tree, whole, 2 * bytes);
        credit_order(tree, players, prizes, places, &rng, per_chip);
        double weight = 1.0 / (sample + 1);
        for (int first = 0, end = 0; first < players; first = end) {
            double sum = per_chip[end++];
            while (end < players && stacks[end] == stacks[first])
                sum += per_chip[end++];
            /* Welford's running mean, and sum of squared deviations. */
            double credit = stacks[first] * sum / (end - first), step = credit - shares[first];
            shares[first] += step * weight;
            errors[first] += step * (credit - shares[first]);
        }
    }
    for (int player = 0; player < players; player++) {
        if (player && stacks[player] == stacks[player - 1]) {
            shares[player] = shares[player - 1];
            errors[player] = errors[player - 1];
        } else {
            errors[player] = sqrt(errors[player] / samples / (samples - 1));
        }
    }
    return 1;
}
