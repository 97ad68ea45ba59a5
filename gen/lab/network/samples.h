// A corpus as the trainer wants it: inputs, the tables' scores, and labels.
#pragma once

#include "game/network.h"
#include "lab/network/corpus.h"
#include "model/board/effects.h"

enum { MAX_SAMPLE_CHANGES = USUAL_SQUARE_CHANGES + 1 };
enum { MAX_FAMILY_SAMPLES = 1 + MAX_ASIDES };

// A position, given by how it differs from its family's. Inputs are as White sees them.
typedef struct {
    float label;                          // the share of a point that the side to move can expect
    int16_t tables;                       // the score that the network corrects
    uint16_t changes[MAX_SAMPLE_CHANGES]; // inputs: those removed, and then those added
    uint16_t pieces;                      // on the board
    uint8_t removed, change_count, side;
} Sample;

// A position of a game: its own sample, or those that lie one move away.
typedef struct {
    size_t first_input, first_sample;
    int input_count, sample_count;
} SampleFamily;

typedef struct {
    SampleFamily *families;
    size_t count, capacity;
} FamilyList;

typedef struct {
    const Game *game;
    FamilyList training, validation; // from different games
    Sample *samples;
    uint16_t *inputs;
    size_t sample_count, sample_capacity, input_count, input_capacity;
    int most_pieces;
    float scale; // the centipawns in a logit, such that the tables predict the labels best
} Samples;

// A teacher's scores are taken at their word. The model's own are mixed with what came after them.
// The oldest games are left out if there are more than memory should hold.
void samples_load(Samples *samples, const Game *game, const Corpus *corpus, bool by_teacher);
void samples_free(Samples *samples);
