#include "model/board/key.h"

#include "base/memory.h"

static const uint64_t KEY_MASK = ((uint64_t)1 << KEY_BITS) - 1;

struct Zobrist {
    int held_count, held_types[MAX_TYPES];
    uint64_t in_hand[SIDES][MAX_TYPES][UINT8_MAX + 1]; // by how many are held
    uint64_t on_square[MAX_PIECES][MAX_SQUARES];
};

// The finalizer of SplitMix64.
static uint64_t key_of_entry(uint64_t entry) {
    uint64_t x = entry * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return (x ^ x >> 31) & KEY_MASK;
}

// The finalizer of MurmurHash3.
static uint64_t digit_of(uint32_t index) {
    uint32_t x = (index ^ index >> 16) * 0x85ebca6b;
    x = (x ^ x >> 13) * 0xc2b2ae35;
    return (x ^ x >> 16) % (1U << KEY_DIGIT_BITS);
}

// As cm_serial_key has it.
static uint64_t serial_key(const Game *game, int entry) {
    int entries = SIDES << (bits_for(game->type_count + 1) + bits_for(game->square_count));
    uint64_t key = 0;
    for (int i = 0; i < KEY_BITS / KEY_DIGIT_BITS; i++)
        key |= digit_of((uint32_t)((entry + i) % entries)) << (KEY_DIGIT_BITS * i);
    return key;
}

static void fill_keys(Zobrist *zobrist, const Design *design, int side, int type) {
    const Game *game = design->game;
    for (int square = 0; square < game->square_count; square++) {
        int entry = (type * SIDES + side) << bits_for(game->square_count) | square;
        zobrist->on_square[piece_of(side, type)][square] =
            design->table_movegen ? serial_key(game, entry) : key_of_entry((uint64_t)entry);
    }
}

static uint64_t rotate(uint64_t key, int bits) {
    return (key << bits | key >> (KEY_BITS - bits)) & KEY_MASK;
}

// The hands' counters lie above the state. What passes KEY_BITS wraps around, spread a little more
// on each lap.
static uint64_t key_of_hand_bit(int place) {
    uint64_t key = (uint64_t)1 << place % KEY_BITS;
    for (int lap = 0; lap < place / KEY_BITS; lap++)
        key ^= rotate(key, 11) ^ rotate(key, 29);
    return key;
}

#define COUNT_LOW_BITS(name, type, has, identity, ...)                                             \
    place += (identity) == KEYED_LOW ? WIDTH_##type(game) : 0;

static void fill_hands(Zobrist *zobrist, const Game *game) {
    int place = 0;
    CHIP_STATE_FIELDS(COUNT_LOW_BITS)
    for (int side = WHITE; side < SIDES; side++)
        for (int type = 1; type <= game->type_count; type++) {
            uint64_t *keys = zobrist->in_hand[side][type];
            for (int bit = 0; bit < hand_counter_bits(game, type); bit++, place++)
                for (int count = 0; count < 1 << bit; count++)
                    keys[count | 1 << bit] = keys[count] ^ key_of_hand_bit(place);
        }
}

Zobrist *zobrist_new(const Design *design) {
    const Game *game = design->game;
    Zobrist *zobrist = allocate(1, sizeof *zobrist);
    for (int type = 1; type <= game->type_count; type++) {
        fill_keys(zobrist, design, WHITE, type);
        fill_keys(zobrist, design, BLACK, type);
        if (hand_counter_bits(game, type))
            zobrist->held_types[zobrist->held_count++] = type;
    }
    fill_hands(zobrist, game);
    return zobrist;
}

uint64_t squares_key_of(const Zobrist *zobrist, const Position *position) {
    uint64_t key = 0;
    for (int square = 0; square < position->game->square_count; square++)
        key ^= zobrist->on_square[position->board[square]][square];
    return key;
}

uint64_t squares_key_after(const Zobrist *zobrist, uint64_t key, const Effects *effects) {
    for (int i = 0; i < effects->square_count; i++)
        key ^= zobrist->on_square[effects->squares[i].piece][effects->squares[i].square];
    return key;
}

#define PACK_FIELD(name, type, has, identity, ...)                                                 \
    if ((identity) == KEYED_LOW) {                                                                 \
        low |= (uint64_t)BITS_##type(position->name) << low_bits;                                  \
        low_bits += WIDTH_##type(game);                                                            \
    } else if ((identity) == KEYED_HIGH && (has)) {                                                \
        high_bits += WIDTH_##type(game);                                                           \
        high |= (uint64_t)BITS_##type(position->name) << (KEY_BITS - high_bits);                   \
    }

uint64_t position_key(const Zobrist *zobrist, const Position *position, uint64_t squares_key) {
    const Game *game = position->game;
    uint64_t low = 0, high = 0;
    int low_bits = 0, high_bits = 0;
    CHIP_STATE_FIELDS(PACK_FIELD)
    for (int i = 0; i < zobrist->held_count; i++)
        for (int side = WHITE, type = zobrist->held_types[i]; side < SIDES; side++)
            low ^= zobrist->in_hand[side][type][position->hands[side][type]];
    return squares_key ^ low ^ high;
}
