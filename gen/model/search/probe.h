// The search's side of the hash table: the twin of cm_probe.
#pragma once

#include "model/search/searcher.h"

// The key leaves en passant out, so a node where it is possible keeps away from the table.
bool probe_is_possible(const Searcher *s, const Node *node);

// Sets the node's best move and tt_protected. BOUND_NONE unless the entry decides the node.
// On a miss, `entry` is zeroed.
Bound probe(const Searcher *s, Node *node, TtEntry *entry);

void probe_store(Searcher *s, const Node *node);
