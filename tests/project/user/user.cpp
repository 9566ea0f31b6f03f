#include <cstdio>
#include <fewest/fewest.h>

int main() {
    const char *const words[] = {"hot", "dot", "dog"};
    fw_result *result = nullptr;
    if (fw_word_ladder(nullptr, words, 3, "hit", "cog", &result) != FW_OK) {
        return 1;
    }
    std::printf("%d\n", static_cast<int>(fw_result_moves(result)));
    fw_result_free(result);
    return 0;
}
