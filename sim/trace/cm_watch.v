// Watches one engine from outside, in simulation only: it spells out what the engine is doing for
// a waveform, and can write down the tree that a search walks. It reads the core's trace record,
// so all sources must be compiled with CM_WATCHED defined.
//
// +first=N +last=N  the window of cycles
// +notes=FILE       gets this module's path, on one line
// +tree             and then the tree's records
// +shown=0          spare the simulator the lists of squares, when no waveform is recorded
`timescale 1ns / 1ps
`default_nettype none
`include "cm_game.vh"

// Under Verilator this module is bound into the core. In Icarus it is a second top, and for the
// bench the Makefile gives the core's path.
`ifdef VERILATOR
`define CM_WORKER       cm_worker
`define CM_WATCHED_DRAM cm_core_dram.side.dram
`elsif CM_WATCH_BENCH
`define CM_WATCHED_DRAM cm_bench.top.dram_side.dram
`else
`define CM_WORKER       cm_core_harness.core.engine.worker
`define CM_WATCHED_DRAM cm_core_harness.dram_side.dram
`endif

module cm_watch;
`include "cm_names.vh"
  localparam PLIES = 64, LIST_LETTERS = 96;
  localparam integer MATE = `CM_MATE, HOST_MATE = 32000;

  // ---- Text. A string is right-aligned in its vector, with zero bytes before it.

  function integer bits_in(input [`CM_WORD] word);
    bits_in = ($clog2(word + 1) + 7) / 8 * 8;
  endfunction

  function [`CM_WORD] append(input [`CM_WORD] start, input [`CM_WORD] ending);
    append = start << bits_in(ending) | ending;
  endfunction

  // A list that is full loses its first letters.
  function [8*LIST_LETTERS-1:0] add_word(input [8*LIST_LETTERS-1:0] list, input [`CM_WORD] word);
    add_word = {list, list == 0 ? 8'd0 : " "} << bits_in(word) | word;
  endfunction

  function [8*LIST_LETTERS-1:0] list_of(input [`CM_SET] set);
    reg [`CM_SET] rest;
    begin
      list_of = set == 0 ? "-" : 0;
      for (rest = set; rest != 0 && list_of[8*LIST_LETTERS-1-:64] == 0; rest = rest & rest - 1'b1)
        list_of = add_word(list_of, square_name($clog2(rest & -rest)));
      if (rest != 0) list_of = {list_of, "..."};
    end
  endfunction

  function [`CM_WORD] move_name(input [`CM_KIND] kind, input [`CM_TYPE] mover,
                                input [`CM_TYPE] victim, input [`CM_MOVE] move);
    if (kind == `CM_PASS) move_name = "pass";
    else if (kind == `CM_JUMP)
      move_name = append({square_name(move[`CM_FROM]), "x"}, square_name(move[`CM_TO]));
    else if (kind == `CM_DROP && victim != 0 && `CM_HAS_STEP(`CM_STEP_REMOVE))
      move_name = append("x", square_name(move[`CM_TO]));
    else if (kind == `CM_DROP)
      move_name = append({symbol_of(1'b0, move[`CM_PLACED]), "@"}, square_name(move[`CM_TO]));
    else if (kind == `CM_CASTLE && castle_name(move[`CM_FROM_TO]) != 0)
      move_name = castle_name(move[`CM_FROM_TO]);
    else begin
      move_name = append(square_name(move[`CM_FROM]), BETWEEN_SQUARES);
      move_name = append(move_name, square_name(move[`CM_TO]));
      move_name = append(move_name, promotion_suffix(mover, move[`CM_PLACED]));
    end
  endfunction

  // A score as the host reads it, however narrow the engine's are.
  function integer widened(input signed [`CM_SCORE] score);
    widened = score > MATE - PLIES ? score - MATE + HOST_MATE :
              score < PLIES - MATE ? score + MATE - HOST_MATE : score;
  endfunction

  wire clk = `CM_WORKER.clk_i;
  wire [`CM_TRACE] trace = `CM_WORKER.trace;

  // ---- Time. Cycles count from a command's start, without those in which the link holds it up.

  wire [`CM_WORD] search_state = search_state_name(trace[`CM_TRACE_STATE]);
  wire idle = search_state == "idle";
  wire running = trace[`CM_TRACE_RUNNING];
  wire searching = running && trace[`CM_TRACE_SEARCHING];

  reg [47:0] cycle = 0, nodes = 0;
  always @(posedge clk) begin
    cycle <= idle ? 0 : cycle + running;
    nodes <= idle ? 0 : nodes + trace[`CM_TRACE_COUNTED];
  end

  reg [63:0] first_cycle, last_cycle;
  reg [8*256-1:0] notes_path;
  reg shown, tree;
  integer notes;
  initial begin
    if (!$value$plusargs("first=%d", first_cycle)) first_cycle = 0;
    if (!$value$plusargs("last=%d", last_cycle)) last_cycle = ~64'd0;
    if (!$value$plusargs("shown=%d", shown)) shown = 1'b1;
    tree = $test$plusargs("tree");
    if ($value$plusargs("notes=%s", notes_path)) begin
      notes = $fopen(notes_path, "a");
      $fdisplay(notes, "%m");
      $fflush(notes);
    end
  end
  wire in_window = cycle >= first_cycle && cycle <= last_cycle;

`ifdef CM_WATCH_BENCH
  // Joins the bench's waveform, whose view flow.sh opens at the first search.
  initial #0 $dumpvars(0, cm_watch);
  always @(posedge clk) if (searching && cycle == 0) $display("a search begins at %0t", $realtime);
`endif

  // ---- The search

  wire make = trace[`CM_TRACE_MAKE], unmake = trace[`CM_TRACE_UNMAKE];
  wire [`CM_PLY] ply = trace[`CM_TRACE_PLY], depth = trace[`CM_TRACE_DEPTH];
  wire signed [31:0] alpha = widened(trace[`CM_TRACE_ALPHA]);
  wire signed [31:0] beta = -widened(trace[`CM_TRACE_MINUS_BETA]);
  wire signed [31:0] evaluation = widened(trace[`CM_TRACE_EVAL]);
  wire [`CM_WORD] side = trace[`CM_TRACE_SIDE] ? "black" : "white";

  wire leaving = trace[`CM_TRACE_LEAVING];
  wire [`CM_BOUND] bound = trace[`CM_TRACE_BOUND];
  wire [`CM_WORD] verdict = trace[`CM_TRACE_VERDICT];

  // ---- The move generator

  wire [`CM_WORD] movegen_state = movegen_state_name(trace[`CM_TRACE_MOVEGEN_STATE]);
  wire [`CM_MOVE] move_code = trace[`CM_TRACE_MOVE];
  wire [`CM_WORD] move = !trace[`CM_TRACE_OFFER] ? "-" :
      move_name(trace[`CM_TRACE_KIND], trace[`CM_TRACE_MOVER], trace[`CM_TRACE_VICTIM], move_code);
  wire [`CM_WORD] from = square_name(move_code[`CM_FROM]), to = square_name(move_code[`CM_TO]);
  wire [`CM_NAME] mover = type_name(trace[`CM_TRACE_MOVER]);
  wire [`CM_NAME] victim = type_name(trace[`CM_TRACE_VICTIM]);
  wire in_check = trace[`CM_TRACE_IN_CHECK];

  wire [`CM_SET] target_set = trace[`CM_TRACE_TARGETS], aggressor_set = trace[`CM_TRACE_AGGRESSORS];
  reg [8*LIST_LETTERS-1:0] targets, aggressors;  // not yet tried
  always @* targets = shown && in_window ? list_of(target_set) : 0;
  always @* aggressors = shown && in_window ? list_of(aggressor_set) : 0;

  cm_watch_board board (
      .black_i(trace[`CM_TRACE_BLACK]), .planes_i(trace[`CM_TRACE_PLANES]),
      .targets_i(target_set), .aggressors_i(aggressor_set)
  );

  // ---- The hash table

  wire [`CM_KEY] key = trace[`CM_TRACE_KEY];
  wire [`CM_WORD] hash = trace[`CM_TRACE_HASH];

`ifdef CM_HASH_IN_DRAM
  function [`CM_WORD] command_name(input [`CM_DRAM_COMMAND] command);
    case (command)
      `CM_DRAM_SET_MODE:  command_name = "set mode";
      `CM_DRAM_REFRESH:   command_name = "refresh";
      `CM_DRAM_PRECHARGE: command_name = "precharge";
      `CM_DRAM_ACTIVATE:  command_name = "activate";
      `CM_DRAM_WRITE:     command_name = "write";
      `CM_DRAM_READ:      command_name = "read";
      `CM_DRAM_CALIBRATE: command_name = "calibrate";
      default:            command_name = "-";
    endcase
  endfunction

  wire [`CM_WORD] dram_command = command_name(`CM_WATCHED_DRAM.command);
  wire [31:0] dram_bank = `CM_WATCHED_DRAM.bank, dram_address = `CM_WATCHED_DRAM.address;
`endif

  // ---- The nodes from the root to here

  reg [8*LIST_LETTERS-1:0] lines[0:PLIES-1];
  reg [`CM_WORD] moves[0:PLIES-1];
  reg [47:0] first_cycles[0:PLIES-1];
  integer alphas[0:PLIES-1], betas[0:PLIES-1];
  reg [PLIES-1:0] open = 0, counted = 0, has_children = 0;
  reg arriving = 1'b0;

  wire [8*LIST_LETTERS-1:0] line = ply == 0 ? "-" : lines[ply];

  // The search does not tell draws apart, nor a stand-pat from a quiescence that was given up.
  reg [`CM_WORD] cause;
  always @* begin
    cause = trace[`CM_TRACE_CAUSE];
    if (cause == "drawn") cause = trace[`CM_TRACE_DEAD] ? "dead" : "move-clock";
    if (cause == "evaluated" && bound == `CM_BOUND_LOWER && evaluation < beta) cause = "pruned";
  end

  // One record as a node makes its first move, and one as it ends. gen/trace/tree.c reads them.
  task record;
    if (tree && searching && in_window) begin
      $fdisplay(notes, "%0d %0d %0d %0s %0d %0d %0d %0d %0d %0d %0d %0s %0s", first_cycles[ply],
                cycle, ply, ply == 0 ? "-" : moves[ply], depth,
                alphas[ply], betas[ply], bound, bound == `CM_BOUND_LOWER ? beta : alpha,
                counted[ply] || trace[`CM_TRACE_COUNTED], has_children[ply], verdict, cause);
      $fflush(notes);
    end
  endtask

  always @(posedge clk) begin
    if (make && !has_children[ply] || leaving) record;

    // A node that has looked for one legal reply starts again, but stays the same node.
    arriving <= make || trace[`CM_TRACE_RESTART] && !open[ply];
    if (arriving) {alphas[ply], betas[ply], open[ply]} <= {alpha, beta, 1'b1};
    if (trace[`CM_TRACE_RESTART] && !open[ply]) first_cycles[ply] <= cycle;
    if (trace[`CM_TRACE_COUNTED]) counted[ply] <= 1'b1;
    if (make) begin
      has_children[ply] <= 1'b1;
      first_cycles[ply+1] <= cycle;
      moves[ply+1] <= move;
      lines[ply+1] <= add_word(ply == 0 ? 0 : lines[ply], move);
    end
    if (leaving) {open[ply], counted[ply], has_children[ply]} <= 0;
    if (idle) {open, counted, has_children} <= 0;
  end

`ifdef VERILATOR
  // recorder.h takes the waveform's time from here.
  import "DPI-C" function void cm_watch_tell(input longint cycle, input bit wanted);
  always @* cm_watch_tell(cycle, searching && in_window);
`endif
endmodule

`ifdef VERILATOR
bind cm_worker cm_watch watch ();
`endif

`default_nettype wire
