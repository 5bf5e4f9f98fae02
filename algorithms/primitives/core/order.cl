/* Key order. Kernels turn keys into sort keys, and compare those. */
#pragma once

#include "algorithms/primitives/core/arrays.cl"
#include "algorithms/primitives/core/order.h"

INLINE key_bits sort_key_of(const key_order *order, key_bits bits);
INLINE key_bits key_of(const key_order *order, key_bits sort_key);
/* What a slot with no key holds: the last number, or a record that `less` must never see. */
INLINE key_bits padding_key(const key_order *order);
/* Whether sort key `a` goes before `b`. Of two that tie, the one that came first does. */
INLINE bool precedes(lookups in, key_bits a, key_bits b, bool a_came_first);

#if BY_LESS
#include "algorithms/primitives/core/order_records.cl"
#else
#include "algorithms/primitives/core/order_numbers.cl"
#endif
