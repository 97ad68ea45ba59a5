// The parts of the search that a description can switch off, and a small device leaves out.
#pragma once

// What must hold of a game for a part to be sound or of use.
typedef enum {
    GIVEN_NOTHING,
    GIVEN_CHECKS,
    GIVEN_MOVES_HELP,      // a move is an asset, and material decides
    GIVEN_NO_QUIET_WINS,   // that, and no quiet move wins but by mate
    GIVEN_NO_CAPTURE_WINS, // that, and no capture does
    GIVEN_FREE_CHOICE,     // a move is an asset, is a whole turn, and never rules out another
    GIVEN_PLAIN_CHECKS,    // the last two, and there are checks
    GIVEN_DRAW_RULES,
    GIVEN_PHASES,
    GIVEN_FEATURES,
    GIVEN_NETWORK, // which only a weights file can bring
    PREMISES,
} Premise;

// X(NAME, name for --without, key of a description, premise, what it does). A row's number is its
// bit in FEATURES and MORE_FEATURES, so a new row goes last. The RTL has a switch `CM_NAME` for
// each.
#define SEARCH_PARTS(X)                                                                            \
    X(SCOUT, "scout", "searchScout", GIVEN_NOTHING,                                                \
      "Principal variation search: moves after the first get a zero window, and a second search "  \
      "if they beat it")                                                                           \
    X(NULL_MOVE, "null-move", "searchNullMove", GIVEN_MOVES_HELP,                                  \
      "At or above beta, with material left, a pass is searched first and less deep")              \
    X(KILLERS, "killers", "searchKillers", GIVEN_NOTHING,                                          \
      "Two quiet moves that cut off sibling nodes are tried after the captures")                   \
    X(CHECK_EXTENSION, "check-extension", "searchCheckExtension", GIVEN_CHECKS,                    \
      "A check is searched a ply deeper, within twice the iteration's depth")                      \
    X(EVASIONS, "evasions", "searchEvasions", GIVEN_CHECKS,                                        \
      "In quiescence, a side in check tries all its moves")                                        \
    X(REDUCTIONS, "reductions", "searchReductions", GIVEN_MOVES_HELP,                              \
      "Late quiet moves that give no check are searched less deep, and again if they beat alpha")  \
    X(FUTILITY, "futility", "searchFutility", GIVEN_NO_QUIET_WINS,                                 \
      "Near the horizon, a node far above beta is cut off, and one far below alpha tries only "    \
      "captures")                                                                                  \
    X(DELTA, "delta", "searchDelta", GIVEN_NO_CAPTURE_WINS,                                        \
      "Quiescence ends at a victim too small to reach alpha, and tries only the dearest "          \
      "promotion")                                                                                 \
    X(REPETITION, "repetition", "searchRepetition", GIVEN_DRAW_RULES,                              \
      "Repetition and the move clock are judged inside the tree, and not only at its root")        \
    X(MATE_DISTANCE, "mate-distance", "searchMateDistance", GIVEN_NOTHING,                         \
      "Nodes that cannot beat a known mate are cut off")                                           \
    X(TAPER, "taper", "searchTaper", GIVEN_PHASES,                                                 \
      "The evaluation blends opening and endgame weights by the material left")                    \
    X(FEATURES, "features", "searchFeatures", GIVEN_FEATURES,                                      \
      "The evaluation counts features such as passed pawns, shelter or open lines")                \
    X(NETWORK, "network", "searchNetwork", GIVEN_NETWORK,                                          \
      "A trained network corrects the square tables, and takes the features' place")               \
    X(HISTORY_HEURISTIC, "history", "searchHistory", GIVEN_MOVES_HELP,                             \
      "Quiet moves that have often succeeded are reduced less, and the others more")               \
    X(LATE_MOVE_PRUNING, "late-move-pruning", "searchLateMovePruning", GIVEN_NO_QUIET_WINS,        \
      "Near the horizon, quiet moves are left out once enough moves have failed")                  \
    X(LOSING_CAPTURES, "losing-captures", "searchLosingCaptures", GIVEN_NO_CAPTURE_WINS,           \
      "A capture of a cheaper piece that is defended is dropped in quiescence, and reduced above " \
      "it")                                                                                        \
    X(ADAPTIVE_NULL_MOVE, "adaptive-null-move", "searchAdaptiveNullMove", GIVEN_MOVES_HELP,        \
      "The null move is reduced by a quarter of the depth more, and by another ply far above "     \
      "beta")                                                                                      \
    X(INTERNAL_REDUCTION, "internal-reduction", "searchInternalReduction", GIVEN_MOVES_HELP,       \
      "A deep node for which the hash table has no move is searched a ply less")                   \
    X(COUNTER_MOVE, "counter-move", "searchCounterMove", GIVEN_MOVES_HELP,                         \
      "The quiet move that last refuted the opponent's move takes the second killer's place")      \
    X(HOT_SQUARES, "hot-squares", "searchHotSquares", GIVEN_FREE_CHOICE,                           \
      "Quiet moves go first to the squares where the last such move had a good history")           \
    X(ASPIRATION, "aspiration", "searchAspiration", GIVEN_MOVES_HELP,                              \
      "An iteration begins with a narrow window round the last one's score")                       \
    X(FAIL_SOFT, "fail-soft", "searchFailSoft", GIVEN_MOVES_HELP,                                  \
      "The hash table gets the best score that was found, even outside the window")                \
    X(QUIESCENCE_HASH, "quiescence-hash", "searchQuiescenceHash", GIVEN_MOVES_HELP,                \
      "A node of quiescence that cannot stand pat asks the hash table")                            \
    X(SINGULAR, "singular-extension", "searchSingularExtension", GIVEN_FREE_CHOICE,                \
      "A hash move is searched a ply deeper if a shallow search finds no other nearly as good")    \
    X(ROOT_REDUCTIONS, "root-reductions", "searchRootReductions", GIVEN_MOVES_HELP,                \
      "Late moves are reduced at the root too")                                                    \
    X(LOSING_CHECKS, "losing-checks", "searchLosingChecks", GIVEN_PLAIN_CHECKS,                    \
      "A late check by a piece that can be captured is reduced like other moves, and not "         \
      "extended")

#define AS_NUMBER(name, ...) SEARCH_BIT_##name,
enum { SEARCH_PARTS(AS_NUMBER) SEARCH_PART_COUNT };
#undef AS_NUMBER

_Static_assert(SEARCH_PART_COUNT <= 31, "a set of parts is an int");

#define AS_MASK(name, ...) SEARCH_##name = 1 << SEARCH_BIT_##name,
typedef enum { SEARCH_PARTS(AS_MASK) SEARCH_ALL = (1U << SEARCH_PART_COUNT) - 1 } SearchPart;
#undef AS_MASK

// These are off unless a description or a weights file turns them on, as `tune --search` does for
// those that win its games.
enum { SEARCH_OPTIONAL = SEARCH_LATE_MOVE_PRUNING | SEARCH_LOSING_CAPTURES | SEARCH_LOSING_CHECKS };

typedef struct {
    const char *macro, *name, *about;
    Premise premise;
} SearchPartFacts;

extern const SearchPartFacts search_part_facts[SEARCH_PART_COUNT];
