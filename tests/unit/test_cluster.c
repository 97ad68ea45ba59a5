#include <stdlib.h>

#include "cluster/member.h"
#include "cluster/split_nodes.h"
#include "games.h"
#include "plan/planner.h"

static bool never_stop(const Progress *progress, void *context) {
    (void)progress, (void)context;
    return false;
}

static Progress run_alone(Member *member, JobKind kind, const SearchRequest *request) {
    Job job = job_new(kind, request);
    job.forget_first = true;
    Progress result;
    assert_true(member->run(member, &job, never_stop, NULL, &result));
    return result;
}

static void the_rtl_searches_a_subtree_as_the_model_does(void **state) {
    (void)state;
    setenv("CELLMATE_CACHE", "out/cache", false);
    Table table = table_open("gardner", NULL);
    Plan plan;
    Member members[2], *rtl = &members[0], *model = &members[1];
    assert_true(
        plan_make(&plan, table.game, &(HardwareRequest){.without = SEARCH_ROOT_REDUCTIONS}));
    assert_true(members_open(members, &plan.design, &(OnList){2, .names = {"verilator", "model"}},
                             &(SimulatorExtras){0}));

    SearchRequest request = request_from(&table.position);
    request.depth = 7;
    request.alpha = 300;
    request.beta = 301;
    Progress whole = run_alone(rtl, JOB_SEARCH, &request);
    request.inner = true;
    Progress inner = run_alone(rtl, JOB_SUBTREE, &request);
    Progress expected = run_alone(model, JOB_SUBTREE, &request);
    assert_int_equal(inner.report.nodes, expected.report.nodes);
    assert_int_equal(inner.report.score, expected.report.score);
    assert_true(inner.report.nodes < whole.report.nodes);
    assert_true(inner.link_bytes + MAX_PV * PV_MOVE_BYTES < whole.link_bytes);
    members_close(members, 2);
    table_close(&table);
}

static void a_bound_answers_only_the_windows_beyond_it(void **state) {
    (void)state;
    Table table = table_open("chess", NULL);
    SplitNodes *split_nodes = split_nodes_new();
    SplitNode *split = split_nodes_find(split_nodes, &table.position);
    ScoredLine found;
    split_node_store(split, (Window){5, 9, 10}, &(ScoredLine){.score = 10});
    assert_true(split_node_probe(split, (Window){4, -50, 10}, &found));
    assert_false(split_node_probe(split, (Window){5, 10, 11}, &found));
    assert_false(split_node_probe(split, (Window){6, 9, 10}, &found));

    // A later search contradicts it, but does not change an answer that was given.
    split_node_store(split, (Window){5, -100, 100}, &(ScoredLine){.score = 3});
    assert_true(split_node_probe(split, (Window){5, 9, 10}, &found) && found.score == 10);
    assert_true(split_node_probe(split, (Window){5, 0, 50}, &found) && found.score == 3);
    split_nodes_free(split_nodes);
    table_close(&table);
}

static void move_orders_that_meet_share_a_node(void **state) {
    (void)state;
    Table table = table_open("chess", NULL);
    SplitNodes *split_nodes = split_nodes_new();
    const char *lines[] = {"g1f3 g8f6 b1c3", "b1c3 g8f6 g1f3", "b1a3 g8f6 g1f3"};
    SplitNode *found[COUNT_OF(lines)];
    for (int i = 0; i < COUNT_OF(lines); i++) {
        fen_read_start(&table.position, table.game, table.tables);
        table_play(&table, lines[i]);
        found[i] = split_nodes_find(split_nodes, &table.position);
    }
    assert_ptr_equal(found[0], found[1]);
    assert_ptr_not_equal(found[0], found[2]);
    split_nodes_free(split_nodes);
    table_close(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rtl_searches_a_subtree_as_the_model_does),
        cmocka_unit_test(a_bound_answers_only_the_windows_beyond_it),
        cmocka_unit_test(move_orders_that_meet_share_a_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
