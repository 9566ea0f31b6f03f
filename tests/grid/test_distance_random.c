/* Every mix of options, types and layouts, against the definition. */
#include "grid/array/view.h"
#include "specimen.h"
#include "unit.h"

static void solve_check_and_free(fw_context *context, specimen *made, size_t samples) {
    assert_ok(specimen_solve(context, made));
    specimen_check(made, samples);
    specimen_free(made);
}

static void check_specimens(size_t count, size_t most_cells, size_t samples) {
    for (size_t round = 0; round < count; round++) {
        fw_context *context = context_with((fw_context_options){.threads = 3});
        fw_cpu cpu = (fw_cpu)(round / 4 % FW_CPU_COUNT);
        context->cpu = fw_cpu_runs(cpu) ? cpu : context->cpu;
        specimen made;
        specimen_make(&made, (fw_metric)(round % 4), most_cells);
        if (random_below(2)) {
            specimen_extend(&made);
        }
        solve_check_and_free(context, &made, samples);
        fw_context_free(context);
    }
}

TEST(tiny_grids_match_the_definition) {
    check_specimens(6000, 40, 0);
}

TEST(small_grids_match_the_definition) {
    check_specimens(1200, 400, 0);
}

TEST(larger_grids_match_the_definition_at_random_cells) {
    check_specimens(300, 20000, 30);
}

/* Short keys serve only grids of some size, with few options. */
TEST(nearest_sources_and_values_of_images_and_volumes_match_the_definition) {
    for (size_t round = 0; round < 400; round++) {
        fw_context *context = context_with((fw_context_options){0});
        fw_cpu cpu = (fw_cpu)(round % FW_CPU_COUNT);
        context->cpu = fw_cpu_runs(cpu) ? cpu : context->cpu;
        size_t dims = 2 + random_below(2);
        size_t shape[3];
        for (size_t axis = 0; axis < dims; axis++) {
            shape[axis] = dims == 2 ? 16 + random_below(150) : 8 + random_below(24);
        }
        specimen made;
        specimen_make_shaped(&made, FW_EUCLIDEAN, dims, shape);
        made.options.wrap = made.options.labels = made.options.signed_distance = false;
        specimen_extend(&made);
        made.options.axis_count = 0;
        solve_check_and_free(context, &made, 25);
        fw_context_free(context);
    }
}

TEST(threads_share_out_the_images_of_a_batch) {
    fw_context *context = context_with((fw_context_options){.threads = 3});
    for (size_t round = 0; round < 16; round++) {
        specimen made;
        specimen_make_shaped(&made, (fw_metric)(round % 4), 3, (size_t[]){70, 50, 60});
        specimen_extend(&made);
        made.axes[0] = 2;
        made.axes[1] = round / 4 % 2;
        made.options.axis_count = 2;
        solve_check_and_free(context, &made, 10);
    }
    fw_context_free(context);
}

/* Random mixes seldom leave out every option, and that request has paths of its own. */
TEST(grids_without_options_match_the_definition) {
    for (size_t round = 0; round < 1500; round++) {
        specimen made;
        specimen_make(&made, (fw_metric)(round % 2), round % 3 ? 150 : 3000);
        made.options = (fw_distance_options){.struct_size = sizeof made.options,
                                             .metric = made.options.metric,
                                             .sources = made.options.sources};
        if (fw_type_size(made.distances.array.type) > 1) {
            assert_ok(specimen_solve(NULL, &made));
            specimen_check(&made, 20);
        }
        specimen_free(&made);
    }
}

/* A copy of an output's bytes; the output itself is spoilt. */
static void *take_bytes(const laid_out *made) {
    void *copy = malloc(bytes_spanned(made));
    assert_non_null(copy);
    memcpy(copy, made->block, bytes_spanned(made));
    memset(made->block, 0x5A, bytes_spanned(made));
    return copy;
}

static void assert_same_bytes(const laid_out *made, void *earlier) {
    assert_true(memcmp(made->block, earlier, bytes_spanned(made)) == 0);
    free(earlier);
}

TEST(threads_and_instruction_sets_give_the_same_bytes) {
    fw_context *plain = context_with((fw_context_options){.threads = 1, .portable = true});
    fw_context *fast = context_with((fw_context_options){.threads = 3});
    for (size_t round = 0; round < 12; round++) {
        specimen made;
        specimen_make(&made, (fw_metric)(round % 4), 700000);
        while (made.cells < 530000 || made.grid.array.dims > 3) {
            specimen_free(&made);
            specimen_make(&made, (fw_metric)(round % 4), 700000);
        }
        if (round % 4 >= FW_OCTILE && round < 8 && !made.options.squared) {
            made.spacing[0] *= 1.1; /* so that sums are rounded */
            made.options.spacing = made.spacing;
        }
        assert_ok(specimen_solve(plain, &made));
        void *distances = take_bytes(&made.distances);
        void *nearest = made.options.nearest ? take_bytes(&made.nearest) : NULL;
        assert_ok(specimen_solve(fast, &made));
        assert_same_bytes(&made.distances, distances);
        if (nearest) {
            assert_same_bytes(&made.nearest, nearest);
        }
        specimen_free(&made);
    }
    fw_context_free(plain);
    fw_context_free(fast);
}

TEST(breadth_first_layers_match_the_definition) {
    for (size_t round = 0; round < 600; round++) {
        specimen made;
        specimen_make(&made, (fw_metric)(round % 2), 200);
        made.options.nearest = NULL;
        made.options.spacing = NULL;
        made.options.labels = made.options.signed_distance = false;
        made.axes[0] = random_below(made.grid.array.dims);
        made.options.axes = made.axes;
        made.options.axis_count = round / 2 % 2;
        fw_result *result;
        assert_ok(fw_distance_layers(NULL, &made.grid.array, &made.options, &made.distances.array,
                                     &result));
        specimen_check(&made, 0);
        fw_result_free(result);
        specimen_free(&made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_grids_match_the_definition),
        cmocka_unit_test(small_grids_match_the_definition),
        cmocka_unit_test(larger_grids_match_the_definition_at_random_cells),
        cmocka_unit_test(nearest_sources_and_values_of_images_and_volumes_match_the_definition),
        cmocka_unit_test(threads_share_out_the_images_of_a_batch),
        cmocka_unit_test(grids_without_options_match_the_definition),
        cmocka_unit_test(threads_and_instruction_sets_give_the_same_bytes),
        cmocka_unit_test(breadth_first_layers_match_the_definition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
