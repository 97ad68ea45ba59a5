// The first byte chooses a game. The rest is read as a FEN, and as an EPD file.
#include "base/textfile.h"
#include "cli/suite.h"
#include "fuzz.h"

static void read_fen(Position position, const char *fen) {
    FenError error;
    Text explanation = {0};
    if (fen_read(&position, position.game, position.tables, fen, &error))
        check_position(&position);
    else
        fen_explain(&explanation, fen, &error);
    text_free(&explanation);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    Position start = start_of_game(data[0]);
    char *fen = string_from(data + 1, size - 1);
    read_fen(start, fen);
    free(fen);

    Suite suite;
    messages_begin();
    bool ok = suite_parse(&suite, start.game, start.tables, "input",
                          textfile_decode("input", (const char *)data + 1, size - 1));
    REQUIRE(messages_end() == !ok);
    suite_free(&suite);
    return 0;
}
