/* What a host sees of a result or a model: records, lists and plain values, in the order of their JSON.
 *
 * fields.c says which fields there are, once for all languages. A writer says what becomes of them: json_writer.c makes
 * text, and Python's binding makes objects. */
#ifndef SODA_WRITER_H
#define SODA_WRITER_H

#include "buffer.h"

#define SODA_DEEPEST_NESTING 16

typedef struct soda_writer soda_writer;

/* `field` is a value's name in its record, and NULL in a list or at the top. It and `type` are string literals, so a
 * writer may remember them by address. */
struct soda_writer {
  /* `type` is the record's class in Python, or NULL for a plain map. */
  void (*open_record)(soda_writer *out, const char *field, const char *type);
  void (*open_list)(soda_writer *out, const char *field, size_t count);
  void (*close)(soda_writer *out);
  /* Names the next value of a plain map, whose `field` is then NULL: `name`, or name:role if `role` is not NULL. */
  void (*key)(soda_writer *out, soda_string name, soda_string role);
  /* A NULL string is null, and so stands for any value that is absent. */
  void (*string)(soda_writer *out, const char *field, soda_string value);
  /* An intent, or a slot's name or role. `index` is its place among the model's strings, by which a writer may keep it.
   */
  void (*label)(soda_writer *out, const char *field, soda_string value, size_t index);
  void (*boolean)(soda_writer *out, const char *field, int value);
  void (*integer)(soda_writer *out, const char *field, int64_t value);
  void (*float32)(soda_writer *out, const char *field, float value);
  void (*float64)(soda_writer *out, const char *field, double value);
};

/* Writes the same bytes as Python's json.dumps with ensure_ascii=False. */
typedef struct {
  soda_writer writer; /* first, so that a pointer to it is a pointer to the whole */
  soda_buffer *buffer;
  int needs_comma;
  size_t depth;
  char closers[SODA_DEEPEST_NESTING]; /* the bracket that ends each open record or list */
} soda_json_writer;

soda_json_writer soda_json_writer_into(soda_buffer *buffer);

#endif
