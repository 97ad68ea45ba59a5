// The pieces' captures. The search asks for them at most nodes, so they are found by sets and with
// few branches, and then sorted.
#include "model/board/piece_moves.h"
#include "model/board/promotions.h"
#include "model/board/rays.h"

// A capture as a number, so that the lower comes first. Each part has 8 bits, and `choices` 16.
typedef uint64_t Capture;
enum { FROM_SHIFT = 16, MOVER_SHIFT = 24, TO_SHIFT = 32, VICTIM_SHIFT = 40 };

// Each side has at most half of the squares when they are most.
enum { MAX_CAPTURES = MAX_SQUARES * MAX_SQUARES / 4 };

// A piece, with the victims that it could take if nothing were in the way.
typedef struct {
    uint64_t victims;
    int from;
} Aggressor;

static int find_aggressors(const Position *position, int word, uint64_t victims,
                           Aggressor *aggressors) {
    const MoveTables *tables = position->tables;
    int count = 0;
    for (int own = 0; own < tables->words; own++)
        for (uint64_t bits = position->occupied[position->side].words[own]; bits;
             bits &= bits - 1) {
            int from = 64 * own + __builtin_ctzll(bits), type = piece_type(position->board[from]);
            uint64_t reach =
                tables->attacks_from[word][piece_square(tables, position->side, type, from)];
            aggressors[count] = (Aggressor){reach & victims, from};
            count += (reach & victims) != 0;
        }
    return count;
}

// Of the victims in one word of a SquareSet. Returns the end of the captures.
static Capture *find_captures(const Position *position, int word, uint64_t victims, Capture *end) {
    const MoveTables *tables = position->tables;
    Aggressor aggressors[MAX_SQUARES + 1];
    for (int i = 0, count = find_aggressors(position, word, victims, aggressors); i < count;) {
        uint64_t left = aggressors[i].victims;
        int from = aggressors[i].from, to = 64 * word + __builtin_ctzll(left);
        int mover = piece_type(position->board[from]), victim = piece_type(position->board[to]);
        const Route *route = &tables->routes[*first_route(tables, position->side, mover, from, to)];
        *end = (Capture)(MAX_TYPES - tables->rank[victim]) << VICTIM_SHIFT |
               (Capture)to << TO_SHIFT | (Capture)tables->rank[mover] << MOVER_SHIFT |
               (Capture)from << FROM_SHIFT | route->choices;
        end += route_is_open(position, route, to, victim);
        aggressors[i].victims = left & (left - 1);
        i += !aggressors[i].victims;
    }
    return end;
}

static void sort(Capture *first, const Capture *end) {
    for (Capture *next = first + 1; next < end; next++) {
        Capture capture = *next, *at = next;
        for (; at > first && at[-1] > capture; at--)
            *at = at[-1];
        *at = capture;
    }
}

void piece_moves_add_captures(const Position *position, const SquareSet *victims, MoveList *list) {
    Capture captures[MAX_CAPTURES + 1], *end = captures;
    for (int word = 0; word < position->tables->words; word++)
        if (victims->words[word])
            end = find_captures(position, word, victims->words[word], end);
    sort(captures, end);
    for (const Capture *capture = captures; capture < end; capture++) {
        uint8_t from = (uint8_t)(*capture >> FROM_SHIFT), to = (uint8_t)(*capture >> TO_SHIFT);
        Move move = {.to = to,
                     .from = from,
                     .kind = MOVE_NORMAL,
                     .mover = (uint8_t)piece_type(position->board[from]),
                     .captured = (uint8_t)piece_type(position->board[to])};
        promotions_append(position, list, move, (uint16_t)*capture);
    }
}
