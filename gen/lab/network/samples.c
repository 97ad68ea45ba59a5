#include "lab/network/samples.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "model/board/moves.h"
#include "model/board/turns.h"
#include "model/eval/eval.h"
#include "player/shuffle.h"

// The model's label is the game's result in part. The rest is the scores of the searches from
// there on, each counting a little less than the one before, which is far less noisy.
static const double RESULT_SHARE = 0.2, DECAY_PER_PLY = 0.8;

// Quick games throw away leads that a chip would win, so they overstate a teacher's scale.
static const double TEACHER_SCALE_SHARE = 0.6;

enum { LEAST_SCALE = 20, GREATEST_SCALE = 1000 };
enum { VALIDATION_ONE_IN = 20, SCALE_SAMPLES = 200 * 1000, MOST_SAMPLES = 40 * 1000 * 1000 };

typedef struct {
    Samples *samples;
    FamilyList *families; // that the current game goes to
    Evaluator *evaluator;
    MoveTables *tables;
    Position position;
    Sums sums;
    bool has_family; // for this position
} Loader;

// A score, and the share of a point that it should have predicted.
typedef struct {
    float score, share;
} Forecast;

static double logistic(double logit) {
    return 1 / (1 + exp(-logit));
}

static double best_scale(const Forecast *forecasts, int count) {
    double low = LEAST_SCALE, high = GREATEST_SCALE;
    while (high - low > 1) {
        double scale = (low + high) / 2, overconfidence = 0;
        for (const Forecast *at = forecasts; at < forecasts + count; at++)
            overconfidence += at->score * (logistic(at->score / scale) - at->share);
        *(overconfidence >= 0 ? &low : &high) = scale;
    }
    return high;
}

static double share_of(Result result) {
    return (result + 1) / 2.0;
}

static double scale_of_scores(const Corpus *corpus, Lesson *lesson) {
    Forecast *forecasts = allocate(SCALE_SAMPLES, sizeof *forecasts);
    int64_t stride = corpus->quiet_positions / SCALE_SAMPLES + 1, seen = 0;
    int count = 0;
    for (size_t cursor = 0; corpus_next(corpus, &cursor, lesson);)
        for (const LessonMove *at = lesson->moves; at < lesson->moves + lesson->move_count; at++)
            if (at->kind != LESSON_PLAYED && seen++ % stride == 0)
                forecasts[count++] = (Forecast){at->score, (float)share_of(lesson->result)};
    double scale = best_scale(forecasts, count);
    free(forecasts);
    return scale;
}

static double scale_of_tables(const Samples *samples) {
    Forecast *forecasts = allocate(SCALE_SAMPLES, sizeof *forecasts);
    int count = 0;
    for (size_t i = 0; i < samples->sample_count; i += samples->sample_count / SCALE_SAMPLES + 1)
        forecasts[count++] = (Forecast){samples->samples[i].tables, samples->samples[i].label};
    double scale = best_scale(forecasts, count);
    free(forecasts);
    return scale;
}

// For White, by move.
static void find_labels(const Lesson *lesson, double scale, bool by_teacher, double *labels) {
    double result = share_of(lesson->result), ahead = result;
    for (int i = lesson->move_count - 1; i >= 0; i--) {
        double share = logistic(lesson->moves[i].score / scale);
        ahead += (1 - DECAY_PER_PLY) * (share - ahead);
        labels[i] = by_teacher ? share : ahead + RESULT_SHARE * (result - ahead);
    }
}

static void *with_room(void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity)
        return items;
    *capacity += *capacity / 2 + 1024;
    return reallocate(items, *capacity, size);
}

static uint16_t input_of(const Game *game, int piece, int place) {
    return (uint16_t)network_input(game, piece_side(piece), piece_type(piece), place);
}

static void add_input(Samples *all, int piece, int place) {
    all->inputs = with_room(all->inputs, all->input_count, &all->input_capacity, sizeof(uint16_t));
    all->inputs[all->input_count++] = input_of(all->game, piece, place);
}

static void begin_family(Loader *loader) {
    Samples *all = loader->samples;
    const Game *game = all->game;
    const Position *position = &loader->position;
    size_t first = all->input_count;
    for (int square = 0; square < game->square_count; square++)
        if (position->board[square])
            add_input(all, position->board[square], square);
    for (int side = WHITE; side < SIDES; side++)
        for (int type = 1; type <= game->type_count; type++)
            for (int i = 0; i < position->hands[side][type] && network_sees_hand(game, type); i++)
                add_input(all, piece_of(side, type), game->square_count);
    FamilyList *list = loader->families;
    list->families = with_room(list->families, list->count, &list->capacity, sizeof(SampleFamily));
    list->families[list->count++] =
        (SampleFamily){first, all->sample_count, (int)(all->input_count - first), 0};
    loader->has_family = true;
}

static void add_changes(const Game *game, Sample *sample, const Effects *effects, int change) {
    for (int i = 0; i < effects->square_count; i++)
        if (effects->squares[i].change == change)
            sample->changes[sample->change_count++] =
                input_of(game, effects->squares[i].piece, effects->squares[i].square);
    for (int i = 0; i < effects->hand_count; i++)
        if (effects->hands[i].change == change &&
            network_sees_hand(game, piece_type(effects->hands[i].piece)))
            sample->changes[sample->change_count++] =
                input_of(game, effects->hands[i].piece, game->square_count);
}

// Of the loader's position, which these effects have brought from the family's.
static void add_sample(Loader *loader, const Effects *effects, double label) {
    Samples *all = loader->samples;
    const Position *position = &loader->position;
    Sums sums = sums_after(loader->evaluator, loader->sums, effects);
    int pieces = squares_count(position_occupied(position));
    Sample sample = {
        .label = (float)(position->side == WHITE ? label : 1 - label),
        .tables = (int16_t)evaluate(loader->evaluator, position, sums, &(Leads){0}),
        .pieces = (uint16_t)pieces,
        .side = (uint8_t)position->side,
    };
    add_changes(all->game, &sample, effects, -1);
    sample.removed = sample.change_count;
    add_changes(all->game, &sample, effects, 1);
    all->samples = with_room(all->samples, all->sample_count, &all->sample_capacity, sizeof sample);
    all->samples[all->sample_count++] = sample;
    all->most_pieces = pieces > all->most_pieces ? pieces : all->most_pieces;
    SampleFamily *family = &loader->families->families[loader->families->count - 1];
    loader->has_family = ++family->sample_count < MAX_FAMILY_SAMPLES;
}

// A move that changes too much for a Sample starts a family of its own.
static void add_aside(Loader *loader, const Effects *effects, double label) {
    if (effects->square_count + effects->hand_count <= MAX_SAMPLE_CHANGES) {
        add_sample(loader, effects, label);
        return;
    }
    Sums sums = loader->sums;
    loader->sums = sums_after(loader->evaluator, sums, effects);
    begin_family(loader);
    add_sample(loader, &(Effects){0}, label);
    loader->sums = sums;
    loader->has_family = false;
}

static void load_lesson(Loader *loader, const Lesson *lesson, const double *labels) {
    Position *position = &loader->position;
    shuffle_start(position, loader->samples->game, loader->tables, lesson->shuffle);
    loader->sums = sums_of(loader->evaluator, position);
    loader->has_family = false;
    for (int i = 0; i < lesson->move_count; i++) {
        const LessonMove *at = &lesson->moves[i];
        Move move = {.to = at->to, .from = at->from, .placed = at->placed};
        if (!moves_complete(position, &move) || !turn_choose(position, &move, at->completion))
            return;
        if (at->kind != LESSON_PLAYED && !loader->has_family)
            begin_family(loader);
        if (at->kind == LESSON_QUIET)
            add_sample(loader, &(Effects){0}, labels[i]);
        Undo undo;
        position_make(position, move, &undo);
        if (at->kind == LESSON_ASIDE) {
            add_aside(loader, &undo.effects, labels[i]);
            position_unmake(position, &undo);
        } else {
            loader->sums = sums_after(loader->evaluator, loader->sums, &undo.effects);
            loader->has_family = false;
        }
    }
}

void samples_load(Samples *samples, const Game *game, const Corpus *corpus, bool by_teacher) {
    *samples = (Samples){.game = game};
    Design tables = {.game = game, .search_parts = game->search_parts & SEARCH_TAPER};
    Loader loader = {samples, .evaluator = evaluator_new(&tables), .tables = move_tables_new(game)};
    Lesson *lesson = allocate(1, sizeof *lesson);
    double *labels = allocate(MAX_LESSON_MOVES, sizeof *labels);
    double scale = scale_of_scores(corpus, lesson) * (by_teacher ? TEACHER_SCALE_SHARE : 1);
    double first = corpus->games * (1 - MOST_SAMPLES / fmax((double)corpus->quiet_positions, 1));
    size_t cursor = 0;
    for (int number = 0; corpus_next(corpus, &cursor, lesson); number++) {
        if (number < first)
            continue;
        loader.families = number % VALIDATION_ONE_IN ? &samples->training : &samples->validation;
        find_labels(lesson, scale, by_teacher, labels);
        load_lesson(&loader, lesson, labels);
    }
    samples->scale = (float)scale_of_tables(samples);
    free(labels);
    free(lesson);
    evaluator_free(loader.evaluator);
    move_tables_free(loader.tables);
}

void samples_free(Samples *samples) {
    free(samples->training.families);
    free(samples->validation.families);
    free(samples->samples);
    free(samples->inputs);
}
