/* The fast paths of poker_fast/cli/hand_layouts.py and of parse_many. Their plain twin, the grammar
 * in poker_fast/cards.py, decides every hand left here. */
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

/* Reads the card at *text, which is before `end`, and steps past it, or returns -1. */
static int read_card(const uint8_t **text, const uint8_t *end) {
    const uint8_t *at = *text;
    int ten = end - at > 1 && at[0] == '1' && at[1] == '0', rank = ten ? RANK | 8 : MEANING[at[0]];
    at += 1 + ten;
    if (!(rank & RANK) || at == end)
        return -1;
    int suit = MEANING[at[0]];
    if (end - at > 2 && at[0] == 0xE2 && at[1] == 0x99 && (at[2] & 0xF8) == 0xA0) {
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
            int card = read_card(&at, stop);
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

/* Reads the usual spelling, in which cards are two letters each and `pitch` bytes apart. It has no
 * branch on a card. */
PF_INLINE int read_evenly(const uint8_t *at, int pitch, int cards, uint8_t *row) {
    unsigned ranks = RANK, suits = SUIT, gaps = GAP;
    uint64_t mask = 0, sum = 0; /* these differ if a card is given twice */
    for (int i = 0; i < cards; i++, at += pitch) {
        unsigned rank = MEANING[at[0]], suit = MEANING[at[1]], card = 4 * (rank & 15) + (suit & 3);
        ranks &= rank;
        suits &= suit;
        gaps &= pitch == 3 && i ? MEANING[at[-1]] : GAP;
        mask |= UINT64_C(1) << card;
        sum += UINT64_C(1) << card;
        row[i] = (uint8_t)card;
    }
    return ranks && suits && gaps && mask == sum;
}

static int read_freely(const uint8_t *at, const uint8_t *end, int cards, uint8_t *row) {
    uint64_t mask = 0;
    int count = 0;
    while (at < end) {
        if (MEANING[*at] == GAP) {
            at++;
            continue;
        }
        int card = read_card(&at, end);
        if (card < 0 || count == cards || mask >> card & 1)
            return 0;
        mask |= UINT64_C(1) << card;
        row[count++] = (uint8_t)card;
    }
    return count == cards;
}

/* Parses one hand. If it cannot, it marks the row as odd, for Python to parse, and returns 1. */
PF_INLINE size_t parse_hand(const uint8_t *at, size_t size, int cards, uint8_t *row) {
    if ((size == 2 * (size_t)cards && read_evenly(at, 2, cards, row)) ||
        (size == 3 * (size_t)cards - 1 && read_evenly(at, 3, cards, row)) ||
        (size <= PF_PLAIN_LINE && read_freely(at, at + size, cards, row)))
        return 0;
    row[0] = PF_LINE_IS_ODD;
    return 1;
}

size_t pf_parse_lines(const char *text, size_t size, size_t n, int cards, uint8_t *rows) {
    const uint8_t *at = (const uint8_t *)text, *last = at + size;
    size_t odd = 0;
    if (cards < 1 || cards > 52)
        return n;
    for (size_t i = 0; i < n; i++, rows += cards) {
        const uint8_t *end = memchr(at, '\n', (size_t)(last - at));
        odd += parse_hand(at, (size_t)((end ? end : last) - at), cards, rows);
        at = end ? end + 1 : last;
    }
    return odd;
}

size_t pf_parse_spans(const char *text, size_t size, const int64_t *starts, const int64_t *ends,
                      size_t n, int cards, uint8_t *rows) {
    size_t odd = 0;
    if (cards < 1 || cards > 52)
        return n;
    for (size_t i = 0; i < n; i++, rows += cards) {
        uint64_t start = (uint64_t)starts[i], end = (uint64_t)ends[i];
        if (start > end || end > size)
            start = end = 0;
        odd += parse_hand((const uint8_t *)text + start, (size_t)(end - start), cards, rows);
    }
    return odd;
}
