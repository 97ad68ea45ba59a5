// The size of an engine with the table move generator.
#pragma once

#include "plan/board.h"
#include "plan/design.h"

// What the generator adds to an engine, in place of the cell array.
int table_generator_luts(const Design *design);

// Of the whole engine but its hash table.
int table_block_rams(const Design *design, Family family);
