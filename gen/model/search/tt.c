#include "model/search/tt.h"

#include <string.h>

#include "base/memory.h"
#include "spec/search_tables.h"

// Small, since the model waits longer for this table than for anything else.
typedef struct {
    uint64_t tag; // the key, and above it the epoch
    int16_t score;
    uint8_t depth, bound, to, from, placed, kind;
} Slot;

// The slots in DRAM follow those on the chip.
struct HashTable {
    size_t size, dram_size;
    int dram_depth;
    uint64_t epoch; // shifted to its place in a tag
    _Alignas(sizeof(Slot)) Slot slots[];
};

HashTable *tt_new(const Design *design) {
    size_t size = (size_t)1 << design->hash_index_bits;
    size_t dram_size = design->dram.index_bits ? (size_t)1 << design->dram.index_bits : 0;
    HashTable *table = allocate_in_huge_pages(sizeof *table + (size + dram_size) * sizeof(Slot));
    table->size = size;
    table->dram_size = dram_size;
    table->dram_depth = dram_depth(design->game);
    tt_clear(table);
    return table;
}

void tt_clear(HashTable *table) {
    table->epoch += (uint64_t)1 << KEY_BITS;
    bool wrapped = table->epoch == 0;
    memset(table->slots, 0, (table->size + (wrapped ? table->dram_size : 0)) * sizeof(Slot));
}

static int shift_mate(int score, int plies) {
    if (!is_mate_score(score))
        return score;
    return score > 0 ? score + plies : score - plies;
}

static bool uses_dram(const HashTable *table, int depth) {
    return table->dram_size && depth >= table->dram_depth;
}

static size_t place_in_dram(const HashTable *table, uint64_t key) {
    return table->size + (key & (table->dram_size - 1));
}

void tt_store(HashTable *table, uint64_t key, int ply, TtEntry entry) {
    Slot slot = {.tag = table->epoch | key,
                 .score = (int16_t)shift_mate(entry.score, ply),
                 .depth = (uint8_t)entry.depth,
                 .bound = (uint8_t)entry.bound,
                 .to = entry.move.to,
                 .from = entry.move.from,
                 .placed = entry.move.placed,
                 .kind = entry.move.kind};
    table->slots[key & (table->size - 1)] = slot;
    if (uses_dram(table, entry.depth))
        table->slots[place_in_dram(table, key)] = slot;
}

void tt_prefetch(const HashTable *table, uint64_t key, int depth) {
    __builtin_prefetch(&table->slots[key & (table->size - 1)]);
    if (uses_dram(table, depth))
        __builtin_prefetch(&table->slots[place_in_dram(table, key)]);
}

bool tt_find(const HashTable *table, uint64_t key, int ply, int depth, TtEntry *entry) {
    const Slot *slot = &table->slots[key & (table->size - 1)];
    uint64_t tag = table->epoch | key;
    if (slot->tag != tag && uses_dram(table, depth) &&
        table->slots[place_in_dram(table, key)].tag == tag)
        slot = &table->slots[place_in_dram(table, key)];
    *entry = (TtEntry){
        .bound = slot->bound,
        .depth = slot->depth,
        .score = shift_mate(slot->score, -ply),
        .move = {.to = slot->to, .from = slot->from, .placed = slot->placed, .kind = slot->kind},
    };
    return slot->tag == tag;
}
