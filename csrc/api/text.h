/* Reads hands from text in bulk. */
#ifndef PF_API_TEXT_H
#define PF_API_TEXT_H

#include <stddef.h>
#include <stdint.h>

#define PF_ROW_PADDING 52  /* pads a row */
#define PF_LINE_IS_ODD 53  /* begins the row of a line that is left to the caller */
#define PF_PLAIN_LINE 1024 /* a line of more bytes is odd */

/* Reads up to `most` lines of UTF-8, each ended by '\n', and returns how many. A line gives a row
 * of eight bytes (its 0 to 7 cards, then padding) and a mask. One that is not plainly distinct
 * cards is marked as odd, with a mask of 0: the caller has the full grammar, and the messages.
 *
 * With a `delimiter` the lines are CSV, and only the columns whose bits are set are read. A line
 * with anything past the first `width` columns is odd. */
size_t pf_read_hands(const char *text, size_t size, char delimiter, uint64_t columns, size_t width,
                     size_t most, uint8_t *rows, uint64_t *masks);

/* These read n hands of `cards` cards each, into rows of as many bytes, and return how many are
 * odd. In the first a hand is a line; the last needs no '\n', and any that are lacking are odd. In
 * the second, hand i is the bytes from starts[i] up to ends[i], and odd if they are not all there.
 */
size_t pf_parse_lines(const char *text, size_t size, size_t n, int cards, uint8_t *rows);
size_t pf_parse_spans(const char *text, size_t size, const int64_t *starts, const int64_t *ends,
                      size_t n, int cards, uint8_t *rows);

#endif
