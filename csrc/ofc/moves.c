#include "ofc/moves.h"

#include "ofc/rules.h"

void pf_ofc_list_moves(const uint64_t *rows, uint64_t cards, pf_ofc_choice *choice) {
    /* For each pair of three cards: the ways to share it among the rows. */
    static const pf_ofc_move PAIRS[27] = {
        {{0, 0, 3}}, {{0, 1, 2}}, {{0, 2, 1}}, {{0, 3, 0}}, {{1, 0, 2}}, {{2, 0, 1}}, {{1, 2, 0}},
        {{2, 1, 0}}, {{3, 0, 0}}, {{0, 0, 5}}, {{0, 1, 4}}, {{0, 4, 1}}, {{0, 5, 0}}, {{1, 0, 4}},
        {{4, 0, 1}}, {{1, 4, 0}}, {{4, 1, 0}}, {{5, 0, 0}}, {{0, 0, 6}}, {{0, 2, 4}}, {{0, 4, 2}},
        {{0, 6, 0}}, {{2, 0, 4}}, {{4, 0, 2}}, {{2, 4, 0}}, {{4, 2, 0}}, {{6, 0, 0}}};
    static const uint8_t SIZE[8] = {0, 1, 1, 2, 1, 2, 2, 3};
    int subsets = 1, count = 0, room[3];
    choice->subsets[0] = 0;
    for (; cards; cards &= cards - 1, subsets *= 2)
        for (int i = 0; i < subsets; i++)
            choice->subsets[subsets + i] = choice->subsets[i] | (cards & (0 - cards));
    for (int row = 0; row < 3; row++)
        room[row] = pf_ofc_row_size(row) - (int)pf_popcount(rows[row]);
    choice->street = (10 - room[0] - room[1] - room[2]) / 2;

    if (subsets == 32) {
        choice->street = 0;
        for (unsigned top = 0; top < 32; top++)
            for (unsigned middle = 0; middle < 32 && pf_popcount(top) <= 3; middle++)
                if (!(top & middle))
                    choice->moves[count++] = (pf_ofc_move){
                        {(uint8_t)top, (uint8_t)middle, (uint8_t)(31 ^ top ^ middle)}};
    } else {
        for (int m = 0; m < 27; m++) {
            const uint8_t *takes = PAIRS[m].takes;
            choice->moves[count] = PAIRS[m];
            count += (SIZE[takes[0]] <= room[0]) & (SIZE[takes[1]] <= room[1]) &
                     (SIZE[takes[2]] <= room[2]);
        }
    }
    choice->count = count;
}
