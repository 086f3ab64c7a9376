// Checks a proof of a deal, as docs/reference/commitments.md defines it under "Scheme 2".
// It has its own SHA-256, because a page served over plain HTTP has no crypto.subtle.

/** @typedef {{position: number, card: number, salt: Uint8Array}} Opening */

const MAX_TEXT = 1 << 20;
const MAX_SEEDS = 64;
const MAX_SEED_BYTES = 1024;
const NAMES = [..."23456789TJQKA"]
  .flatMap((rank) => [..."cdhs"].map((suit) => rank + suit))
  .concat("X1", "X2");

/**
 * Returns the first 32 bits of the fractional part of a number's square or cube root. It uses whole
 * numbers, since browsers may round Math.cbrt differently.
 * @param {number} number
 * @param {bigint} degree
 */
function rootFraction(number, degree) {
  const scaled = BigInt(number) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 35n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= scaled) root |= bit;
  }
  return Number(root & 0xffffffffn);
}

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);
}
const INITIAL_STATE = PRIMES.slice(0, 8).map((prime) => rootFraction(prime, 2n));
const ROUND_CONSTANTS = PRIMES.map((prime) => rootFraction(prime, 3n));

/** @type {(word: number, by: number) => number} */
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/**
 * Returns the SHA-256 of the parts, joined.
 * @param {...ArrayLike<number>} parts
 * @returns {Uint8Array}
 */
export function sha256(...parts) {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  const padded = new Uint8Array(64 * Math.ceil((length + 9) / 64));
  let end = 0;
  for (const part of parts) {
    padded.set(part, end);
    end += part.length;
  }
  padded[end] = 0x80;
  const message = new DataView(padded.buffer);
  message.setUint32(padded.length - 8, Math.floor(length / 2 ** 29));
  message.setUint32(padded.length - 4, 8 * length);

  const state = Int32Array.from(INITIAL_STATE);
  const words = new Int32Array(64);
  for (let block = 0; block < padded.length; block += 64) {
    for (let i = 0; i < 16; i++) words[i] = message.getInt32(block + 4 * i);
    for (let i = 16; i < 64; i++) {
      const far = words[i - 15];
      const near = words[i - 2];
      const sigma0 = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
      const sigma1 = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
      words[i] = words[i - 16] + sigma0 + words[i - 7] + sigma1;
    }
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
      const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
      const first = h + sum1 + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[i] + words[i];
      const second = sum0 + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    [a, b, c, d, e, f, g, h].forEach((word, i) => (state[i] += word));
  }
  return Uint8Array.from([...state].flatMap(fourBytes));
}

/** @type {(word: number) => number[]} */
const fourBytes = (word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255);

/** @type {(text: string) => Uint8Array} */
const utf8 = (text) => new TextEncoder().encode(text);

/** @type {(bytes: Uint8Array) => string} */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {Uint8Array}
 */
function readHash(name, value) {
  if (typeof value !== "string" || !/^[0-9a-f]{64}$/i.test(value)) {
    throw new Error(`${name} must be 64 hex digits`);
  }
  return Uint8Array.from({ length: 32 }, (_, i) => parseInt(value.slice(2 * i, 2 * i + 2), 16));
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} least
 * @param {number} most
 * @returns {unknown[]}
 */
function readList(name, value, least, most) {
  if (!Array.isArray(value) || value.length < least || value.length > most) {
    throw new Error(`a proof must list from ${least} to ${most} ${name}`);
  }
  return value;
}

/** @param {unknown} seed */
function readSeed(seed) {
  // TextEncoder would silently replace half of a surrogate pair, so two seeds could act as one.
  if (typeof seed !== "string" || /\p{Surrogate}/u.test(seed)) {
    throw new Error("a seed must be valid Unicode text");
  }
  if (utf8(seed).length > MAX_SEED_BYTES) {
    throw new Error(`a seed is over ${MAX_SEED_BYTES} bytes in UTF-8`);
  }
  return seed;
}

/**
 * @param {any} saved
 * @param {number} size The number of cards in the deck.
 * @returns {Opening}
 */
function readOpening(saved, size) {
  const position = saved?.position;
  if (!Number.isInteger(position) || position < 0 || position >= size) {
    throw new Error(`a position must be a whole number from 0 to ${size - 1}`);
  }
  const card = NAMES.indexOf(saved.card);
  if (card < 0) throw new Error("a card must have a name such as As or Td");
  return { position, card, salt: readHash("a salt", saved.salt) };
}

/** @param {string} text */
function readProof(text) {
  if (typeof text !== "string" || text.length > MAX_TEXT) {
    throw new Error(`a proof is JSON text of at most ${MAX_TEXT} characters`);
  }
  let saved;
  try {
    saved = JSON.parse(text.trim());
  } catch {
    throw new Error("this is not a proof: it is not JSON");
  }
  if (saved?.format !== "poker_fast.proof") {
    throw new Error("this is not a proof: its format is not poker_fast.proof");
  }
  if (saved.version !== 1) throw new Error("this page reads only version 1 of a proof");
  const hashes = readList("hashes", saved.hashes, 52, NAMES.length);
  const size = hashes.length;
  return {
    commitment: readHash("the commitment", saved.commitment),
    seeds: readList("seeds", saved.seeds, 0, MAX_SEEDS).map(readSeed),
    hashes: hashes.map((hash) => readHash("a card's hash", hash)),
    openings: readList("cards", saved.cards, 0, size).map((card) => readOpening(card, size)),
  };
}

/**
 * Orders byte strings. Sorting the seeds as text would go by UTF-16, whose order differs.
 * @param {Uint8Array} left
 * @param {Uint8Array} right
 */
function compareBytes(left, right) {
  const at = left.findIndex((byte, i) => byte !== right[i]);
  return at < 0 || at >= right.length ? left.length - right.length : left[at] - right[at];
}

/**
 * Returns the committed hashes as the seeds permute them, which is the deck from its top.
 * @param {Uint8Array[]} hashes
 * @param {Uint8Array} commitment
 * @param {string[]} seeds
 */
function inDeckOrder(hashes, commitment, seeds) {
  const parts = [utf8("poker_fast shuffle 2"), commitment, ...seeds.map(utf8).sort(compareBytes)];
  const key = sha256(...parts.flatMap((part) => [fourBytes(part.length), part]));
  let number = BigInt(`0x${hex(sha256(key, [0]))}${hex(sha256(key, [1]))}`);
  const left = [...hashes];
  const deck = [];
  while (left.length) {
    const count = BigInt(left.length);
    deck.push(...left.splice(Number(number % count), 1));
    number /= count;
  }
  return deck;
}

/**
 * Checks a proof, and returns what it proves. Throws an Error if it is false or cannot be read.
 *
 * A proof shows only that it agrees with itself. The caller must check that `commitment` is the one
 * shown before the hand, that `seeds` has the player's own, and that `cards` are those dealt.
 * @param {string} text The proof's JSON.
 * @returns {{commitment: string, seeds: string[], cards: Map<number, string>}} `cards` gives a name
 *   such as "As" for each opened position, in order. The top of the deck is 0.
 */
export function verifyProof(text) {
  const { commitment, seeds, hashes, openings } = readProof(text);
  const found = hex(sha256(utf8("poker_fast deck 2"), ...hashes));
  if (found !== hex(commitment)) {
    throw new Error(`the cards' hashes give ${found}, not the commitment ${hex(commitment)}`);
  }
  if (new Set(hashes.map(hex)).size < hashes.length) {
    throw new Error("the dealer committed to one card twice: two hashes are equal");
  }
  const deck = inDeckOrder(hashes, commitment, seeds);
  /** @type {Map<number, string>} */
  const cards = new Map();
  for (const { position, card, salt } of openings) {
    const name = NAMES[card];
    if (card >= deck.length) throw new Error(`${name} is not in a deck of ${deck.length} cards`);
    if (hex(sha256(utf8("poker_fast card 2"), [card], salt)) !== hex(deck[position])) {
      throw new Error(`card ${position + 1} of the deck is not proved to be ${name}`);
    }
    if ([...cards.values()].includes(name)) throw new Error(`the proof opens ${name} twice`);
    cards.set(position, name);
  }
  return { commitment: found, seeds, cards: new Map([...cards].sort(([a], [b]) => a - b)) };
}
