#include "harness/report/standings.h"

#include <math.h>
#include <string.h>

/* CUB's segmented sorts give each row of these lengths a whole tile of thousands of keys. */
enum { CLIFF_FIRST_LENGTH = 113, CLIFF_LAST_LENGTH = 4095 };

double speedup(const cell *one, const cell *other) {
    return one && other ? other->record->median_ms / one->record->median_ms : NAN;
}

const cell *faster(const cell *one, const cell *other) {
    return !one || speedup(other, one) > 1 ? other : one;
}

bool are_level(const cell *one, const cell *other) {
    return one->low_ms <= other->high_ms && other->low_ms <= one->high_ms;
}

const cell *faster_elsewhere(const contest *race) {
    return speedup(race->peer, race->winner) > 1 ? race->peer : NULL;
}

cell_list winners_among(pool *memory, cell_list cells) {
    cell_list winners = cells_new(memory, cells.count);
    for (size_t i = 0; i < cells.count; i++)
        if (cells.items[i] == cells.items[i]->contest->winner)
            cells_add(&winners, cells.items[i]);
    return winners;
}

static cell_list without_repeats(pool *memory, cell_list cells) {
    cell_groups repeats = cells_group(memory, cells, 0);
    cell_list kept = cells_new(memory, repeats.count);
    for (size_t i = 0; i < repeats.count; i++)
        kept.items[kept.count++] = representative(repeats.items[i]);
    return kept;
}

static void assign_looks(pool *memory, cell_list cells) {
    cell_groups sorters = cells_by_sorter(memory, cells);
    palette colours = {0};
    const char *algorithm = NULL;
    look base = {0};
    for (size_t i = 0, variant = 0; i < sorters.count; i++, variant++) {
        cell_list sorter = sorters.items[i];
        if (!algorithm || !text_equal(algorithm, sorter.items[0]->record->algorithm)) {
            algorithm = sorter.items[0]->record->algorithm;
            base = palette_pick(&colours, algorithm);
            variant = 0;
        }
        for (size_t c = 0; c < sorter.count; c++)
            sorter.items[c]->look = look_variant(base, variant);
    }
}

/* `auto` would otherwise race against the very algorithm that it picked. */
static bool is_duplicate(const cell *one, cell_list rivals) {
    for (size_t i = 0; i < rivals.count; i++) {
        const cell *rival = rivals.items[i];
        if (is_timed(rival) && !picked_another(rival) &&
            text_equal(rival->record->algorithm, one->record->picked) &&
            text_equal(rival->record->params, one->record->params))
            return true;
    }
    return false;
}

static bool is_on_cliff(const cell *peer) {
    return text_after(peer->record->algorithm, "cub-segmented") &&
           peer->layout.length >= CLIFF_FIRST_LENGTH && peer->layout.length <= CLIFF_LAST_LENGTH;
}

static void enter(contest *race, const cell *one) {
    if (one->role == ROLE_COPY) {
        race->copy = faster(race->copy, one);
        return;
    }
    if (one->role == ROLE_OWN)
        race->own = faster(race->own, one);
    if (one->role == ROLE_PLUGIN)
        race->plugin = faster(race->plugin, one);
    const cell *loser = faster(race->winner, one) == one ? race->winner : one;
    race->winner = faster(race->winner, one);
    if (loser)
        race->runner_up = faster(race->runner_up, loser);
}

static void hold_contest(contest *race, cell_list cells) {
    race->cells = cells;
    for (size_t i = 0; i < cells.count; i++) {
        cell *one = cells.items[i];
        one->contest = race;
        one->is_duplicate = picked_another(one) && is_duplicate(one, cells);
        if (is_timed(one) && !one->is_duplicate)
            enter(race, one);
    }
}

static bool is_on_host(const cell *one) {
    return text_equal(one->record->device, "host");
}

/* A CPU's OpenCL driver names it in its own way, often round the host's name for it. */
static bool is_same_hardware(const record *a, const record *b) {
    if (!text_equal(a->device_type, "cpu") || !text_equal(b->device_type, "cpu"))
        return text_equal(a->device_name, b->device_name);
    return a->run == b->run || strstr(a->device_name, b->device_name) ||
           strstr(b->device_name, a->device_name);
}

/* A baseline is taken from the nearest place that has it. */
typedef enum distance { SAME_DEVICE, SAME_HARDWARE, THE_HOST, UNRELATED } distance;

static distance distance_between(const cell *one, const cell *other) {
    if (one->contest == other->contest)
        return SAME_DEVICE;
    if (is_same_hardware(one->record, other->record))
        return SAME_HARDWARE;
    return is_on_host(other) ? THE_HOST : UNRELATED;
}

/* `everywhere` holds the cells of this contest's input on every device. */
static void find_references(contest *race, cell_list everywhere, const char *baseline) {
    const cell *local = race->cells.items[0];
    distance nearest = UNRELATED;
    for (size_t i = 0; i < everywhere.count; i++) {
        const cell *other = everywhere.items[i];
        if (is_on_host(other) && !is_on_host(local) && other == other->contest->winner)
            race->host = faster(race->host, other);
        if (!is_timed(other))
            continue;
        distance away = distance_between(local, other);
        if (other->role == ROLE_PEER && away <= SAME_HARDWARE)
            race->peer = faster(race->peer, other);
        if (other == other->contest->own && away <= SAME_HARDWARE)
            race->own_anywhere = faster(race->own_anywhere, other);
        if (baseline && text_equal(other->sorter, baseline) && away < nearest) {
            nearest = away;
            race->baseline = other;
        }
    }
    /* A loss counts even there. */
    if (race->peer && is_on_cliff(race->peer) && !(speedup(race->peer, race->own) > 1) &&
        !(speedup(race->peer, race->plugin) > 1)) {
        race->unfair_peer = race->peer;
        race->peer = NULL;
    }
    if (!baseline)
        race->baseline = race->peer;
}

static void hold_contests(const standings *all) {
    cell_groups inputs =
        cells_group(all->memory, all->cells, AXIS_BIT(AXIS_ALGORITHM) | AXIS_BIT(AXIS_DEVICE));
    for (size_t i = 0; i < inputs.count; i++) {
        cell_groups devices = cells_by_device(all->memory, inputs.items[i]);
        contest *races = pool_array(all->memory, devices.count, contest);
        for (size_t d = 0; d < devices.count; d++)
            hold_contest(&races[d], devices.items[d]);
        for (size_t d = 0; d < devices.count; d++)
            find_references(&races[d], inputs.items[i], all->baseline);
    }
}

standings standings_of(pool *memory, const results *all, const char *baseline) {
    standings made = {.memory = memory, .results = all, .baseline = baseline};
    made.cells = without_repeats(memory, cells_from(memory, all));
    made.devices = cells_by_device(memory, made.cells);
    assign_looks(memory, made.cells);
    hold_contests(&made);
    return made;
}
