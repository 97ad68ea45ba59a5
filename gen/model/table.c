#include "model/table.h"

#include <string.h>

#include "base/memory.h"
#include "plan/design.h"

typedef struct {
    uint64_t key;
    Finding finding;
} Entry;

struct HashTable {
    size_t size;
    Entry entries[];
};

HashTable *table_new(int index_bits) {
    HashTable *table = allocate(1, sizeof *table + (sizeof(Entry) << index_bits));
    table->size = (size_t)1 << index_bits;
    return table;
}

void table_clear(HashTable *table) {
    memset(table->entries, 0, table->size * sizeof(Entry));
}

bool is_mate_score(int score) {
    return score >= SCORE_MATE_BOUND || score < -SCORE_MATE_BOUND;
}

static int shift_mate(int score, int plies) {
    if (!is_mate_score(score))
        return score;
    return score > 0 ? score + plies : score - plies;
}

void table_store(HashTable *table, uint64_t key, int ply, Finding finding) {
    finding.score = shift_mate(finding.score, ply);
    table->entries[key & (table->size - 1)] = (Entry){key, finding};
}

bool table_find(const HashTable *table, uint64_t key, int ply, Finding *finding) {
    const Entry *entry = &table->entries[key & (table->size - 1)];
    *finding = entry->finding;
    finding->score = shift_mate(finding->score, -ply);
    return entry->key == key;
}
