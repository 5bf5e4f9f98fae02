#include "datasets/formats/load.h"

#include "datasets/building.h"
#include "datasets/formats/convert.h"
#include "datasets/formats/input.h"
#include "support/failure.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

static sortlab_status refuse_unknown(input *in, dataset *data) {
    (void)data;
    return input_fail(in, 0,
                      "unknown format; the name must end in .npy, .csv, .tsv, .txt, .mtx, .bin, "
                      "_uint32 or _uint64%s",
                      in->source->is_companion ? "" : ", unless you give --format");
}

static sortlab_status check_format(const input *in) {
    const dataset_source *source = in->source;
    if (in->format == FORMAT_UNKNOWN)
        return SORTLAB_OK;
    if (source->record && source->record->has_table)
        return input_fail(in, 0, "%s needs a table, so it takes no file", source->record->name);
    if (source->record && in->format != FORMAT_BIN)
        return input_fail(in, 0, "records are read only from .bin files");
    if (in->bytes == 0 && in->format != FORMAT_BIN)
        return input_fail(in, 0, "the file is empty");
    if (in->format == FORMAT_TABLE || in->format == FORMAT_NPZ)
        return SORTLAB_OK;
    const char *misplaced = source->column ? "column" : NULL;
    for (file_setting which = SETTING_DELIMITER; which < SETTING_COUNT; which++)
        if (source->settings[which] && !source->shares_settings)
            misplaced = setting_name(which);
    return misplaced ? input_fail(in, 0, "--%s is only for .csv, .tsv and .txt files", misplaced)
                     : SORTLAB_OK;
}

static sortlab_status read_file(const dataset_source *source, dataset *data, sortlab_error *error) {
    static sortlab_status (*const readers[])(input *, dataset *) = {
        [FORMAT_NPY] = npy_read,          [FORMAT_BIN] = bin_read,   [FORMAT_TABLE] = table_read,
        [FORMAT_MTX] = mtx_read,          [FORMAT_SOSD] = sosd_read, [FORMAT_NPZ] = npz_refuse,
        [FORMAT_UNKNOWN] = refuse_unknown};
    input in = {.source = source, .error = error};
    TRY(input_parse_settings(&in));
    struct stat facts;
    if (stat(source->path, &facts) != 0)
        return input_fail(&in, 0, "%s", strerror(errno));
    if (!S_ISREG(facts.st_mode))
        return input_fail(&in, 0, "it is %s",
                          S_ISDIR(facts.st_mode) ? "a folder" : "not a regular file");
    in.bytes = (uint64_t)facts.st_size;
    TRY(check_format(&in));

    in.file = fopen(source->path, "rb");
    if (!in.file)
        return input_fail(&in, 0, "%s", strerror(errno));
    sortlab_status status = readers[in.format](&in, data);
    (void)fclose(in.file);
    data->is_extract |= in.format != file_format_of(source->path); /* outputs go by their names */
    if (!status && source->key && !source->record)
        status = dataset_convert(data, source->key, source->path, error);
    return status;
}

/* ---- Shapes other than the file's own ---- */

static sortlab_status check_offsets(const input *in, const dataset *offsets, uint64_t keys) {
    const uint64_t *values = offsets->keys;
    if (offsets->rank != 1 || offsets->offsets || offsets->stored == 0)
        return input_fail(in, 0, "offsets must be a flat list, one longer than the segments");
    for (uint64_t i = 0; i < offsets->stored; i++) {
        if (values[i] > keys)
            return input_fail(in, 0,
                              "the offset at position %" PRIu64 " is %" PRIu64
                              ", past the end of the %" PRIu64 " keys",
                              i, values[i], keys);
        if (i > 0 && values[i] < values[i - 1])
            return input_fail(in, 0,
                              "the offset at position %" PRIu64 " is %" PRIu64
                              ", less than the %" PRIu64 " before it",
                              i, values[i], values[i - 1]);
    }
    return SORTLAB_OK;
}

static sortlab_status apply_offsets(const input *in, dataset *data) {
    if (data->rank != 1)
        return input_fail(in, 0, "offsets cut a flat array, and it has %" PRIu32 " dimensions",
                          data->rank);
    dataset_source source = {
        .path = in->source->offsets_path, .key = SORTLAB_U64, .is_companion = true};
    dataset offsets = {0};
    sortlab_status status = read_file(&source, &offsets, in->error);
    if (!status)
        status =
            check_offsets(&(input){.source = &source, .error = in->error}, &offsets, data->stored);
    if (!status) {
        dataset_flatten(data, data->stored);
        data->segments = offsets.stored - 1;
        data->offsets = offsets.keys;
        data->offsets_are_extract = offsets.is_extract;
        offsets.keys = NULL;
        for (const char *note = offsets.notes, *end; (end = strchr(note, '\n')); note = end + 1)
            DATASET_NOTE(data, "in its offsets file, %.*s\n", (int)(end - note), note);
    }
    dataset_free(&offsets);
    return status;
}

static sortlab_status apply_axis(const input *in, dataset *data) {
    int64_t axis = in->source->axis, rank = data->rank;
    if (data->offsets)
        return input_fail(in, 0, "a sparse matrix is sorted by rows; --axis does not apply");
    if (axis < -rank || axis >= rank)
        return input_fail(in, 0, "there is no axis %" PRId64 "; its axes are 0 to %" PRId64, axis,
                          rank - 1);
    data->axis = (uint32_t)(axis < 0 ? axis + rank : axis);
    return SORTLAB_OK;
}

static sortlab_status apply_layout(const input *in, dataset *data) {
    layout cut = *in->source->layout;
    uint64_t dropped = data->stored - layout_count(cut, data->stored);
    char name[LAYOUT_NAME_BYTES];
    if (dropped)
        DATASET_NOTE(data, "%s leaves out the last %" PRIu64 " key%s\n", layout_name(cut, name),
                     dropped, plural(dropped));
    return dataset_cut(data, cut, in->source->seed, in->error);
}

static sortlab_status apply_shape(const input *in, dataset *data) {
    if (in->source->has_axis)
        return apply_axis(in, data);
    if (in->source->offsets_path)
        return apply_offsets(in, data);
    return in->source->layout ? apply_layout(in, data) : SORTLAB_OK;
}

sortlab_status dataset_load(const dataset_source *source, dataset *data, sortlab_error *error) {
    *data = (dataset){.record = source->record};
    if (source->has_axis + !!source->offsets_path + !!source->layout > 1)
        return fail_with(error, SORTLAB_INVALID,
                         "give only one of --axis, --offsets and --layout: each sets the shape");
    sortlab_status status = read_file(source, data, error);
    if (!status)
        status = apply_shape(&(input){.source = source, .error = error}, data);
    if (status)
        dataset_free(data);
    else
        dataset_seal(data);
    return status;
}
