/* Plug-ins that are Python files. To run them, the program starts Python in its own place, which
 * loads the program again as a library and lends it a loader. So any Python will do. */
#ifndef HARNESS_MEASURE_PYTHON_H
#define HARNESS_MEASURE_PYTHON_H

#include "support/text.h"
#include <sortlab/sorter.h>

/* Gives the file's sorters from 0 up, and then NULL. With NULL it may also set `error`. */
typedef const sortlab_sorter *python_loader(const char *path, size_t index, sortlab_error *error);

/* `loader` is NULL unless Python runs this program. */
void python_note_start(char **argv, python_loader *loader);

/* The loader if the file is Python, and else NULL. */
python_loader *python_loader_for(const char *path);

/* These load only when they are asked for, so no catalog need hold them. */
void add_python_peers(text_list *names);

/* Adds to `plugins` the Python peers among `algorithms`. If there is then a Python file and no
 * Python, it starts the command again under Python, and returns only to say why it could not. */
sortlab_status python_provide(text_list *plugins, const text_list *algorithms,
                              sortlab_error *error);

#endif
