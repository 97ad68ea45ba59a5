// A USI teacher for `cellmate tune`, which gives GPS Shogi's static evaluation of each move that it
// is asked about. GPS Shogi's own program cannot be limited to so little search. It needs Debian's
// libosl-dev, libboost-dev and gpsshogi-data.
#include <iostream>
#include <sstream>
#include <string>

#include <osl/eval/openMidEndingEval.h>
#include <osl/oslConfig.h>
#include <osl/usi.h>

namespace {

// For the side to move, in hundredths of a pawn that changes hands.
int score_of(const osl::NumEffectState &state, osl::Move move) {
    using Evaluator = osl::OpenMidEndingEval;
    osl::NumEffectState after = state;
    after.makeMove(move);
    long value = Evaluator(after).value();
    long pawn = Evaluator::captureValue(osl::newPtypeO(osl::WHITE, osl::PAWN)) / 2;
    return static_cast<int>((state.turn() == osl::BLACK ? value : -value) * 100 / pawn);
}

void answer(const osl::NumEffectState &state, std::istream &words) {
    std::string word, best = "resign";
    while (words >> word && word != "searchmoves") {
    }
    int best_score = 0;
    for (int line = 1; words >> word; line++) {
        int score = score_of(state, osl::usi::strToMove(word, state));
        std::cout << "info multipv " << line << " score cp " << score << " pv " << word << '\n';
        if (line == 1 || score > best_score) {
            best = word;
            best_score = score;
        }
    }
    std::cout << "bestmove " << best << std::endl;
}

} // namespace

int main() {
    osl::OslConfig::setUp();
    if (!osl::OpenMidEndingEval::initialized()) {
        std::cerr << "the evaluation's weights are missing: install gpsshogi-data\n";
        return 1;
    }
    std::ios::sync_with_stdio(false);
    osl::NumEffectState state;
    for (std::string line, command; std::getline(std::cin, line) && line != "quit";) {
        std::istringstream words(line);
        words >> command;
        if (command == "usi")
            std::cout << "id name GPS Shogi's evaluation\n"
                      << "option name MultiPV type spin default 1 min 1 max 600\n"
                      << "usiok" << std::endl;
        else if (command == "isready")
            std::cout << "readyok" << std::endl;
        else if (command == "position")
            osl::usi::parse(line, state);
        else if (command == "go")
            answer(state, words);
    }
}
