#!/bin/sh
# Gives a routed ECP5 design another clock, without moving a cell or a wire. Written by cellmate gen.
#
#   sh retime.sh "A LINE OF clocks.txt" PLACED.json ROUTED.txt >RETIMED.txt
#
# It changes the dividers of the engine's PLL, and the LUTs of cm_bit_time. The DRAM has a PLL of its
# own. PLACED.json tells where those cells are, and ROUTED.txt is nextpnr's --textcfg.
set -eu

awk -v clock="$1" '
    function binary(number, digits, text) {
        for (text = ""; digits > 0; digits--) {
            text = number % 2 text
            number = int(number / 2)
        }
        return text
    }

    function want(tile, word, bits) {
        wanted[tile, word] = bits
        left++
    }

    # The chip holds a divider less one. The phases are those of cm_clock.
    function want_output(pll, output, divider) {
        want(pll, output "_DIV", binary(divider - 1, 7))
        want(pll, output "_CPHASE", binary(int((divider - 1) / 2), 7))
    }

    BEGIN { split(clock, setting, " ") }

    NR == FNR && /^ *"[^"]*": [{]$/ && !/"(parameters|attributes)"/ { cell = $1 }

    NR == FNR && $1 == "\"NEXTPNR_BEL\":" {
        split($2, place, /[XY"\/]+/)
        if (cell ~ /^"start\.clock\..*pll"/) {
            pll = "PLL0_" substr($2, index($2, "EHXPLL_") + 7, 2)
            want(pll, "CLKI_DIV", binary(setting[2] - 1, 7))
            want_output(pll, "CLKOS", setting[3])
            want_output(pll, "CLKOP", setting[4])
        } else if (cell ~ /^"bit_time\.digit\[[0-7]\]\.lut"/) {
            digit = int(setting[5] / 2 ^ substr(cell, index(cell, "[") + 1, 1)) % 2
            want("R" place[3] "C" place[2] ":PLC2", place[4] ".INIT", binary(65535 * digit, 16))
        }
    }

    NR == FNR { found = left; next }

    /^\./ { tile = match($0, /PLL0_../) ? substr($0, RSTART, RLENGTH) : $2 }
    $1 == "word:" && (tile, $2) in wanted { $3 = wanted[tile, $2]; left-- }
    { print }

    END { exit found != 13 || left != 0 }
' "$2" "$3"
