#include "emit/pins.h"

#include <stdio.h>
#include <string.h>

typedef enum { PULL_NONE, PULL_UP, PULL_DOWN } Pull;

static void add_pin(Text *text, const Board *board, const char *port, const char *pin,
                    const char *io_type, Pull pull) {
    static const char *const pull_modes[] = {"NONE", "UP", "DOWN"};
    if (board->family == FAMILY_ICE40) { // which has no pull-down
        text_printf(text, "set_io %s%s %s\n", pull == PULL_UP ? "-pullup yes " : "", port, pin);
        return;
    }
    // A terminated standard such as SSTL has no use for a pull resistor.
    bool can_pull = strncmp(io_type, "LV", 2) == 0;
    text_printf(text, "\nLOCATE COMP \"%s\" SITE \"%s\";\n", port, pin);
    text_printf(text, "IOBUF PORT \"%s\" IO_TYPE=%s PULLMODE=%s;\n", port, io_type,
                pull_modes[can_pull ? pull : PULL_NONE]);
}

void emit_pins(const Board *board, FileSet *files) {
    Text *text = files_add(files, board->family == FAMILY_ICE40 ? "pins.pcf" : "pins.lpf");
    text_printf(text, "# The pins of cm_top on %s. Written by cellmate gen.\n", board->name);
    add_pin(text, board, "oscillator_i", board->oscillator, board->io_type, PULL_NONE);
    if (board->family == FAMILY_ECP5)
        text_printf(text, "FREQUENCY PORT \"oscillator_i\" %g MHZ;\n", board->oscillator_mhz);
    add_pin(text, board, "uart_rx_i", board->uart_rx, board->io_type, PULL_UP);
    add_pin(text, board, "uart_tx_o", board->uart_tx, board->io_type, PULL_NONE);
    if (*board->button)
        add_pin(text, board, "button_i", board->button,
                *board->button_io_type ? board->button_io_type : board->io_type,
                board->button_pressed_high ? PULL_DOWN : PULL_UP);
    for (int i = 0; i < board->leds.count; i++) {
        Word port = "led_o"; // Yosys gives a one-bit port no index
        if (board->leds.count > 1)
            snprintf(port, sizeof port, "led_o[%d]", i);
        add_pin(text, board, port, board->leds.pins[i], board->io_type, PULL_NONE);
    }
}
