#!/bin/sh
# Gives a routed iCE40 design another clock, without moving a cell or a wire. Written by cellmate gen.
#
#   sh retime.sh "A LINE OF clocks.txt" PLACED.json ROUTED.txt >RETIMED.txt
#
# It changes two dividers of the PLL, and the LUTs of cm_bit_time. PLACED.json tells where those cells
# are, and ROUTED.txt is nextpnr's --asc. The places of the bits are those of IceStorm's database. It
# fails unless it finds there the dividers that the design was routed with.
set -eu

awk -v clock="$1" '
    function bit(number, place) { return int(number / 2 ^ place) % 2 }

    # PLLCONFIG_1 to 9 of an I/O tile. `old` is in binary.
    function want_field(tile, config, bits, value, old, i, row, column) {
        for (i = 0; i < bits; i++) {
            row = substr("003225447", config + i, 1)
            column = substr("233233233", config + i, 1)
            wanted[tile, row, column] = bit(value, i)
            expected[tile, row, column] = substr(old, length(old) - i, 1)
            left++
        }
    }

    # They lie in two tiles to the left of the PLL, except in the devices with 1,280 cells.
    function want_pll(x, y, first, second, feedback, shift) {
        first = x == 6 ? "0 1" : x - 2 " " y
        second = x == 6 ? "0 2" : x - 1 " " y
        feedback = setting[3] - 1
        for (shift = 0; 2 ^ shift < setting[4]; shift++) continue
        want_field(first, 5, 5, feedback, divf)
        want_field(second, 1, 2, int(feedback / 32), substr(divf, 1, length(divf) - 5))
        want_field(second, 3, 3, shift, divq)
    }

    function want_lut(tile, lut, value, i) {
        for (i = 0; i < 16; i++) wanted[tile, 2 * lut + int(i / 8), 36 + i % 8] = value
        left += 16
    }

    BEGIN { split(clock, setting, " ") }

    NR == FNR && /^ *"[^"]*": [{]$/ && !/"(parameters|attributes)"/ { cell = $1 }
    NR == FNR && $1 == "\"DIVF\":" { divf = $2; gsub(/[",]/, "", divf) }
    NR == FNR && $1 == "\"DIVQ\":" { divq = $2; gsub(/[",]/, "", divq) }

    NR == FNR && $1 == "\"NEXTPNR_BEL\":" {
        split($2, place, /[XY"\/]+/)
        if (place[4] ~ /^pll/)
            want_pll(place[2], place[3])
        else if (cell ~ /^"bit_time\.digit\[[0-7]\]\.lut/)
            want_lut(place[2] " " place[3], substr(place[4], 3),
                     bit(setting[5], substr(cell, index(cell, "[") + 1, 1)))
    }

    NR == FNR { found = left; next }

    /^\./ { tile = $1 ~ /^\.(io|logic)_tile$/ ? $2 " " $3 : ""; row = 0; print; next }

    tile != "" {
        for (column = 0; column < length($0); column++) {
            at = tile SUBSEP row SUBSEP column
            if (!(at in wanted) || at in expected && substr($0, column + 1, 1) != expected[at]) continue
            $0 = substr($0, 1, column) wanted[at] substr($0, column + 2)
            left--
        }
        row++
    }
    { print }

    END { exit found != 10 + 8 * 16 || left != 0 }
' "$2" "$3"
