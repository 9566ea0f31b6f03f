#include "search/pattern/coordinate.h"

#include "search/states.h"

/* How a value was first reached. */
typedef struct value_origin {
    uint32_t parent;
    uint32_t move;
} value_origin;

/* Here a value's number is its place in the order of the search. */
typedef struct enumeration {
    fw_pool pool;
    const fw_coordinate_request *request;
    uint16_t *generators; /* the moves that are not products */
    size_t generator_count;
    fw_state_set keys;
    fw_point *points; /* for each value, those of the key's pieces in one state that has it */
    value_origin *origins;
    uint32_t *successors; /* [value][generator] */
} enumeration;

/* `map` is applied to the points of value `origin.parent`. */
static fw_status visit(enumeration *self, value_origin origin, const fw_point *map, size_t *value) {
    const fw_coordinate_key *key = self->request->key;
    size_t width = key->term_count;
    size_t known = self->keys.list.count;
    FW_TRY(FW_RESERVE(&self->pool, self->points, (known + 1) * width));
    const fw_point *from = self->points + origin.parent * width;
    fw_point *to = self->points + known * width;
    uint64_t sum = 0;
    for (size_t at = 0; at < width; at++) {
        to[at] = map ? map[from[at]] : self->request->goal[key->terms[at].piece];
        sum += key->weights[key->terms[at].offset + (ptrdiff_t)to[at]];
    }
    FW_TRY(fw_state_add(&self->keys, &sum, value));
    FW_TRY(FW_RESERVE(&self->pool, self->origins, known + 1));
    self->origins[known] = origin;
    return FW_OK;
}

static fw_status find_values(enumeration *self) {
    const fw_action *action = self->request->action;
    FW_TRY(FW_NEW(&self->pool, self->generators, action->move_count));
    for (size_t move = 0; move < action->move_count; move++) {
        if (!action->facts[move].is_product) {
            self->generators[self->generator_count++] = (uint16_t)move;
        }
    }
    size_t width = self->generator_count;
    size_t next;
    FW_TRY(visit(self, (value_origin){0}, NULL, &next));
    for (size_t value = 0; value < self->keys.list.count; value++) {
        FW_TRY(fw_spend(self->pool.context, width * FW_PROBE_WORK));
        FW_TRY(FW_RESERVE(&self->pool, self->successors, (value + 1) * width));
        for (size_t at = 0; at < width; at++) {
            value_origin origin = {(uint32_t)value, self->generators[at]};
            FW_TRY(visit(self, origin, fw_map_of(action, origin.move), &next));
            self->successors[value * width + at] = (uint32_t)next;
        }
    }
    return FW_OK;
}

/* Slots that are not in use get 0. */
static fw_status fill_moves(const enumeration *self, fw_coordinate_tables *made) {
    const fw_action *action = self->request->action;
    size_t slots = (size_t)made->hash.slot_count;
    for (size_t move = 0, generator = 0; move < action->move_count; move++) {
        FW_TRY(fw_spend(self->pool.context, slots * sizeof(uint64_t)));
        const fw_move_facts *facts = &action->facts[move];
        uint32_t *row = made->moved + move * slots;
        const uint32_t *first = made->moved + facts->factors[0] * slots;
        const uint32_t *second = made->moved + facts->factors[1] * slots;
        for (size_t slot = 0; facts->is_product && slot < slots; slot++) {
            row[slot] = second[first[slot]];
        }
        for (size_t value = 0; !facts->is_product && value < made->value_count; value++) {
            row[made->values[value]] =
                made->values[self->successors[value * self->generator_count + generator]];
        }
        generator += !facts->is_product;
    }
    return FW_OK;
}

/* A symmetry leaves the goal alone, and takes the value that some moves reach to the value that the
 * images of those moves reach. */
static fw_status fill_symmetries(const enumeration *self, fw_coordinate_tables *made) {
    const fw_symmetry_group *group = &self->request->symmetries;
    size_t slots = (size_t)made->hash.slot_count;
    for (size_t symmetry = 0; symmetry < group->count; symmetry++) {
        FW_TRY(fw_spend(self->pool.context, slots * sizeof(uint64_t)));
        uint32_t *row = made->mirrored + symmetry * slots;
        row[made->values[0]] = made->values[0];
        for (size_t value = 1; value < made->value_count; value++) {
            value_origin origin = self->origins[value];
            const uint32_t *moved = made->moved + group->moves[symmetry][origin.move] * slots;
            row[made->values[value]] = moved[row[made->values[origin.parent]]];
        }
    }
    return FW_OK;
}

static fw_status enumerate(enumeration *self, fw_pool *kept, fw_pool *work,
                           fw_coordinate_tables *made) {
    const fw_coordinate_request *request = self->request;
    FW_TRY(find_values(self));
    const uint64_t *keys = fw_state_at(&self->keys.list, 0);
    made->value_count = self->keys.list.count;
    FW_TRY(fw_perfect_build(kept, keys, made->value_count, request->groups, &made->hash));
    size_t slots = (size_t)made->hash.slot_count;
    FW_TRY(FW_NEW(work, made->values, made->value_count));
    FW_TRY(FW_NEW_ZEROED(work, made->moved, fw_size_mul(slots, request->action->move_count)));
    FW_TRY(FW_NEW_ZEROED(work, made->mirrored, fw_size_mul(slots, request->symmetries.count)));
    for (size_t value = 0; value < made->value_count; value++) {
        made->values[value] = fw_perfect_slot(&made->hash, keys[value]);
    }
    FW_TRY(fill_moves(self, made));
    return fill_symmetries(self, made);
}

fw_status fw_coordinate_enumerate(fw_pool *kept, fw_pool *work,
                                  const fw_coordinate_request *request,
                                  fw_coordinate_tables *coordinate) {
    enumeration self = {.pool = fw_pool_make(work->context), .request = request};
    self.keys = fw_state_set_make(&self.pool, sizeof(uint64_t));
    *coordinate = (fw_coordinate_tables){0};
    return fw_pool_finish(&self.pool, enumerate(&self, kept, work, coordinate));
}
