#include "tune/match.h"

#include <math.h>

Tally match_play(Contestant *first, Contestant *second, int games, uint64_t *random,
                 Progress *progress) {
    Tally tally = {0};
    for (int played = 0; played < games; played += SIDES) {
        Playout playout;
        playout_open_level(&playout, first, random);
        int half_points = 0;
        for (int side = WHITE; side < SIDES; side++) {
            playout_finish(&playout, side == WHITE ? first : second,
                           side == WHITE ? second : first);
            int result = side == WHITE ? playout.result : -playout.result;
            tally.wins += result == RESULT_WIN;
            tally.draws += result == RESULT_DRAW;
            tally.losses += result == RESULT_LOSS;
            half_points += result + 1;
            progress_step(progress);
        }
        tally.pairs[half_points]++;
    }
    return tally;
}

// The two games of an opening are not independent, so the variance is that of the pairs.
Estimate tally_estimate(const Tally *tally) {
    const double deviations = 1.96;
    double pairs = 0, sum = 0, squares = 0;
    for (int half_points = 0; half_points < PAIR_SCORES; half_points++) {
        double share = half_points / (PAIR_SCORES - 1.0), count = tally->pairs[half_points];
        pairs += count;
        sum += count * share;
        squares += count * share * share;
    }
    double mean = sum / pairs;
    double error = deviations * sqrt(fmax(squares / pairs - mean * mean, 0) / pairs);
    return (Estimate){mean, fmax(mean - error, 0), fmin(mean + error, 1)};
}

double elo_of(double share) {
    const double least = 0.001;
    share = fmin(fmax(share, least), 1 - least);
    return 400 * log10(share / (1 - share));
}
