#include "formats/container.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/context.h"

static size_t limit_in(const char *group, const char *name) {
    char path[PATH_MAX + 64];
    char line[32] = "";
    (void)snprintf(path, sizeof path, "/sys/fs/cgroup%s/%s", group, name);
    FILE *file = fopen(path, "r");
    if (file) {
        line[fread(line, 1, sizeof line - 1, file)] = '\0';
        fclose(file);
    }
    size_t limit = strtoull(line, NULL, 10);
    return limit ? limit : SIZE_MAX;
}

size_t fw_container_memory(void) {
    size_t limit = limit_in("/memory", "memory.limit_in_bytes");
    char line[PATH_MAX];
    FILE *groups = fopen("/proc/self/cgroup", "r");
    while (groups && fgets(line, sizeof line, groups)) {
        char *group = line + 3;
        char *end = strncmp(line, "0::", 3) == 0 ? strchr(group, '\n') : NULL;
        for (; end; end = strrchr(group, '/')) {
            *end = '\0';
            size_t own = limit_in(group, "memory.max");
            limit = FW_MIN(limit, own);
        }
    }
    if (groups) {
        fclose(groups);
    }
    return limit;
}
