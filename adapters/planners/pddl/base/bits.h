/* Sets of small numbers, as rows of bits. */
#ifndef PDDL_BITS_H
#define PDDL_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t words_for_bits(size_t count)
{
    return (count + 31) / 32;
}

static inline bool has_bit(const uint32_t *bits, size_t index)
{
    return bits[index / 32] >> index % 32 & 1;
}

static inline void set_bit(uint32_t *bits, size_t index)
{
    bits[index / 32] |= UINT32_C(1) << index % 32;
}

static inline void clear_bit(uint32_t *bits, size_t index)
{
    bits[index / 32] &= ~(UINT32_C(1) << index % 32);
}

#endif
