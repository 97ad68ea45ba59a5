// The model's hash table, entry for entry like the one behind cm_probe, in one tier or two.
#pragma once

#include "model/board/position.h"
#include "model/search/score.h"

typedef struct {
    Bound bound;
    int depth, score;
    Move move;
} TtEntry;

typedef struct HashTable HashTable;

HashTable *tt_new(const Design *design); // the caller frees it with free()
void tt_clear(HashTable *table);

// Scores are as the search has them at `ply`; the table keeps mates as distances from the node.
void tt_store(HashTable *table, uint64_t key, int ply, TtEntry entry);

// Only a hint to the processor, that tt_find may soon follow.
void tt_prefetch(const HashTable *table, uint64_t key, int depth);

// `depth` is the node's, and says whether the DRAM is asked. On a miss, the entry is what the
// chip's own memory has in that place.
bool tt_find(const HashTable *table, uint64_t key, int ply, int depth, TtEntry *entry);
