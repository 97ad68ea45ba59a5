#include "host/request.h"

SearchRequest request_from(const Position *start) {
    return (SearchRequest){
        .start = *start,
        .depth = MAX_DEPTH,
        .alpha = -SCORE_INFINITE,
        .beta = SCORE_INFINITE,
    };
}

SearchRequest request_shortened(const SearchRequest *request, int plies) {
    SearchRequest shortened = *request;
    for (Undo undo; shortened.move_count > plies; shortened.move_count--)
        position_make(&shortened.start, *shortened.moves++, &undo);
    return shortened;
}

Position request_position(const SearchRequest *request) {
    return request_shortened(request, 0).start;
}
