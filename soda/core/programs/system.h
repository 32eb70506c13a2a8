/* The little that a program around the core needs, so that it builds for a device with nothing but clang and lld. */
#ifndef SODA_SYSTEM_H
#define SODA_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

/* The program itself. It gives its exit status. */
int run_program(size_t count, char **arguments);

/* Both give memory that is aligned to 64 bytes and never freed, or NULL. */
void *system_allocate(size_t size);
const uint8_t *system_read_file(const char *path, size_t *size);

void system_write(const char *bytes, size_t size);
uint64_t system_nanoseconds(void);

static inline void print(const char *text) {
  size_t size = 0;
  while (text[size])
    size++;
  system_write(text, size);
}

/* After a space. Hexadecimal needs no division, which some processors lack. */
static inline void print_hex(uint64_t number) {
  char digits[17];
  size_t first = sizeof digits;
  do
    digits[--first] = "0123456789abcdef"[number & 15];
  while (number >>= 4);
  digits[--first] = ' ';
  system_write(digits + first, sizeof digits - first);
}

/* A file of sentences has each one's length in 2 bytes, low first, and then its text. */
typedef struct {
  const uint8_t *next, *end;
} sentence_file;

/* Gives NULL at the end. */
static inline const char *next_sentence(sentence_file *file, size_t *length) {
  if (file->end - file->next < 2) return NULL;
  const uint8_t *text = file->next + 2;
  *length = file->next[0] | (size_t)file->next[1] << 8;
  if (*length > (size_t)(file->end - text)) return NULL;
  file->next = text + *length;
  return (const char *)text;
}

#endif
