/* The fast path of poker_fast/cli/hand_layouts.py, whose plain twin decides every line left here.
 */
#include <string.h>

#include "api/text.h"
#include "core/tables.h"

enum { RANK = 0x10, SUIT = 0x20, GAP = 0x40 };

#define LETTER(capital, meaning) [capital] = meaning, [capital + 'a' - 'A'] = meaning

/* clang-format off */
static const uint8_t MEANING[256] = {
    ['2'] = RANK | 0, ['3'] = RANK | 1, ['4'] = RANK | 2, ['5'] = RANK | 3,
    ['6'] = RANK | 4, ['7'] = RANK | 5, ['8'] = RANK | 6, ['9'] = RANK | 7,
    LETTER('T', RANK | 8), LETTER('J', RANK | 9), LETTER('Q', RANK | 10),
    LETTER('K', RANK | 11), LETTER('A', RANK | 12),
    LETTER('C', SUIT | 0), LETTER('D', SUIT | 1), LETTER('H', SUIT | 2), LETTER('S', SUIT | 3),
    [' '] = GAP, ['\t'] = GAP, [','] = GAP, [';'] = GAP, ['|'] = GAP, ['-'] = GAP, ['\''] = GAP,
    ['"'] = GAP, ['['] = GAP, [']'] = GAP, ['('] = GAP, [')'] = GAP, ['{'] = GAP, ['}'] = GAP,
};
/* clang-format on */

static const uint8_t SYMBOL_SUITS[8] = {3, 2, 1, 0, 3, 2, 1, 0}; /* from U+2660 */

/* Reads the card at *text and steps past it, or returns -1. No test matches the '\n' that ends the
 * line, so none reads beyond it. */
static int read_card(const uint8_t **text) {
    const uint8_t *at = *text;
    int ten = at[0] == '1' && at[1] == '0', rank = ten ? RANK | 8 : MEANING[at[0]];
    if (!(rank & RANK))
        return -1;
    at += 1 + ten;
    int suit = MEANING[at[0]];
    if (at[0] == 0xE2 && at[1] == 0x99 && (at[2] & 0xF8) == 0xA0) {
        suit = SUIT | SYMBOL_SUITS[at[2] & 7];
        at += 2;
    }
    *text = at + 1;
    return suit & SUIT ? 4 * (rank & 15) + (suit & 3) : -1;
}

/* The closing quote of a quoted cell, or NULL unless the cell ends there and holds no other. */
static const uint8_t *closing_quote(const uint8_t *cell, const uint8_t *end, uint8_t delimiter) {
    const uint8_t *quote = memchr(cell + 1, '"', (size_t)(end - cell - 1));
    return quote && (quote + 1 == end || quote[1] == delimiter) ? quote : NULL;
}

static int read_line(const uint8_t *at, const uint8_t *end, uint8_t delimiter, uint64_t columns,
                     size_t width, uint8_t *row, uint64_t *mask) {
    int count = 0;
    if (delimiter && (*at == '#' || *at == ' '))
        return 0; /* perhaps a comment, in a column that is not read */
    for (size_t column = 0; at < end; at++, column++, columns >>= 1) {
        const uint8_t *stop = end;
        if (delimiter) {
            const uint8_t *from = *at == '"' ? closing_quote(at, end, delimiter) : at;
            if (!from)
                return 0;
            stop = memchr(from, delimiter, (size_t)(end - from));
            stop = stop ? stop : end;
            if (column >= width && stop > at)
                return 0;
            if (!(columns & 1))
                at = stop;
        }
        while (at < stop) {
            if (MEANING[*at] == GAP) {
                at++;
                continue;
            }
            int card = read_card(&at);
            if (card < 0 || count == 7 || *mask & pf_tables.card_bit[card])
                return 0;
            *mask |= pf_tables.card_bit[card];
            row[count++] = (uint8_t)card;
        }
        at = stop;
    }
    return count > 0;
}

size_t pf_read_hands(const char *text, size_t size, char delimiter, uint64_t columns, size_t width,
                     size_t most, uint8_t *rows, uint64_t *masks) {
    const uint8_t *at = (const uint8_t *)text, *last = at + size, *end;
    size_t line = 0;
    for (; line < most && (end = memchr(at, '\n', (size_t)(last - at))) != NULL; at = end + 1) {
        uint8_t *row = memset(rows + 8 * line, PF_ROW_PADDING, 8);
        uint64_t mask = 0;
        if (end > at && (end - at > PF_PLAIN_LINE ||
                         !read_line(at, end, (uint8_t)delimiter, columns, width, row, &mask))) {
            row[0] = PF_LINE_IS_ODD;
            mask = 0;
        }
        masks[line++] = mask;
    }
    return line;
}
