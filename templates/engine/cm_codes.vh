// Codes and widths that are the same for every game.
`ifndef CM_CODES_VH
`define CM_CODES_VH

// Ranges, from the sizes in cm_game.vh.
`define CM_SET      `CM_SQUARES-1:0                // a bit for each square
`define CM_SQUARE   `CM_SQUARE_BITS-1:0            // a square's number
`define CM_TYPE     `CM_TYPE_BITS-1:0              // 0 is the empty square
`define CM_TYPE_SET (1<<`CM_TYPE_BITS)-1:0         // a bit for each type
`define CM_PLANES   `CM_TYPE_BITS*`CM_SQUARES-1:0  // a set for each bit of the type
`define CM_BY_TYPE  (`CM_TYPES+1)*`CM_SQUARES-1:0  // a set for each type
`define CM_RAYS     `CM_RAY_COUNT*`CM_SQUARES-1:0  // a set for each link of a checking slide
`define CM_RIGHTS   `CM_RIGHT_BITS-1:0             // a bit for each castling right
`define CM_RUN      2:0                            // which move can be answered en passant
`define CM_WING     `CM_WING_BITS-1:0              // of castling; cm_gating has four
`define CM_SCORE    `CM_SCORE_BITS-1:0             // in two's complement
`define CM_COUNTER  `CM_COUNTER_BITS-1:0           // a count of nodes or cycles
`define CM_KEY      `CM_KEY_BITS-1:0               // a Zobrist key
`define CM_PLY      5:0                            // a distance from the root, or a depth
`define CM_REDUCTION 2:0  // plies
`define CM_HISTORY  7:0  // a move's signed score in cm_history

// Sets of squares.
`define CM_NOWHERE        {`CM_SQUARES{1'b0}}              // no square
`define CM_WHEN(holds)    {`CM_SQUARES{holds}}             // every square if it holds, or else none
`define CM_SLICE(number)  number*`CM_SQUARES+:`CM_SQUARES  // one of the sets packed in a vector

// A move is {type placed, from, to}. One that places nothing is no move.
`define CM_MOVE_BITS (`CM_TYPE_BITS+2*`CM_SQUARE_BITS)    // its width
`define CM_MOVE      `CM_MOVE_BITS-1:0                    // all of it
`define CM_TO        `CM_SQUARE_BITS-1:0                  // where the piece lands
`define CM_FROM      2*`CM_SQUARE_BITS-1:`CM_SQUARE_BITS  // where it starts
`define CM_FROM_TO   2*`CM_SQUARE_BITS-1:0                // both squares
`define CM_PLACED    `CM_MOVE_BITS-1:2*`CM_SQUARE_BITS    // what it is once there

// A large chip spends logic on overlapping its work; see cm_movegen and cm_search.
`define CM_OVERLAP (!`CM_SMALL)

// Kinds of move.
`define CM_KIND    2:0   // their range
`define CM_NORMAL  3'd0  // a move or a capture on the board
`define CM_PASSANT 3'd1  // a capture en passant
`define CM_CASTLE  3'd2  // the king and a rook both move
`define CM_DROP    3'd3  // a piece comes from the hand
`define CM_PASS    3'd4  // a pass, or the search's null move, which alone places nothing
`define CM_JUMP    3'd5  // a capture by jumping

// Turns of several steps. All later steps but jumps are of the kind CM_DROP.
`define CM_STEP      2:0                      // the range of a step's number
`define CM_HAS_TURNS (`CM_LATER_STEPS != 0)  // some turns have more than one
`define CM_HAS_STEP(step)     ((`CM_LATER_STEPS & 8'd1 << step) != 0)  // some have this one
`define CM_AT_STEP(now, step) (`CM_HAS_STEP(step) && now == step)      // and it comes next
`define CM_DROP_STEPS (`CM_LATER_STEPS & ~(8'd1 << `CM_STEP_JUMP))  // those that go as drops
`define CM_DROP_PHASE (`CM_HAS_DROPS || `CM_DROP_STEPS != 0)        // the phase of drops is used

// Results, for the side to move.
`define CM_RESULT  1:0   // their range
`define CM_DRAW    2'd0  // neither side wins
`define CM_WIN     2'd1  // it has won
`define CM_LOSS    2'd2  // it has lost
`define CM_COUNTED 2'd3  // for cm_material to decide

// A transfer touches three entries of the square tables: {taken, placed, lifted}. Each is
// {type, side, square}, and those of type 0 are zero.
`define CM_ENTRY_BITS (`CM_TYPE_BITS+1+`CM_SQUARE_BITS)  // the width of one
`define CM_ENTRIES    3*`CM_ENTRY_BITS-1:0               // the range of all three
`define CM_LIFTS      (`CM_HAS_MOVES || `CM_HAS_AREA)    // the first is in use

// Scores. A win in n plies is MATE - n, and the top bits tell such scores from all others.
`define CM_MATE     (`CM_SCORE_BITS == 16 ? 32000 : (1 << `CM_SCORE_BITS-1) - 64)  // a win at once
`define CM_BAND_LOW (`CM_SCORE_BITS == 16 ? 10 : 7)                      // the lowest of those bits
`define CM_BAND     `CM_SCORE_BITS-1:`CM_BAND_LOW                        // their range
`define CM_WINNING  {1'b0, {`CM_SCORE_BITS-1-`CM_BAND_LOW{1'b1}}}        // what they hold for a win
`define CM_LOSING   {1'b1, {`CM_SCORE_BITS-1-`CM_BAND_LOW{1'b0}}}        // and for a loss

// How a node's score lies against its window. That, and alpha, is all that a node returns.
`define CM_BOUND       1:0             // its range
`define CM_BOUND_NONE  2'd0            // nothing is known
`define CM_BOUND_UPPER 2'd1            // it fails low
`define CM_BOUND_LOWER 2'd2            // it fails high
`define CM_BOUND_EXACT 2'd3            // it lies inside
`define CM_ILLEGAL     `CM_BOUND_NONE  // all that a position returns if the move to it was

// An entry of the hash table is {tag, bound, depth, score, move}. The tag is the rest of the key.
`define CM_HASH_INDEX      (`CM_HASH_BITS > 0 ? `CM_HASH_BITS : 1)-1:0         // an entry's address
`define CM_HASH_TAG_BITS   (`CM_KEY_BITS-`CM_HASH_BITS)                        // the tag's width
`define CM_HASH_ENTRY_BITS (`CM_HASH_TAG_BITS+8+`CM_SCORE_BITS+`CM_MOVE_BITS)  // the entry's
`define CM_HASH_ENTRY      `CM_HASH_ENTRY_BITS-1:0                             // all of it
`define CM_HASH_TAG        `CM_HASH_ENTRY_BITS-1-:`CM_HASH_TAG_BITS            // its tag
`define CM_HASH_BOUND      6+`CM_SCORE_BITS+`CM_MOVE_BITS+:2                   // its bound
`define CM_HASH_DEPTH      `CM_SCORE_BITS+`CM_MOVE_BITS+:6                     // its depth

// Several cores.
`define CM_CORE_BITS  $clog2(`CM_CORES)        // of a core's number
`define CM_CORE       `CM_CORE_BITS-1:0        // that number's range
`define CM_CORE_COUNT $clog2(`CM_CORES+1)-1:0  // a count of cores
`define CM_CORE_SET   `CM_CORES-1:0            // a bit for each core

// What a core tells cm_shared_root is {waiting, improved, bound, score, move}. What all are told is
// {released, recalled, bound, score, move}.
`define CM_ROOT_NEWS_BITS (4+`CM_SCORE_BITS+`CM_MOVE_BITS)  // the width of either
`define CM_ROOT_NEWS      `CM_ROOT_NEWS_BITS-1:0            // its range
`define CM_NEWS_BOUND     (`CM_SCORE_BITS+`CM_MOVE_BITS)    // where the bound begins
`define CM_NEWS_IMPROVED  (`CM_NEWS_BOUND+2)                // the bit for a better line
`define CM_NEWS_WAITING   (`CM_NEWS_BOUND+3)                // the bit for a core back at the root

// Cores keep out of each other's way in the first 2^this plies.
`define CM_PATH_BITS 4

// A simulation that is watched has a trace record.
`ifdef CM_WATCHED
`include "cm_trace.vh"
`endif

`endif
