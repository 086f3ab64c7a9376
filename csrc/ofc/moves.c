#include "ofc/moves.h"

#include "ofc/rules.h"

void pf_ofc_list_moves(const uint64_t *rows, uint64_t cards, pf_ofc_choice *choice) {
    /* For each pair of three cards: the ways to share it among the rows. */
    static const pf_ofc_move PAIRS[27] = {
        {{0, 0, 3}}, {{0, 1, 2}}, {{0, 2, 1}}, {{0, 3, 0}}, {{1, 0, 2}}, {{2, 0, 1}}, {{1, 2, 0}},
        {{2, 1, 0}}, {{3, 0, 0}}, {{0, 0, 5}}, {{0, 1, 4}}, {{0, 4, 1}}, {{0, 5, 0}}, {{1, 0, 4}},
        {{4, 0, 1}}, {{1, 4, 0}}, {{4, 1, 0}}, {{5, 0, 0}}, {{0, 0, 6}}, {{0, 2, 4}}, {{0, 4, 2}},
        {{0, 6, 0}}, {{2, 0, 4}}, {{4, 0, 2}}, {{2, 4, 0}}, {{4, 2, 0}}, {{6, 0, 0}}};
    /* By row, and by its room up to two cards: a bit for each of a pair's nine ways that fits. */
    static const uint32_t FITS[3][3] = {
        {0x00F, 0x0FF, 0x1FF}, {0x131, 0x1F7, 0x1FF}, {0x1C8, 0x1FE, 0x1FF}};
    static const uint32_t SUBSETS_UP_TO[3] = {0x01, 0x17, 0x7F}; /* so many of three cards */
    int subsets = 1, count = 0, placed = 0;
    uint32_t fitting = UINT32_MAX;
    choice->subsets[0] = 0;
    for (; cards; cards &= cards - 1, subsets *= 2)
        for (int i = 0; i < subsets; i++)
            choice->subsets[subsets + i] = choice->subsets[i] | (cards & (0 - cards));
    for (int row = 0; row < 3; row++) {
        const int length = (int)pf_popcount(rows[row]), room = pf_ofc_row_size(row) - length;
        fitting &= FITS[row][room < 2 ? room : 2];
        choice->taken[row] = SUBSETS_UP_TO[room < 2 ? room : 2];
        placed += length;
    }
    choice->street = pf_ofc_street(placed);

    if (placed) {
        for (fitting |= fitting << 9 | fitting << 18; fitting; fitting &= fitting - 1)
            choice->moves[count++] = PAIRS[pf_ctz(fitting)];
    } else {
        choice->taken[0] = 0;
        choice->taken[1] = choice->taken[2] = UINT32_MAX;
        for (unsigned top = 0; top < 32; top++)
            for (unsigned middle = 0; middle < 32 && pf_popcount(top) <= 3; middle++)
                if (!(top & middle)) {
                    choice->taken[0] |= UINT32_C(1) << top;
                    choice->moves[count++] = (pf_ofc_move){
                        {(uint8_t)top, (uint8_t)middle, (uint8_t)(31 ^ top ^ middle)}};
                }
    }
    choice->count = count;
    const pf_ofc_move last = choice->moves[count - 1];
    for (int spare = 0; spare < PF_OFC_SPARE_MOVES; spare++)
        choice->moves[count + spare] = last;
}
