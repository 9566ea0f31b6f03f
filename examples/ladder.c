/* Indexes a word list once, and asks it for a ladder. */
#include <fewest/fewest.h>
#include <stdio.h>

int main(void) {
    const char *list[] = {"hot", "dot", "dog", "lot", "log"};
    fw_context *context = NULL;
    fw_words *words = NULL;
    fw_result *result = NULL;
    bool worked = fw_context_create(NULL, &context) == FW_OK &&
                  fw_words_create(context, list, 5, NULL, &words) == FW_OK &&
                  fw_words_ladder(context, words, "hit", "cog", NULL, NULL, &result) == FW_OK;
    if (worked) {
        printf("%d moves\n", (int)fw_result_moves(result));
        for (uint64_t step = 0; fw_result_text(result, step); step++) {
            puts(fw_result_text(result, step));
        }
    } else {
        fprintf(stderr, "%s\n", fw_context_error(context));
    }
    fw_result_free(result);
    fw_words_free(words);
    fw_context_free(context);
    return !worked;
}
