// Plan: a Design on a board, with its clock, from what the user asked for.
#pragma once

#include "plan/clock.h"
#include "plan/dram.h"
#include "spec/design.h"

typedef enum { HASH_BEST, HASH_NONE, HASH_BRAM, HASH_SPRAM, HASH_DRAM } HashKind;
typedef enum { MOVEGEN_BEST, MOVEGEN_CELLS, MOVEGEN_TABLE } MovegenKind;
typedef enum { SYSTEM_USUAL, SYSTEM_LINK, SYSTEM_CONSOLE, SYSTEM_SOC } SystemKind;

enum { CORES_MAX = -1, MOST_CORES = 16 };

// A zeroed request asks for the defaults, with no board.
typedef struct {
    const char *board; // a shipped name or a file
    int cores;
    HashKind hash;
    MovegenKind movegen;
    SystemKind system;
    int hash_bits;
    unsigned without; // SearchPart bits
    double clock_mhz;
} HardwareRequest;

enum { FOLDER_NAME_SIZE = 128 };

typedef struct {
    HardwareRequest request;
    Design design;
    SystemKind system;
    bool has_board;
    FpgaBoard board; // without one, just a name and two LEDs
    Clock clock;
    bool retimed; // the flow replaces that clock by the fastest that the route allows

    // Safe as folder names and in comments. The second is the board's name, with a suffix for
    // other than its default hardware.
    char game_name[FOLDER_NAME_SIZE], hardware_name[FOLDER_NAME_SIZE];
} Plan;
