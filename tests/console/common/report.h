/* The report is plain ASCII, which survives an emulator's log. A record is a word and its values:
 *
 *     ;entity,$646f6f72,#00000003
 *
 * After # comes a 32-bit number and after $ a run of bytes, both in hexadecimal.
 */
#ifndef REPORT_H
#define REPORT_H

#include <stddef.h>
#include <stdint.h>

void report(const char *word);
void report_number(uint32_t number);
void report_float(float number);
void report_text(const char *text);

/* Starts a run, which report_byte() adds to. */
void report_bytes(void);
void report_byte(uint32_t byte);

#endif
