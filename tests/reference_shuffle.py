"""The seeded shufflers, written from docs/reference/shuffling.md and not from the package."""

WORD = 2**64 - 1


def mix(x):
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB & WORD
    return x ^ x >> 31


def rotate(x, by):
    return (x << by | x >> 64 - by) & WORD


def xoshiro(a, b, c, d):
    while True:
        yield rotate(a + d & WORD, 23) + a & WORD
        a, b, c, d = a ^ d ^ b, b ^ c ^ a, c ^ a ^ b << 17 & WORD, rotate(d ^ b, 45)


def generator(seed, stream):
    w = [stream, mix(seed)]
    for i in range(1, 6):
        w.append(mix(w[-2] + mix(w[-1] + i * 0x9E3779B97F4A7C15 & WORD) & WORD))
    return xoshiro(*w[-4:])


def scaled(word, bits, bound):
    """The draw, or None if the word is rejected."""
    draw, low = divmod(word * bound, 2**bits)
    return draw if low >= 2**bits % bound else None


def below(words, bound):
    return next(d for word in words if (d := scaled(word >> 32, 32, bound)) is not None)


def deck(seed):
    words, cards = generator(seed, WORD), list(range(52))
    for at in range(52):
        other = at + below(words, 52 - at)
        cards[at], cards[other] = cards[other], cards[at]
    return cards


def deal_many(n, cards, seed, dead=(), stream=0):
    spare = generator(seed, stream)
    lanes = [generator(next(spare), next(spare)) for _ in range(8)]
    rows = []
    while len(rows) < n:
        left = [[card for card in range(52) if card not in dead] for _ in range(64)]
        block = [[] for _ in range(64)]
        for _ in range(cards):
            words = [next(lane) for lane in lanes * 2]
            for hand, live in enumerate(left):
                draw = scaled(words[hand // 4] >> 16 * (hand % 4) & 0xFFFF, 16, len(live))
                block[hand].append(live.pop(below(spare, len(live)) if draw is None else draw))
        rows += block
    return rows[:n]
