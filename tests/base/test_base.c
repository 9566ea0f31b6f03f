#include <stdatomic.h>

#include "base/big.h"
#include "base/heap.h"
#include "base/message.h"
#include "base/queue.h"
#include "base/utf8.h"
#include "base/workers.h"
#include "unit.h"

TEST(the_budget_counts_live_blocks_only) {
    fw_context *context = context_with((fw_context_options){.memory = 1000});
    fw_pool pool = fw_pool_make(context);
    char *first;
    char *second;
    assert_ok(FW_NEW(&pool, first, 600));
    assert_fails(context, FW_NEW(&pool, second, 600), FW_ERROR_LIMIT, "budget of 1000 bytes");
    assert_null(second);
    fw_free(&pool, first);
    assert_ok(FW_NEW(&pool, second, 1000));
    fw_pool_clear(&pool);
    assert_int_equal(context->used, 0);
    fw_context_free(context);
}

TEST(a_size_is_written_in_the_largest_unit_that_fits) {
    assert_string_equal(fw_size_text(1).text, "1 byte");
    assert_string_equal(fw_size_text(1023).text, "1023 bytes");
    assert_string_equal(fw_size_text(1024).text, "1 KiB");
    assert_string_equal(fw_size_text((size_t)1023 << 20).text, "1023 MiB");
    assert_string_equal(fw_size_text((size_t)3 << 29).text, "1.5 GiB");
    assert_string_equal(fw_size_text(SIZE_MAX).text, sizeof(size_t) == 8 ? "16 EiB" : "4 GiB");
}

TEST(any_one_slip_in_a_name_is_recognised) {
    static const char *const NAMES[] = {"taxicab", "octile", "euclidean", "swap"};
    for (size_t trial = 0; trial < 1000; trial++) {
        const char *name = NAMES[random_below(FW_COUNT_OF(NAMES))];
        int at = (int)random_below(strlen(name) - 1);
        char letter = (char)('a' + random_below(26));
        char slips[4][16];
        char expected[40];
        snprintf(slips[0], sizeof slips[0], "%.*s%c%s", at, name, letter, name + at);
        snprintf(slips[1], sizeof slips[1], "%.*s%c%s", at, name, letter, name + at + 1);
        snprintf(slips[2], sizeof slips[2], "%.*s%s", at, name, name + at + 1);
        snprintf(slips[3], sizeof slips[3], "%.*s%c%c%s", at, name, name[at + 1], name[at],
                 name + at + 2);
        snprintf(expected, sizeof expected, " (did you mean '%s'?)", name);
        assert_string_equal(
            fw_did_you_mean(slips[trial % 4], "taxicab|octile, euclidean swap").text, expected);
    }
}

TEST(a_size_that_overflows_is_refused) {
    fw_context *context = context_with((fw_context_options){.memory = SIZE_MAX});
    fw_pool pool = fw_pool_make(context);
    uint64_t *block;
    assert_int_equal(FW_NEW(&pool, block, SIZE_MAX / 8 + 2), FW_ERROR_LIMIT);
    fw_context_free(context);
}

static fw_status push_numbers(fw_pool *pool) {
    size_t *numbers = NULL;
    for (size_t count = 0; count < 1000; count++) {
        FW_TRY(FW_RESERVE(pool, numbers, count + 1));
        numbers[count] = count;
        assert_int_equal(numbers[count / 2], count / 2);
    }
    return FW_OK;
}

static fw_status grow_a_block(fw_context *context, void *user) {
    (void)user;
    fw_pool pool = fw_pool_make(context);
    fw_status status = push_numbers(&pool);
    fw_pool_clear(&pool);
    return status;
}

TEST(a_growing_block_keeps_its_content_and_never_leaks) {
    fail_each_allocation(grow_a_block, NULL);
}

TEST(options_may_be_shorter_or_longer_than_ours) {
    struct {
        size_t struct_size, known, unknown;
    } given = {sizeof(size_t), 7, 0};
    size_t ours[2];
    fw_context *context = context_with((fw_context_options){0});
    assert_ok(fw_read_options(context, &given, ours, sizeof ours));
    assert_int_equal(ours[1], 0);
    given.struct_size = sizeof given;
    assert_ok(fw_read_options(context, &given, ours, sizeof ours));
    assert_int_equal(ours[1], 7);
    given.unknown = 1;
    assert_fails(context, fw_read_options(context, &given, ours, sizeof ours), FW_ERROR_ARGUMENT,
                 "does not have");
    given.struct_size = 0;
    assert_fails(context, fw_read_options(context, &given, ours, sizeof ours), FW_ERROR_ARGUMENT,
                 "struct_size is 0");
    fw_context_free(context);
}

TEST(the_environment_can_force_any_instruction_set_that_runs) {
    unsetenv("FEWEST_CPU");
    const char *fastest = fw_context_cpu(NULL);
    for (fw_cpu cpu = FW_CPU_PORTABLE; cpu < FW_CPU_COUNT; cpu++) {
        setenv("FEWEST_CPU", fw_cpu_name(cpu), 1);
        assert_string_equal(fw_context_cpu(NULL), fw_cpu_runs(cpu) ? fw_cpu_name(cpu) : fastest);
    }
    setenv("FEWEST_CPU", "portable", 1);
    assert_string_equal(fw_context_cpu(NULL), "portable");
    unsetenv("FEWEST_CPU");
}

static fw_status add_task(void *user, size_t worker, size_t task) {
    atomic_fetch_add((atomic_size_t *)user, task);
    return worker >= 3 || task == 5000 ? FW_ERROR_RANGE : FW_OK;
}

TEST(every_task_runs_once_and_a_failure_comes_back) {
    fw_context *context = context_with((fw_context_options){.threads = 3});
    atomic_size_t sum = 0;
    fw_tasks tasks = {.run = add_task, .user = &sum, .count = 1000};
    assert_int_equal(fw_workers_for(context, 19, 10), 1);
    tasks.workers = fw_workers_for(context, 1000, 10);
    assert_int_equal(tasks.workers, 3);
    assert_ok(fw_run_tasks(context, &tasks));
    assert_int_equal(sum, 999 * 1000 / 2);
    tasks.count = SIZE_MAX / 2;
    assert_int_equal(fw_run_tasks(context, &tasks), FW_ERROR_RANGE);
    fw_context_free(context);
}

static void add_progress(void *sum, const fw_progress *progress) {
    assert_string_equal(progress->task, "things");
    assert_int_equal(progress->total, 10);
    *(uint64_t *)sum += progress->done;
}

TEST(only_named_tasks_report_their_progress) {
    uint64_t reported = 0;
    fw_context *context =
        context_with((fw_context_options){.progress = add_progress, .user = &reported});
    atomic_size_t sum = 0;
    fw_tasks tasks = {.run = add_task, .user = &sum, .count = 10, .workers = 1};
    assert_ok(fw_run_tasks(context, &tasks));
    tasks.name = "things";
    assert_ok(fw_run_tasks(context, &tasks));
    assert_int_equal(reported, 9 * 10 / 2);
    fw_context_free(context);
}

TEST(big_numbers_carry_and_print) {
    fw_context *context = context_with((fw_context_options){0});
    fw_pool pool = fw_pool_make(context);
    uint64_t number[3] = {0};
    char *text;
    assert_ok(fw_big_decimal(&pool, number, 3, &text));
    assert_string_equal(text, "0");
    number[0] = number[1] = UINT64_MAX;
    assert_false(fw_big_add(number, 3, &(uint64_t){1}, 1));
    assert_ok(fw_big_decimal(&pool, number, 3, &text));
    assert_string_equal(text, "340282366920938463463374607431768211456");
    fw_pool_clear(&pool);
    fw_context_free(context);
}

/* Spells the value in `size` bytes, from 2 to 4, whether or not that is its proper form. */
static void spell(uint32_t value, size_t size, char *text) {
    for (size_t at = size - 1; at > 0; at--, value >>= 6) {
        text[at] = (char)(0x80 | (value & 0x3F));
    }
    text[0] = (char)(0xFF00 >> size | value);
}

TEST(each_character_is_decoded_from_its_shortest_form_only) {
    const uint32_t ends[] = {0, 0x80, 0x800, 0x10000, 0x200000};
    for (size_t size = 2; size <= 4; size++) {
        for (uint32_t value = 0; value < ends[size]; value++) {
            char text[5] = "";
            uint32_t decoded;
            bool valid = value >= ends[size - 1] && value < 0x110000 && value >> 11 != 0xD800 >> 11;
            spell(value, size, text);
            assert_int_equal(fw_utf8_decode(text, &decoded), valid ? size : 0);
            assert_true(!valid || decoded == value);
        }
    }
}

TEST(only_well_formed_utf8_has_a_length) {
    assert_int_equal(fw_utf8_length("aé中😀"), 4);
    const char *bad[] = {"\x80", "\xC3", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF"};
    for (size_t at = 0; at < FW_COUNT_OF(bad); at++) {
        assert_int_equal(fw_utf8_length(bad[at]), SIZE_MAX);
    }
}

TEST(a_span_of_utf8_ends_at_the_first_bad_byte) {
    for (size_t good = 2; good < 40; good++) {
        char text[48] = "";
        memset(text, 'a', 44);
        memcpy(text + random_below(good - 1), (char[]){'\xC3', '\xA9'}, 2);
        assert_int_equal(fw_utf8_span(text, 44), 44);
        text[good] = '\xC3';
        assert_int_equal(fw_utf8_span(text, 44), good);
        text[good + 1] = '\0';
        assert_int_equal(fw_utf8_span(text, good + 1), good);
    }
}

TEST(a_queue_keeps_its_order_and_reuses_its_space) {
    fw_context *context = context_with((fw_context_options){.memory = 1 << 14});
    fw_pool pool = fw_pool_make(context);
    FW_QUEUE(size_t) queue = {0};
    for (size_t added = 0, taken = 0; added < 100000;) {
        size_t more = random_below(50);
        assert_ok(FW_QUEUE_RESERVE(&pool, &queue, more));
        while (more-- > 0) {
            queue.items[queue.tail++] = added++;
        }
        for (size_t kept = random_below(100); queue.tail - queue.head > kept;) {
            assert_int_equal(queue.items[queue.head++], taken++);
        }
    }
    fw_pool_clear(&pool);
    fw_context_free(context);
}

TEST(a_heap_gives_the_least_key_first) {
    fw_context *context = context_with((fw_context_options){0});
    fw_pool pool = fw_pool_make(context);
    fw_heap heap = {0};
    size_t held[50] = {0}; /* how many of each key */
    for (size_t step = 0; step < 5000 || heap.count > 0; step++) {
        size_t key = 0;
        if (step < 5000 && (heap.count == 0 || random_below(5) < 3)) {
            key = random_below(FW_COUNT_OF(held));
            held[key]++;
            assert_ok(fw_heap_push(&pool, &heap, (fw_heap_entry){key, 2 * key}));
            continue;
        }
        while (held[key] == 0) {
            key++;
        }
        held[key]--;
        fw_heap_entry least = fw_heap_pop(&heap);
        assert_true(least.key == key && least.item == 2 * key);
    }
    fw_pool_clear(&pool);
    fw_context_free(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_budget_counts_live_blocks_only),
        cmocka_unit_test(a_size_is_written_in_the_largest_unit_that_fits),
        cmocka_unit_test(any_one_slip_in_a_name_is_recognised),
        cmocka_unit_test(a_size_that_overflows_is_refused),
        cmocka_unit_test(a_growing_block_keeps_its_content_and_never_leaks),
        cmocka_unit_test(options_may_be_shorter_or_longer_than_ours),
        cmocka_unit_test(the_environment_can_force_any_instruction_set_that_runs),
        cmocka_unit_test(every_task_runs_once_and_a_failure_comes_back),
        cmocka_unit_test(only_named_tasks_report_their_progress),
        cmocka_unit_test(big_numbers_carry_and_print),
        cmocka_unit_test(each_character_is_decoded_from_its_shortest_form_only),
        cmocka_unit_test(only_well_formed_utf8_has_a_length),
        cmocka_unit_test(a_span_of_utf8_ends_at_the_first_bad_byte),
        cmocka_unit_test(a_queue_keeps_its_order_and_reuses_its_space),
        cmocka_unit_test(a_heap_gives_the_least_key_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
