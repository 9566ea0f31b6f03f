#include <string.h>

#include "scripts.h"

void lock_script(fw_context *context, const void *user) {
    lock_case chosen = *(const lock_case *)user;
    fw_lock_options about = {.wheels = strlen(chosen.target), .dead = chosen.dead};
    fw_lock *base = NULL;
    fw_lock *lock;
    fw_result *result;
    if (chosen.stacked) {
        about.dead_count = 1;
        MAKE(base, fw_lock_create(context, SIZED(about), &base));
        about = (fw_lock_options){.dead = chosen.dead + 1, .base = base};
    }
    while (about.dead[about.dead_count]) {
        about.dead_count++;
    }
    MAKE(lock, fw_lock_create(context, SIZED(about), &lock));
    SURVIVE(fw_lock_check(context, lock, chosen.target));
    MAKE(result,
         fw_lock_search(context, lock, NULL, chosen.target, SIZED(chosen.options), &result));
    finish_result(context, result, chosen.options.all);
    fw_lock_free(lock);
    fw_lock_free(base);
}
