/* Maps, mazes and scenarios, and the other grids that are text with a header. */
#include "formats/raster/map/scenario.h"
#include "grids.h"

#define WALLS "[[0,1,0],[0,0,0]]"
#define MAP "type octile\nheight 2\nwidth 3\nmap\n"
#define ESRI "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n"
#define ROS "image: greys.pgm\nresolution: 0.05\noccupied_thresh: 0.6\n"

static const example READABLE[] = {
    READS(MAP ".@G\nS..\n", WALLS),
    READS("\r\nTYPE octile\r\nwidth\t3\r\nheight 2.0\r\nmap\r\n.T. \r\n\r\n...", WALLS),
    READS("Arena 2\n\n" MAP ".@G\nS..\n", WALLS),
    READS("type: octile\nheight = 2\nwidth:3\nmap\n.T.\n...", WALLS),
    READS(ESRI "0 1 0\n0 0 0\n", WALLS),
    READS("# Site A\n" ESRI "0 1 0\n0 0 0\n", WALLS),
    READS("```\nS#G\n...\n```\n", WALLS),
    READS(ESRI "nodata_value -9,5\n0 1,0\n0 0\n0 0", WALLS),
    READS(ESRI "NODATA_value -3.4028234663852886e38\n-3.40282e38 0 0 0 0 0",
          "[[-3.4028234663852886e+38,0,0],[0,0,0]]"),
    READS("S#G\n...\n", WALLS),
    READS("Level 1\n\n  S#G  \n\n  .*.\n", WALLS),
    READS("2 3\nS#G\n...\n", WALLS),
    READS("3 2\nS#G\n...\n  \n\n  \n", WALLS),
    READS("2 3\n###\n", "[[2,3]]"),
    READS("[\"S#G\", \"...\"]", WALLS),
    READS("S # G\n. . .\n", WALLS),
    READS("S,#,G\n.,.,.\n", WALLS),
    READS("S█E\n···\n", WALLS),
    READS("S#G\n   \n", WALLS),
    READS(" #G\nS\n", WALLS),
    READS("P1\n# a comment\n3 2\n101\n1 1 1\n", "[[0,null,0],[0,0,0]]"),
    READS("P2 2 1 1000 7 1000", "[[7,1000]]"),
    READS("P3 1 1 255 255 0 0", "[[76]]"),
    READS("P5\r\n2 1\r\n255\r\nAB", "[[65,66]]"),
    READS("P5 2 1 255\n\nB\n", "[[10,66]]"),
    READS("P1 P2\n0 1\n", "[[0,1]]"),
    READS("type height\n0 1\n", "[[0,1]]"),
#ifdef FW_HAVE_YAML
    READS(ROS "free_thresh: 0.196", "[[1,1,1,0]]"),
    READS(ROS "free_thresh: 0.25\nother: {image: [1, 2]}\norigin:\n- 1\n- 2\n- 0", "[[1,1,0,0]]"),
    READS(ROS "free_thresh: 0.196", "[[1,1,0,0]]", .options.file.unknown_free = true),
    READS(ROS "origin: [1, 2]\n? [negate]\n: 1\nfree_thresh: &a 0.25\nb: *a", "[[1,1,0,0]]"),
    READS("```yaml\n" ROS "free_thresh:\u00a00.196\n```", "[[1,1,1,0]]"),
    READS(ROS "width: 4\nheight: 1\nfree_thresh: 0.196", "[[1,1,1,0]]"),
    READS(ROS "free_thresh: 0.4\nnegate: true", "[[0,0,1,1]]"),
    READS(ROS "free_thresh: 0.2\nmode: raw", "[[0,1,0,0]]", .options.file.unknown_free = true),
#endif
};

static const example REFUSED[] = {
    READS(MAP "...\n..\n", "grid:6: this row has 2 cells, but the header's width is 3"),
    READS(MAP "...\n.?.\n", "grid:6: character 2 is not a kind of terrain"),
    READS(MAP "...\n", "claims 2 rows, but there are 1"),
    READS(MAP "...\n...\n...\n", "grid:7: there are more rows"),
    READS("type octile\nheight 2\nmap\n", "lacks width"),
    READS("height 2\nheight 3\n", "grid:2: the header gives height twice"),
    READS("height -2\nwidth 3\n", "whole number above 0"),
    READS(ESRI "0 1 0\n0 0\n", "there are fewer"),
    READS(ESRI "0 1 0\n0 0 0 0\n",
          "grid:7: the header claims 2 rows of 3 cells, but there are more"),
    READS(ESRI "0 1 0\n0 x 0\n", "grid:7: 'x' is not a number"),
    READS(ESRI "dx 0\n0 1 0\n0 0 0\n", "above 0"),
    READS("S#G\n..\n", "grid:2: this row has 2 cells, but the first has 3"),
    READS("S?G\n...\n", "grid:1: '?' is no part of a maze"),
    READS("WWWW\n.S#G\n", "grid:1: 'W' is no part of a maze"),
    READS("S#G\n..S\n", "grid:2: this is a second start"),
    READS("S G\n\n###\n", "grid:2: this blank line may be a row"),
    READS("P2 2 1 9 1 10", "10 is above"),
    READS("P5 2 1 65 AB", "66 is above"),
    READS("P6 1 1 1000\n\1\1\4\1\1\1", "1025 is above"),
    READS("P2 2 1 9 1 x", "'x' is not a whole number"),
    READS("P2 2 1 9 1 2 3", "more than the header's 2 by 1"),
    READS("P5 1 1 0 x", "1 to 65535"),
    READS("P5 0 1 255 ", "no cells"),
#ifdef FW_HAVE_YAML
    READS(ROS, "free_thresh is missing"),
    READS(ROS "free_thresh: 25", "grid:4: free_thresh must be from 0 to 1"),
    READS(ROS "free_thresh: 0.2\nmode: other", "grid:5: mode must be"),
    READS(ROS "resolution: 1", "grid:4: resolution is given twice"),
    READS(ROS "a: b: c", "grid:4: this is not valid YAML"),
    READS(ROS "a: \1", "grid:4: this is not valid YAML: control characters"),
    READS(ROS "free_thresh: 0\nnegate: *yes", "grid:5: negate must be written out as one value"),
    READS(ROS "free_thresh: 0\nnegate: [1]", "grid:5: negate must be written out"),
    READS(ROS "free_thresh: 0\nmode: \"raw\\0\"", "grid:5: mode must be written out"),
    READS(ROS "a: [[[[[[[[[[[[[[[[[[[[", "too deeply"),
    READS("image: grid\nresolution: 1\noccupied_thresh: 1\nfree_thresh: 0", "not a flat picture"),
#else
    READS(ROS, "this build has no ROS map support; install libyaml"),
#endif
};

TEST(maps_and_mazes_read) {
    assert_all_read(READABLE, FW_COUNT_OF(READABLE));
}

TEST(bad_maps_name_the_place_and_the_cause) {
    assert_all_refused(REFUSED, FW_COUNT_OF(REFUSED));
}

static void assert_printed_back(const char *drawn, const char *expected) {
    static const size_t ROUTE[] = {0, 0, 1, 0, 1, 1, 1, 2, 0, 2};
    fw_context *context = context_with((fw_context_options){0});
    fw_pool pool = fw_pool_make(context);
    fw_raster raster;
    assert_ok(decode_grid(&pool, drawn, strlen(drawn), (fw_raster_options){0}, &raster));
    assert_true(raster.kind == FW_GRID_MAZE && raster.maze.has_start &&
                raster.maze.goal_count == 1);
    assert_memory_equal(raster.maze.start, ROUTE, sizeof raster.maze.start);
    assert_memory_equal(raster.maze.goals, ROUTE + 8, 2 * sizeof(size_t));
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    assert_ok(fw_print_maze(&pool, stream, &raster, ROUTE, 5));
    fclose(stream);
    assert_string_equal(text, expected);
    free(text);
    fw_pool_clear(&pool);
    fw_context_free(context);
}

TEST(a_maze_is_printed_back_as_it_was_drawn) {
    assert_printed_back("S█G*\n····", "S█G.\n***·\n");
    assert_printed_back("S # G\n. . .", "S # G\n* * *\n");
    assert_printed_back("S#G#\n   #\n#", "S#G#\n***#\n#   \n");
}

static fw_status parse_scenarios(fw_pool *pool, const char *content, fw_scenarios *scenarios) {
    fw_text text = {.context = pool->context, .name = "runs"};
    fw_array map = fw_array_packed(NULL, FW_U8, 2, (size_t[]){20, 30});
    FW_TRY(fw_copy_text(pool, content, strlen(content), &text.rest));
    return fw_scenarios_parse(pool, &text, &map, scenarios);
}

TEST(a_scenario_gives_the_column_first) {
    static const char *const FORMS[] = {
        "version 1\n0\ta.map\t30\t20\t25\t1\t3\t4\t23.2426\n",
        "version 1.0\n\n0 my a.map 30 20 25 1 3 4 23,2426\n",
        "0,a.map,30,20,25,1,3,4,23.2426,\n,,,\n",
    };
    fw_context *context = context_with((fw_context_options){0});
    fw_pool pool = fw_pool_make(context);
    for (size_t at = 0; at < FW_COUNT_OF(FORMS); at++) {
        fw_scenarios found;
        assert_ok(parse_scenarios(&pool, FORMS[at], &found));
        assert_int_equal(found.count, 1);
        assert_true(found.items->start[0] == 1 && found.items->start[1] == 25);
        assert_true(found.items->goal[0] == 4 && found.items->goal[1] == 3);
        assert_true(fw_scenario_matches(found.items, 23.24264069));
        assert_false(fw_scenario_matches(found.items, 23.243));
    }
    fw_pool_clear(&pool);
    fw_context_free(context);
}

TEST(bad_scenarios_name_the_line) {
    static const example BAD[] = {
        READS("version 1\n", "no scenarios"),
        READS("version 1\n0 a 30 20 1 1 1 1", "runs:2: a scenario has 9 fields, not 8"),
        READS("version 1\n0 a 20 30 1 1 1 1 0", "runs:2: this scenario is for a map 20 wide"),
        READS("version 1\n0 a 30 20 1 20 1 1 0", "runs:2: the start or the goal is off the map"),
        READS("version 1\n0 a 30 20 1 -1 1 1 0", "runs:2: '-1' is not a whole number"),
    };
    fw_context *context = context_with((fw_context_options){0});
    fw_pool pool = fw_pool_make(context);
    for (size_t at = 0; at < FW_COUNT_OF(BAD); at++) {
        assert_fails(context, parse_scenarios(&pool, BAD[at].text, &(fw_scenarios){0}),
                     FW_ERROR_ARGUMENT, BAD[at].expected);
    }
    fw_pool_clear(&pool);
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_and_mazes_read),
        cmocka_unit_test(bad_maps_name_the_place_and_the_cause),
        cmocka_unit_test(a_maze_is_printed_back_as_it_was_drawn),
        cmocka_unit_test(a_scenario_gives_the_column_first),
        cmocka_unit_test(bad_scenarios_name_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
