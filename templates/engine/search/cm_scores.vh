// Comparisons of scores, for the modules of the search to include.

function at_least(input [`CM_SCORE] a, input [`CM_SCORE] b);
  at_least = $signed(a) >= $signed(b);
endfunction

// Whether the score is at or above beta. The search keeps beta negated.
function reaches(input [`CM_SCORE] score, input [`CM_SCORE] minus_beta);
  reg [`CM_SCORE_BITS:0] excess;
  begin
    excess  = {score[`CM_SCORE_BITS-1], score} + {minus_beta[`CM_SCORE_BITS-1], minus_beta};
    reaches = excess >> `CM_SCORE_BITS == 0;
  end
endfunction

// For a score that comes late. Synthesis takes the end of a carry chain to be early, and puts it
// deep in the logic that follows; it does see the length of this tree.
function exceeds(input [`CM_SCORE] a, input [`CM_SCORE] b);
  reg [`CM_SCORE] more, less;
  integer span;
  begin
    {more, less} = {a & ~b, b & ~a};
    {more[`CM_SCORE_BITS-1], less[`CM_SCORE_BITS-1]} =
        {less[`CM_SCORE_BITS-1], more[`CM_SCORE_BITS-1]};  // the signs
    for (span = 1; span < `CM_SCORE_BITS; span = 2 * span)
      {more, less} = {more >> span | more & ~(less >> span), less >> span | less & ~(more >> span)};
    exceeds = more[0];
  end
endfunction

function is_mate(input [`CM_SCORE] score);
  is_mate = score >> `CM_BAND_LOW == {{`CM_BAND_LOW{1'b0}}, `CM_WINNING} ||
      score >> `CM_BAND_LOW == {{`CM_BAND_LOW{1'b0}}, `CM_LOSING};
endfunction

// A mate, a foretold win, or too near to those for sums.
function is_extreme(input [`CM_SCORE] score);
  is_extreme = score >> `CM_SCORE_BITS - 2 == 1 || score >> `CM_SCORE_BITS - 2 == 2;
endfunction

// The scores of a game that is won or lost at this ply.
localparam [31:0] MATE = `CM_MATE;

function [`CM_SCORE] win_at(input [`CM_PLY] plies);
  win_at = MATE[`CM_SCORE] - {{`CM_SCORE_BITS - 6{1'b0}}, plies};
endfunction

function [`CM_SCORE] loss_at(input [`CM_PLY] plies);
  loss_at = -MATE[`CM_SCORE] | {{`CM_SCORE_BITS - 6{1'b0}}, plies};
endfunction
