#ifndef SORTLAB_LIBRARY_EXPLAIN_H
#define SORTLAB_LIBRARY_EXPLAIN_H

#include "library/binding.h"
#include "library/context.h"

/* Tells the context's watcher, if it has one, of a launch. The caller holds the lock. */
void show_launch(const sortlab_context *context, const launch *enqueued, const kernel *built,
                 const binding *bound);

#endif
