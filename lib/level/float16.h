/* IEEE half precision, which the classic layout stores. */
#ifndef LEVEL_FLOAT16_H
#define LEVEL_FLOAT16_H

#include <stdbool.h>
#include <stdint.h>

#define FLOAT16_MOST 65504

/* Rounds once, to nearest and a tie to even. Fails where that would give an infinity. */
bool float16_from_double(double number, uint16_t *half);

/* Of a finite one. */
double float16_to_double(uint16_t half);

#endif
