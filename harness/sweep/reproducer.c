#include "harness/sweep/reproducer.h"

#include "support/system.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void add_option(text_list *words, const char *name, const char *value) {
    if (!value)
        return;
    char *quoted = shell_word(value);
    char *option = text_format("--%s %s", name, quoted);
    text_list_add(words, option);
    free(option);
    free(quoted);
}

/* Everything but the input. */
static text_list start_command(const job *work, const record *cell, unsigned axes_given) {
    text_list words = {0};
    char *program = program_path();
    char *quoted = shell_word(program);
    text_list_add(&words, quoted);
    text_list_add(&words, "check");
    free(quoted);
    free(program);
    for (size_t i = 0; i < work->plugins.count; i++)
        add_option(&words, "plugin", work->plugins.items[i]);
    text_list settings = *cell->params ? text_split(cell->params, ',') : (text_list){0};
    for (size_t i = 0; i < settings.count; i++)
        add_option(&words, "param", settings.items[i]);
    text_list_free(&settings);
    char number[NUMBER_TEXT_BYTES];
    const record_type *type = job_record(work, cell->key);
    char *key =
        type && type->path ? text_format(RECORD_PREFIX "%s", type->path) : text_copy(cell->key);
    for (axis which = 0; which < AXIS_COUNT; which++)
        if (axes_given & AXIS_BIT(which))
            add_option(&words, axis_name(which),
                       which == AXIS_KEY ? key : record_axis(cell, which, number));
    free(key);
    return words;
}

static char *end_command(text_list *words) {
    char *command = text_join(words, " ");
    text_list_free(words);
    return command;
}

static const unsigned axes_of_any_file =
    ALL_AXES & ~(AXIS_BIT(AXIS_SIZE) | AXIS_BIT(AXIS_DISTRIBUTION) | AXIS_BIT(AXIS_LAYOUT));

char *reproducing_command(const job *work, const record *cell) {
    const char *path = job_file(work, cell->distribution);
    text_list words = start_command(work, cell, path ? axes_of_any_file : ALL_AXES);
    add_option(&words, "input", path);
    add_option(&words, "column", work->column);
    for (file_setting which = 0; which < SETTING_COUNT; which++)
        add_option(&words, setting_name(which), work->file_settings[which]);
    add_option(&words, "axis", work->axis);
    add_option(&words, "offsets", work->offsets);
    if (path && work->axes.values[AXIS_LAYOUT].count)
        add_option(&words, "layout", cell->layout);
    return end_command(&words);
}

static void add_saved_file(text_list *words, const job *work, const json_t *saved,
                           const char *option) {
    char *path = text_format("%s/%s", work->folder, json_field(saved, option));
    add_option(words, option, json_object_get(saved, option) ? path : NULL);
    free(path);
}

static char *describe_saved(const job *work, const record *cell, const json_t *saved) {
    text_list words = start_command(work, cell, axes_of_any_file & ~AXIS_BIT(AXIS_SEED));
    add_saved_file(&words, work, saved, "input");
    add_saved_file(&words, work, saved, "offsets");
    add_option(&words, "layout", json_string_value(json_object_get(saved, "layout")));
    char *command = end_command(&words);
    char *text =
        text_format("Shrunk to %lld keys, saved in %s/%s:\n  %s\nReproduce with:\n  %s",
                    (long long)json_integer_value(json_object_get(saved, "count")), work->folder,
                    json_field(saved, "input"), json_field(saved, "reason"), command);
    free(command);
    return text;
}

char *shrink_and_save(worker *child, const record *cell) {
    if (!make_folders(child->job->folder)) {
        notify("cannot write %s: %s", child->job->folder, strerror(errno));
        return NULL;
    }
    /* Named after the cell, so that other failures and other shards keep their files. */
    char name[sizeof "wrong-" + HASH_TEXT_BYTES] = "wrong-";
    char *identity = record_identity(cell, 0);
    hash_in_hex(hash_text(identity), name + strlen(name));
    free(identity);
    worker_news news =
        worker_ask(child, json_pack("{so ss}", "shrink", record_to_json(cell), "name", name));
    char *text = json_is_object(news.reply) ? describe_saved(child->job, cell, news.reply) : NULL;
    json_decref(news.reply);
    return text;
}
