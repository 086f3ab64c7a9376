#!/bin/sh
# Fits the OFC quick player from scratch, and rewrites csrc/ofc/net/weights.c. Run it from the
# repository's root, with gcc or clang. The run is seeded, but it trades exact rounding for speed:
# another compiler or CPU gives other weights of the same strength.
set -eu
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd csrc
${CC:-cc} -O3 -std=c11 -march=native -ffast-math -I. -o "$work/fit" ../benchmarks/ofc_fit.c \
    ofc_quick.c ofc_quick_style.c ofc_quick_value.c tables.c value.c vector_tables.c dispatch.c \
    deal.c portable.c avx2.c avx512.c neon.c -lm
"$work/fit" "${1:-140000}" >"$work/weights.c"
cp "$work/weights.c" ofc_quick_weights.c
